"""Each method of a game raises in turn, wherever the server calls it."""

import inspect
from contextlib import suppress
from dataclasses import dataclass, field

import pytest
from msgspec.structs import replace

from spieltisch import Game, IllegalMove, Refusal
from spieltisch.kits.tuples import put
from spieltisch.protocol import requests
from spieltisch_clients import connect
from spieltisch_games.hangman import Hangman
from tests.core.toys import Race
from tests.faults.bystanders import Bystanders
from tests.faults.fuzzing import TIMES

METHODS = [name for name, _ in inspect.getmembers(Game, inspect.isfunction) if not name.startswith("_")]


@dataclass
class Fuse:
    """From its `at`-th call on, the method raises."""

    method: str | None = None
    at: int = 1
    error: BaseException | None = None
    calls: dict[str, int] = field(default_factory=dict)

    def set(self, method, at, error):
        self.method, self.at, self.error, self.calls = method, at, error, {}

    def wire(self, base, **declared):
        def wired(name):
            def method(game, *arguments):
                self.calls[name] = self.calls.get(name, 0) + 1
                if name == self.method and self.calls[name] >= self.at:
                    raise self.error
                return getattr(base, name)(game, *arguments)

            return method

        methods = {name: wired(name) for name in METHODS}
        return type(base)("Faulty", (base,), {"id": "faulty", "aliases": {}, **methods, **declared})


class Brisk(Race):
    """Its bot counts, so that it is done after three moves."""

    def moves(self, view, seat):
        return ["up"] if seat else ["up", "snooze"]


class Ticking(Race):
    tick_rate, keys = 1, ("a",)

    def on_turn(self, state):
        return ()

    def tick(self, state, held, ctx):
        return replace(state, counts=put(state.counts, 0, state.counts[0] - 1))


SCRIPTS = {
    Brisk: [
        "/g faulty", "/clock 60", "/bot random", "/gs", "/g jot x", "/g nonsense", "/g snooze", 50, 30,
        "/g cheer", "/gj", "/resign", "/gk Robin", "/gs", "/g up", "/g up", "/g up", "/gs", "/gq",
    ],
    Ticking: ["/g faulty", "/bot random", "/gs", 1, 1, "/gj", "/gq"],
    Hangman: ["/g faulty", "/g e", "/g 7", "/g n"],
}  # fmt: skip


async def visit(server, bystanders, script, fuse):
    """Play the script of commands and seconds. Whatever is refused, the connection stays."""
    async with connect(server.url, f"guest{len(server.parts.people.known)}") as client:
        for step in script:
            with suppress(Refusal):
                await (client.say(step) if isinstance(step, str) else server.jump(step))
        await bystanders.are_unharmed()
        for request in (requests.Games(), requests.Say("/gq")):
            with suppress(Refusal):
                await client.ask(request)
        # A room game that could not be ended would be in the next script's way.
        fuse.method = None
        with suppress(Refusal):
            await client.say("/gq")


@pytest.mark.parametrize("base", SCRIPTS)
async def test_whatever_a_game_raises_the_others_play_on(server, clock, base):
    fuse = Fuse()
    await server.start(Race, fuse.wire(base), unload_after=1e9)
    server.parts.chat_guard.allowance.take = lambda _: True
    bystanders = await Bystanders.at(server)
    # The list of games is made once, so later visits would not call what it calls.
    await (await server.guest("cy")).games()
    fuse.calls.clear()
    await visit(server, bystanders, SCRIPTS[base], fuse)
    called = fuse.calls
    assert {"setup", "outcome", "alarm", "tick" if base is Ticking else "apply"} <= called.keys()
    for method, count in called.items():
        # An `IllegalMove` is a refusal in some places, and a `SystemExit` is no `Exception`.
        faults = [(1, SystemExit()), (count // 2, IllegalMove("illegal")), (count // 2, RuntimeError())]
        # Except in a long run, each kind of game meets one of the three.
        for at, error in faults if TIMES > 1 else [faults[list(SCRIPTS).index(base)]]:
            # On a busy machine, the script's next command can overtake a timeout.
            for _ in range(5):
                fuse.set(method, at, error)
                await visit(server, bystanders, SCRIPTS[base], fuse)
                if method in fuse.calls:
                    break
            assert method in fuse.calls
