"""How long an easy bot takes at a real server, while strong bots keep many other tables busy."""

import asyncio
import random
import time
from collections.abc import Callable
from statistics import median

from benchmarks import servers
from benchmarks.bots.figures import Figure, Wanted, exactly
from benchmarks.playing import PATIENCE_SECONDS, in_batches
from benchmarks.visitor import Visitor
from benchmarks.wire import BenchmarkError

SAMPLES = 30
TABLES = 100
GAMES = ("reversi", "four-in-a-row", "mills", "draughts")
"""The first is the easy bot's. Its strong bot, like the others, uses all the time that it is given."""


def measure(samples: int) -> list[Figure]:
    with servers.scratch() as folder, servers.spieltisch(folder) as server:
        easy, strong = asyncio.run(_waits(server.port, samples))
    busy, wanted = f"beside {TABLES} strong tables, seconds", Wanted("at most", 2)
    return [
        Figure(f"Longest wait for `easy` {busy}", f"{len(easy):,} moves", exactly(max(easy)), wanted),
        Figure(f"Median wait for `strong` {busy}", f"{len(strong):,} moves", exactly(median(strong))),
    ]


async def _waits(port: int, samples: int) -> tuple[list[float], list[float]]:
    """Each table has a person of its own, who moves at once. The easy bot's first move counts too."""
    easy: list[float] = []
    strong: list[float] = []
    last, *people = await in_batches(Visitor.arrive(port, nick=f"guest{n}") for n in range(TABLES + 1))
    async with asyncio.timeout(PATIENCE_SECONDS + 10 * samples), asyncio.TaskGroup() as group:
        for number, person in enumerate(people):
            game = GAMES[number % len(GAMES)]
            group.create_task(_play(person, game, "strong", strong, lambda: len(easy) >= samples))
        while not strong:  # noqa: ASYNC110
            await asyncio.sleep(0.1)
        await _play(last, GAMES[0], "easy", easy, lambda: len(easy) >= samples)
    for person in (last, *people):
        person.close()
    return easy, strong


async def _play(person: Visitor, game: str, level: str, waits: list[float], done: Callable[[], bool]) -> None:
    rng = random.Random(len(waits))
    person.table = await person.ask("open", game=game)
    await person.ask("add_bot", table=person.table, level=level)
    while not done():
        seen = person.states
        await person.ask("start", table=person.table)
        await person.shown(seen + 1)
        while not (done() or person.state.outcome):
            if person.state.seat in person.state.on_turn:
                offer = rng.choice(person.state.offers)
                if not isinstance(offer, str):
                    raise BenchmarkError(f"{game} offers a pattern")
                await person.play(offer)
            else:
                began = time.perf_counter()
                await person.shown(person.states + 1)
                waits.append(time.perf_counter() - began)
