"""The games that people play, with scenes, as fast as a server answers."""

import asyncio
import random
import time
from collections.abc import Sequence
from functools import partial
from itertools import cycle, islice

from benchmarks import servers
from benchmarks.playing import PATIENCE_SECONDS, in_batches
from benchmarks.report import Figures, Report, Target, alternate
from benchmarks.servers import TIMES_RELEASED, VERSIONS, Server
from benchmarks.visitor import Visitor, begin_match

GAMES = {"four-in-a-row": 2, "skat": 3, "mau-mau": 4, "backgammon": 2, "doppelkopf": 4}
"""Each with its seats."""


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


async def measure(server: Server, tables: int, warm_up: int, moves: int) -> Figures:
    """Every table makes as many moves, so each game has the same share on every server."""
    plans = enumerate(islice(cycle(GAMES.items()), tables))
    seated = await in_batches(
        begin_match(lambda: server.port, f"mix{number}", *plan) for number, plan in plans
    )
    rngs = [random.Random(number) for number in range(tables)]

    async def play_all(count: int) -> tuple[float, ...]:
        async with asyncio.timeout(PATIENCE_SECONDS), asyncio.TaskGroup() as group:
            for players, rng in zip(seated, rngs, strict=True):
                group.create_task(play(players, rng, count))
        sent = sum(player.bytes for players in seated for player in players)
        return time.perf_counter(), server.cpu(), sent

    before = await play_all(warm_up)
    elapsed, cpu, sent = (now - then for now, then in zip(await play_all(moves), before, strict=True))
    for players in seated:
        for player in players:
            player.close()
    made = tables * moves
    return {"moves_a_cpu_second": made / cpu, "moves_a_second": made / elapsed, "bytes_a_move": sent / made}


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
