"""What a move costs on several servers, summed over the servers, PostgreSQL and Valkey."""

import asyncio
import random
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from functools import partial
from typing import NamedTuple

import psutil

from benchmarks import mix, servers, write_lock
from benchmarks.report import Figures, Report, Target, alternate
from benchmarks.servers import Server
from benchmarks.wire import BenchmarkError
from tests.services import NotInstalled, Postgres, Valkey

ALONE = "1 on SQLite"
MOST_GROWTH = 1.25

HEADINGS = {
    "all_us": "CPU µs a move",
    "servers_us": "in the servers",
    "database_us": "in PostgreSQL",
    "bus_us": "in Valkey",
    "moves_a_second": "Moves a second",
    "percent_locked": "Write lock, % of the time",
    "percent_scoped": "Busiest scope, % of the time",
    "arrivals_a_second": "Newcomers seated a second",
    "percent_locked_arriving": "Write lock meanwhile, %",
}


class _Shared(NamedTuple):
    database: int
    bus: int
    lock: write_lock.Watch

    def used(self) -> Figures:
        """So far: CPU seconds, and the count of the looks at the locks."""
        return {
            "database": _cpu_with_children(self.database, but=self.lock.pid),
            "bus": _cpu_with_children(self.bus),
            "looks": len(self.lock.looks),
        }


def scale(sizes: Sequence[int], rounds: int, tables: int, warm_up: int, moves: int, pause_ms: int) -> Report:
    def run(running: Sequence[Server], shared: _Shared | None = None) -> Figures:
        return asyncio.run(_measure(running, shared, tables, warm_up, moves, pause_ms / 1000))

    def alone() -> Figures:
        with servers.scratch() as folder, servers.spieltisch(folder) as server:
            return run([server])

    def together(count: int) -> Figures:
        with Postgres(durable=True) as postgres, Valkey() as valkey, ExitStack() as stack:
            flags = "--db", (url := postgres.database()), "--bus", valkey.url
            folders = [stack.enter_context(servers.scratch()) for _ in range(count)]
            running = [stack.enter_context(servers.spieltisch(folder, *flags)) for folder in folders]
            lock = stack.enter_context(write_lock.watched(url))
            return run(running, _Shared(postgres.process.pid, valkey.process.pid, lock))

    fewer, more = sorted(sizes)
    subjects = {ALONE: alone, str(fewer): partial(together, fewer), str(more): partial(together, more)}
    try:
        runs = alternate(subjects, rounds)
    except NotInstalled as missing:
        raise BenchmarkError(str(missing)) from None
    title = f"{len(mix.GAMES)} games at {tables} tables, medians of {rounds} runs of {moves} moves a table"
    report = Report(title, "Servers", HEADINGS, runs)
    growth = report.ratio(str(more), str(fewer), "all_us")
    report.targets.append(Target(f"CPU µs a move: {more} servers ÷ {fewer}", growth, "at most", MOST_GROWTH))
    return report


async def _measure(
    running: Sequence[Server],
    shared: _Shared | None,
    tables: int,
    warm_up: int,
    moves: int,
    pause: float,
) -> Figures:
    """Each player connects to a server drawn at random, as behind a proxy that knows nothing of tables."""
    ports, began = partial(random.Random(0).choice, [server.port for server in running]), time.perf_counter()
    async with mix.seated_mix(ports, tables) as seated:
        arrivals = sum(len(players) for players, _ in seated) / (time.perf_counter() - began)
        arriving = shared.lock.percents(0, len(shared.lock.looks))[0] if shared else 0

        async def used_after(moves: int) -> Figures:
            await mix.play_all(seated, moves, pause)
            used = shared.used() if shared else {}
            return {"time": time.perf_counter(), "servers": sum(server.cpu() for server in running), **used}

        before, after = await used_after(warm_up), await used_after(moves)
    used = {part: after[part] - before[part] for part in after}
    made = tables * moves
    costs = {f"{part}_us": 1e6 * used.get(part, 0) / made for part in ("servers", "database", "bus")}
    speeds = {"moves_a_second": made / used["time"], "arrivals_a_second": arrivals}
    locked, scoped = shared.lock.percents(int(before["looks"]), int(after["looks"])) if shared else (0, 0)
    locks = {"percent_locked": locked, "percent_scoped": scoped, "percent_locked_arriving": arriving}
    return {"all_us": sum(costs.values()), **costs, **speeds, **locks}


def _cpu_with_children(pid: int, but: int | None = None) -> float:
    """Those that have ended too. PostgreSQL has a process for each connection."""
    seconds, parent = 0.0, psutil.Process(pid)
    for process in (parent, *(child for child in parent.children(recursive=True) if child.pid != but)):
        with suppress(psutil.NoSuchProcess):
            times = process.cpu_times()
            seconds += times.user + times.system + times.children_user + times.children_system
    return seconds
