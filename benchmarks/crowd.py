"""Thousands of people in a mix of games, at a human pace."""

import asyncio
import random
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import cycle

from benchmarks import servers
from benchmarks.playing import in_batches
from benchmarks.report import Figures, Report, Target, alternate, percentile
from benchmarks.servers import VERSIONS, Server
from benchmarks.visitor import FRONT_PAGE, Refused, Visitor, begin_match

MIX = {
    "four-in-a-row": 2, "reversi": 2, "draughts": 2, "mills": 2, "backgammon": 2, "sea-battle": 2, "ludo": 4,
    "five-dice": 3, "mau-mau": 4, "skat": 3, "doppelkopf": 4, "tile-rummy": 3, "match-three": 1,
}  # fmt: skip
"""Each game with its seats."""
MOVE_SECONDS = 5
IN_LOBBY = 0.02
"""The share of people who sit nowhere, and follow the lists of the front page."""
PROBE_SECONDS = 0.01
WITHIN_SECONDS = 0.1


@dataclass
class _Tally:
    waits: list[float] = field(default_factory=list)
    overtaken: int = 0
    longest_pause: float = 0
    memory: int = 0


def crowd(names: Sequence[str], connections: int, seconds: float) -> Report:
    def run(name: str) -> Figures:
        with servers.scratch() as folder, VERSIONS[name](folder) as server:
            return asyncio.run(measure(server, connections, seconds))

    report = Report(
        f"{connections:,} people in {len(MIX)} games, a move every {MOVE_SECONDS} s at each table,"
        f" one run of {seconds:g} s",
        "Server",
        {
            "moves": "Moves",
            "percent_in_time": "% within 100 ms",
            "median_ms": "Median wait, ms",
            "p99_ms": "99th percentile, ms",
            "longest_ms": "Longest wait, ms",
            "longest_pause_ms": "Longest pause, ms",
            "percent_of_a_core": "% of a core",
            "mb": "Most memory, MB",
        },
        alternate({name: partial(run, name) for name in names}, 1),
    )
    for figures in report.runs.get("spieltisch", ()):
        report.targets += [
            Target("% of moves acknowledged within 100 ms", figures["percent_in_time"], "at least", 99),
            Target("Longest pause, ms", figures["longest_pause_ms"], "at most", 150),
            Target("Most memory, with worker processes, MB", figures["mb"], "under", 500),
        ]
    return report


def _tables(people: int) -> Iterator[tuple[str, int]]:
    for game, seats in cycle(MIX.items()):
        if (people := people - seats) < 0:
            return
        yield game, seats


async def measure(server: Server, connections: int, seconds: float) -> Figures:
    plans = enumerate(_tables(round(connections * (1 - IN_LOBBY))))
    tables = await in_batches(begin_match(lambda: server.port, f"t{number}", *plan) for number, plan in plans)
    rest = range(connections - sum(map(len, tables)))
    lobby = await in_batches(Visitor.arrive(server.port, nick=f"lobby{number}") for number in rest)
    await in_batches(map(_follow_front_page, lobby))
    probe = await Visitor.arrive(server.port, nick="probe")

    tally, cpu, began = _Tally(), server.cpu(), time.perf_counter()
    end = began + seconds
    async with asyncio.timeout(seconds + 60), asyncio.TaskGroup() as group:
        for number, players in enumerate(tables):
            group.create_task(_play(players, random.Random(number), began, end, tally))
        group.create_task(_probe(probe, end, tally))
        group.create_task(_weigh(server, end, tally))
    busy = (server.cpu() - cpu) / (time.perf_counter() - began)
    for visitor in (probe, *lobby, *(player for players in tables for player in players)):
        visitor.close()
    waits = tally.waits
    return {
        "tables": len(tables),
        "moves": len(waits),
        "overtaken": tally.overtaken,
        "median_ms": 1000 * percentile(waits, 50),
        "p99_ms": 1000 * percentile(waits, 99),
        "longest_ms": 1000 * max(waits),
        "longest_pause_ms": 1000 * tally.longest_pause,
        "percent_in_time": 100 * sum(wait <= WITHIN_SECONDS for wait in waits) / len(waits),
        "percent_of_a_core": 100 * busy,
        "mb": tally.memory / 1e6,
    }


async def _follow_front_page(visitor: Visitor) -> None:
    try:
        await visitor.ask("follow", lists=FRONT_PAGE)
    except Refused as refusal:
        # 0.1.0 has no such lists. Its pages ask again and again, which it is spared here.
        if refusal.code != "unknown_message":
            raise


def _moments(rng: random.Random, every: float, began: float, end: float) -> Iterator[float]:
    due = began + rng.uniform(0, every)
    while due < end:
        yield due
        due += every


async def _play(players: list[Visitor], rng: random.Random, began: float, end: float, tally: _Tally) -> None:
    """A wait counts from the moment at which the move was due, so that no delay hides another."""
    for due in _moments(rng, MOVE_SECONDS, began, end):
        await asyncio.sleep(due - time.perf_counter())
        if players[0].state.outcome:
            await players[0].ask("start", table=players[0].table)
            for player in players:
                while player.state.outcome:
                    await player.news()
        if not (on_turn := [player for player in players if player.on_turn]):
            continue
        if await rng.choice(on_turn).play_at_random(rng):
            tally.waits.append(time.perf_counter() - due)
        else:
            tally.overtaken += 1


async def _probe(probe: Visitor, end: float, tally: _Tally) -> None:
    while (began := time.perf_counter()) < end:
        await probe.ask("ping")
        tally.longest_pause = max(tally.longest_pause, time.perf_counter() - began)
        await asyncio.sleep(PROBE_SECONDS)


async def _weigh(server: Server, end: float, tally: _Tally) -> None:
    while time.perf_counter() < end:
        tally.memory = max(tally.memory, server.memory() + await asyncio.to_thread(server.workers_memory))
        await asyncio.sleep(1)
