"""A server inside the test's own trio run, reached over real websockets, on a mock clock."""

import time
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from dataclasses import replace
from importlib import import_module

import msgpack
import pytest
import trio
from trio_websocket import open_websocket

from spieltisch import Refusal
from spieltisch.protocol import requests
from spieltisch.registry import Registry
from spieltisch.server.app import serve
from spieltisch.server.competition.matchmaking import Matchmaking
from spieltisch.server.competition.tournaments.commands import TournamentCommands
from spieltisch.server.lobby.bot_accounts import BotAccounts
from spieltisch.server.lobby.commands.chat import ChatCommands
from spieltisch.server.lobby.commands.dispatch import Commands
from spieltisch.server.lobby.commands.games import GameCommands
from spieltisch.server.lobby.commands.hosting import HostCommands
from spieltisch.server.lobby.commands.operating import OperatorCommands
from spieltisch.server.lobby.commands.teams import TeamCommands
from spieltisch.server.settings import Limits, Settings
from spieltisch_clients import connect
from tests.core.store.direct import run_sql
from tests.core.toys import Race, plugin

PASSWORD = "correct horse"
MODULES = ["four_in_a_row", "mau_mau", "hangman", "sudoku"]
COMMANDS = {
    method.command.name: method.command
    for part in (
        Commands,
        ChatCommands,
        GameCommands,
        HostCommands,
        OperatorCommands,
        Matchmaking,
        BotAccounts,
        TeamCommands,
        TournamentCommands,
    )
    for method in vars(part).values()
    if hasattr(method, "command")
}
# The clock all but stands still, and everybody comes from one address.
ROOMY = Limits(messages_a_second=10**6, guests_per_address=10**6, tables_per_address=10**6)


def registry_of(*games):
    registry = Registry()
    for name in [*(f"spieltisch_games.{name}" for name in MODULES), "spieltisch_generators.sudoku"]:
        registry.add(name, lambda name=name: import_module(name))
    registry.add("toys", plugin(*games))
    return registry


class Harness:
    def __init__(self, nursery, folder, clock):
        self.nursery = nursery
        self.clock = clock
        self.settings = Settings(
            folder / "test.db",
            port=0,
            bot_pause=0,
            silence_seconds=1e12,
            ping_after=1e12,
            limits=ROOMY,
        )
        self.clients = []
        self.scope = None

    async def start(self, *games, registry=None, down=0, **settings):
        """Start the server, or start it anew on the same database after so many seconds `down`."""
        if self.scope:
            self.scope.cancel()
            await self.stopped.wait()
        if down:
            self.clock.jump(down)
        self.settings = replace(self.settings, **settings)
        self.scope, self.stopped, self.clients = trio.CancelScope(), trio.Event(), []

        async def run(task_status):
            with self.scope:
                await self.serve(registry or registry_of(*games or [Race]), task_status)
            self.stopped.set()

        running = self.running = await self.nursery.start(run)
        self.port, self.parts = running.port, running.parts
        self.url = f"http://127.0.0.1:{self.port}"

    async def serve(self, registry, task_status):
        await serve(self.settings, registry, task_status=task_status)

    async def guest(self, nick=None, **how):
        """A client that stays until the test ends, or until its `hang_up`."""

        async def stay(task_status):
            async with AsyncExitStack() as stack:
                try:
                    client = await stack.enter_async_context(connect(self.url, nick, **how))
                except Refusal as refusal:
                    return task_status.started(refusal)
                client.done, client.frames = trio.Event(), []
                client.listeners.append(client.frames.append)
                task_status.started(client)
                await client.done.wait()
            return None

        client = await self.nursery.start(stay)
        if isinstance(client, Refusal):
            raise client
        self.clients.append(client)
        return client

    async def guests(self, *nicks):
        return [await self.guest(nick) for nick in nicks]

    async def with_role(self, nick, role):
        client = await self.guest(nick, password=PASSWORD, register=True)
        self.sql("UPDATE people SET role = ? WHERE nick = ?", role, nick)
        return client

    async def person(self, nick):
        return self.parts.people.known[await self.parts.people.online(nick)]

    async def hang_up(self, client):
        person = await self.person(client.nick)
        links = len(person.links)
        self.clients.remove(client)
        client.done.set()
        await until(lambda: len(person.links) < links)
        await self.settle()

    async def settle(self):
        """Let every client receive all that the server has sent."""
        for client in self.clients:
            if client.connected:
                await client.ask(requests.Ping())

    async def jump(self, seconds):
        assert trio.lowlevel.current_clock() is self.clock, "the test itself must ask for the `clock` fixture"
        await self.settle()
        self.clock.jump(seconds)
        # A read and a write go through the store's queues behind whatever the jump has set off.
        for _ in range(3):
            await self.settle()
            await self.parts.store.read(lambda db: None)
            await self.parts.store.write(lambda db: None)
        await self.settle()

    def sql(self, statement, *values):
        return run_sql(self.settings.database, statement, *values)

    @asynccontextmanager
    async def raw(self, nick=None, **hello):
        async with open_websocket(
            "127.0.0.1", self.port, "/ws", use_ssl=False, message_queue_size=10_000
        ) as socket:
            raw = Raw(socket)
            if nick or hello:
                raw.welcome = await raw.ask({"type": "hello", "protocol": 1, "nick": nick, **hello})
            yield raw

    async def match(self, game, *players, options=None, **rules):
        """The players' tables, in a match that has begun."""
        first = await players[0].open_table(game, options, **rules)
        tables = [first, *[await player.sit(first.id) for player in players[1:]]]
        await first.start()
        await self.settle()
        return tables


class Raw:
    """A client that knows only msgpack, as one in another language would."""

    def __init__(self, socket):
        self.socket = socket
        self.frames = []

    async def receive(self):
        self.frames.append(await self.socket.get_message())
        return msgpack.unpackb(self.frames[-1])

    async def ask(self, message):
        message = {"id": f"raw{len(self.frames)}", **message}
        await self.socket.send_message(msgpack.packb(message))
        while (answer := await self.receive()).get("id") != message["id"]:
            pass
        return answer


async def until(condition):
    for _ in range(20_000):
        if condition():
            return
        await trio.to_thread.run_sync(time.sleep, 0.001)
    raise AssertionError("it never came to that")


@contextmanager
def refused(code):
    with pytest.raises(Refusal) as caught:
        yield caught
    assert caught.value.code == code, caught.value


def chat(client, kind="room"):
    return [(line.nick, line.text) for line in client.lines if line.kind == kind]


def told(client, kind="notice"):
    """The texts that the server has given, as a mapping from key to the latest arguments."""
    return {line.text.key.partition(".")[2]: line.text.args for line in client.lines if line.kind == kind}


async def move_once(*tables):
    """Until each of these seats has moved, which a match needs to count."""
    waiting = list(tables)
    while waiting:
        for table in tables:
            await table._client.catch_up()
            if table.seat in table.on_turn:
                await table.play(table.moves[0])
                waiting = [other for other in waiting if other is not table]


async def own_rating(client, game="four-in-a-row"):
    return next((board.own for board in await client.leaderboards(game) if board.name == "rating"), None)


async def win_four(red, yellow):
    for table, move in zip([red, yellow] * 4, "abababa", strict=False):
        await table.my_turn()
        await table.play(move)
