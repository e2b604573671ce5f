"""Plays four in a row at many tables, as fast as a server answers."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import asynccontextmanager
from itertools import count
from statistics import fmean
from typing import TypeVar

from benchmarks.drivers import Driver, lines
from benchmarks.report import Figures, percentile
from benchmarks.servers import Server
from benchmarks.wire import BenchmarkError

T = TypeVar("T")

AT_ONCE = 20
PATIENCE_SECONDS = 300


async def in_batches(jobs: Iterable[Awaitable[T]]) -> list[T]:
    """Few at a time, so that no server's queue of new connections overflows."""
    waiting, results = enumerate(jobs), {}

    async def work() -> None:
        for number, job in waiting:
            results[number] = await asyncio.wait_for(job, PATIENCE_SECONDS)

    async with asyncio.TaskGroup() as group:
        for _ in range(AT_ONCE):
            group.create_task(work())
    return [results[number] for number in range(len(results))]


@asynccontextmanager
async def seated(
    server: Server, make: Callable[[], Driver], tables: int, name: str = "t"
) -> AsyncIterator[list[Driver]]:
    drivers = [make() for _ in range(tables)]
    await in_batches(driver.sit_down(server.port, f"{name}{number}") for number, driver in enumerate(drivers))
    yield drivers
    for driver in drivers:
        for wire in driver.wires:
            wire.close()


async def play_on(driver: Driver, first: int, moved: Callable[[float], None]) -> None:
    """Play the lines from the `first` on, until cancelled. `moved` is told each move's seconds."""
    for number in count(first):
        line = lines()[number % len(lines())]
        for turn, column in enumerate(line.columns):
            began = time.perf_counter()
            await driver.drop(turn % 2, column)
            moved(time.perf_counter() - began)
        await driver.again(line.winner)


async def flat_out(server: Server, drivers: Sequence[Driver], warm_up: float, seconds: float) -> Figures:
    """The figures include the end of each match and the start of the next."""
    waits: list[float] = []
    last_moved = [0.0] * len(drivers)

    def counters() -> tuple[float, ...]:
        sent = sum(wire.bytes for driver in drivers for wire in driver.wires)
        return time.perf_counter(), server.cpu(), sent

    async def play(number: int) -> None:
        def moved(wait: float) -> None:
            waits.append(wait)
            last_moved[number] = time.perf_counter()

        await play_on(drivers[number], 2 * number, moved)

    least = len(drivers) * fmean(len(line.columns) for line in lines())
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(play(number)) for number in range(len(drivers))]
        await asyncio.sleep(warm_up)
        waits.clear()
        before = counters()
        await asyncio.sleep(seconds)
        # A slow server is measured for longer, or it would be spared the ends of its matches.
        while len(waits) < least or min(last_moved) < before[0] or server.cpu() == before[1]:
            if time.perf_counter() - before[0] > PATIENCE_SECONDS:
                raise BenchmarkError("the tables made too few moves")
            await asyncio.sleep(0.1)
        elapsed, cpu, sent = (now - then for now, then in zip(counters(), before, strict=True))
        for task in tasks:
            task.cancel()
    return {
        "moves_a_cpu_second": len(waits) / cpu,
        "moves_a_second": len(waits) / elapsed,
        "median_ms": 1000 * percentile(waits, 50),
        "p99_ms": 1000 * percentile(waits, 99),
        "bytes_a_move": sent / len(waits),
    }
