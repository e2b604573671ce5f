"""The games that people play, with scenes, as fast as a server answers."""

import asyncio
import random
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from functools import partial
from itertools import chain, cycle, islice
from operator import sub
from typing import NamedTuple

from benchmarks import servers
from benchmarks.playing import PATIENCE_SECONDS, in_batches
from benchmarks.report import Figures, Report, Target, alternate
from benchmarks.servers import TIMES_RELEASED, VERSIONS, Server
from benchmarks.visitor import Visitor, begin_match

GAMES = {"four-in-a-row": 2, "skat": 3, "mau-mau": 4, "backgammon": 2, "doppelkopf": 4}
"""Each with its seats."""


class MixTable(NamedTuple):
    players: list[Visitor]
    rng: random.Random


def mix(names: Sequence[str], rounds: int, tables: int, warm_up: int, moves: int) -> Report:
    def run(name: str) -> Figures:
        with servers.scratch() as folder, VERSIONS[name](folder) as server:
            return asyncio.run(measure(server, tables, warm_up, moves))

    report = Report(
        f"{len(GAMES)} games at {tables} tables, medians of {rounds} runs of {moves} moves a table",
        "Server",
        {
            "moves_a_cpu_second": "Moves a CPU-second",
            "moves_a_second": "Moves a second",
            "bytes_a_move": "Bytes a move",
        },
        alternate({name: partial(run, name) for name in names}, rounds),
    )
    if set(names) == set(VERSIONS):
        speed = report.ratio("spieltisch", "0.1.0", "moves_a_cpu_second")
        report.targets.append(
            Target("Moves a CPU-second: spieltisch ÷ 0.1.0", speed, "at least", TIMES_RELEASED)
        )
    return report


async def measure(server: Server, count: int, warm_up: int, moves: int) -> Figures:
    async with seated_mix(lambda: server.port, count) as tables:

        async def counters_after(moves: int) -> tuple[float, ...]:
            await play_all(tables, moves)
            sent = sum(player.bytes for players, _ in tables for player in players)
            return time.perf_counter(), server.cpu(), sent

        before, after = await counters_after(warm_up), await counters_after(moves)
    elapsed, cpu, sent = map(sub, after, before)
    made = count * moves
    return {"moves_a_cpu_second": made / cpu, "moves_a_second": made / elapsed, "bytes_a_move": sent / made}


@asynccontextmanager
async def seated_mix(port: Callable[[], int], count: int) -> AsyncIterator[list[MixTable]]:
    """`port` is asked for each player."""
    plans = enumerate(islice(cycle(GAMES.items()), count))
    seated = await in_batches(begin_match(port, f"mix{number}", *plan) for number, plan in plans)
    yield [MixTable(players, random.Random(number)) for number, players in enumerate(seated)]
    for player in chain.from_iterable(seated):
        player.close()


async def play_all(tables: Sequence[MixTable], moves: int, pause: float = 0) -> None:
    """Every table makes as many moves, so each game has the same share on every server.

    `pause` is a table's mean rest before a move, in seconds.
    """

    async def play_at(players: Sequence[Visitor], rng: random.Random) -> None:
        for _ in range(moves):
            if pause:
                await asyncio.sleep(rng.uniform(0, 2 * pause))
            await play(players, rng, 1)

    async with asyncio.timeout(PATIENCE_SECONDS + 2 * pause * moves), asyncio.TaskGroup() as group:
        for table in tables:
            group.create_task(play_at(*table))


async def play(players: Sequence[Visitor], rng: random.Random, count: int) -> None:
    """A table moves again when all of its players have seen the last move."""
    while count:
        latest = max(player.states for player in players)
        for player in players:
            await player.shown(latest)
        if players[0].state.outcome:
            await players[0].ask("start", table=players[0].table)
            await players[0].shown(latest + 1)
        elif on_turn := [player for player in players if player.on_turn]:
            count -= await rng.choice(on_turn).play_at_random(rng)
        else:
            await players[0].shown(latest + 1)
