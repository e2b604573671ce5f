"""Spieltisch beside its peers: the cost of a move, its bytes, and the memory of an idle connection."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks import drivers, servers
from benchmarks.playing import flat_out, seated
from benchmarks.report import Figures, Report, Target, alternate
from benchmarks.servers import Server


class Contender(NamedTuple):
    start: Callable[[Path], AbstractContextManager[Server]]
    driver: Callable[[], drivers.Driver]


CONTENDERS = {
    "spieltisch-views": Contender(servers.spieltisch, partial(drivers.Spieltisch, "view", browser=False)),
    "spieltisch-scenes": Contender(servers.spieltisch, partial(drivers.Spieltisch, "scene")),
    "spieltisch-scenes-plain": Contender(
        servers.spieltisch, partial(drivers.Spieltisch, "scene", browser=False)
    ),
    "0.1.0-views": Contender(servers.released, partial(drivers.Spieltisch, "view", browser=False)),
    "0.1.0-scenes": Contender(servers.released, partial(drivers.Spieltisch, "scene")),
    "boardgame.io-files": Contender(
        partial(servers.node, "boardgame.mjs", mode="files"), drivers.BoardgameIo
    ),
    "boardgame.io-memory": Contender(partial(servers.node, "boardgame.mjs"), drivers.BoardgameIo),
    "boardgame.io-deflate": Contender(
        partial(servers.node, "boardgame.mjs", mode="deflate"), drivers.BoardgameIo
    ),
    "colyseus": Contender(partial(servers.node, "colyseus.mjs"), drivers.Colyseus),
    "colyseus-sqlite": Contender(partial(servers.node, "colyseus.mjs", mode="sqlite"), drivers.Colyseus),
    "relay": Contender(servers.relay, drivers.Relay),
}
TIMES_FILE_STORAGE = {"spieltisch-views": 5, "spieltisch-scenes": 3}
STORING_NOTHING = ("boardgame.io-memory", "colyseus")

MOVE_HEADINGS = {
    "moves_a_cpu_second": "Moves a CPU-second",
    "moves_a_second": "Moves a second",
    "median_ms": "Median wait, ms",
    "p99_ms": "99th percentile, ms",
    "bytes_a_move": "Bytes a move",
}
FIRST_TABLES = 100
SETTLE_SECONDS = 1


def moves(names: Sequence[str], rounds: int, tables: int, warm_up: float, seconds: float) -> Report:
    async def play(server: Server, contender: Contender) -> Figures:
        async with seated(server, contender.driver, tables) as seats:
            return await flat_out(server, seats, warm_up, seconds)

    def run(contender: Contender) -> Figures:
        with servers.scratch() as folder, contender.start(folder) as server:
            return asyncio.run(play(server, contender))

    report = Report(
        f"Four in a row at {tables} tables, medians of {rounds} runs of at least {seconds:g} s",
        "Server",
        MOVE_HEADINGS,
        alternate({name: partial(run, CONTENDERS[name]) for name in names}, rounds),
    )
    for ours, peer in _pairs(names, ["boardgame.io-files", "colyseus-sqlite", *STORING_NOTHING]):
        binding = peer == "boardgame.io-files"
        speed, wanted = (
            report.ratio(ours, peer, "moves_a_cpu_second"),
            TIMES_FILE_STORAGE[ours] if binding else 1,
        )
        report.targets.append(
            Target(f"Moves a CPU-second: {ours} ÷ {peer}", speed, "at least", wanted, binding)
        )
    for ours, peer in _pairs(names, ["0.1.0-views", "0.1.0-scenes"]):
        if ours.endswith(peer.removeprefix("0.1.0")):
            speed = report.ratio(ours, peer, "moves_a_cpu_second")
            what = f"Moves a CPU-second: {ours} ÷ {peer}"
            report.targets.append(Target(what, speed, "at least", servers.TIMES_RELEASED))
    for ours, peer in _pairs(names, ["boardgame.io-memory"]):
        size = report.ratio(ours, peer, "bytes_a_move")
        report.targets.append(Target(f"Bytes a move: {ours} ÷ {peer}", size, "at most", 1 / 3))
    return report


def idle(names: Sequence[str], rounds: int, connections: int) -> Report:
    async def fill(server: Server, contender: Contender) -> Figures:
        # The first tables pay for what a server loads and compiles once.
        async with seated(server, contender.driver, FIRST_TABLES, "first"):
            await asyncio.sleep(SETTLE_SECONDS)
            before = server.memory()
            async with seated(server, contender.driver, connections // 2):
                await asyncio.sleep(SETTLE_SECONDS)
                after = server.memory()
        return {"kib_a_connection": (after - before) / connections / 1024, "mb": after / 1e6}

    def run(contender: Contender) -> Figures:
        with servers.scratch() as folder, contender.start(folder) as server:
            return asyncio.run(fill(server, contender))

    report = Report(
        f"{connections:,} idle players, two to a match, medians of {rounds} runs",
        "Server",
        {"kib_a_connection": "KiB a connection", "mb": "MB in all"},
        alternate({name: partial(run, CONTENDERS[name]) for name in names}, rounds),
    )
    for ours, peer in _pairs(names, STORING_NOTHING):
        size = report.ratio(ours, peer, "kib_a_connection")
        report.targets.append(Target(f"KiB a connection: {ours} ÷ {peer}", size, "under", 1))
    return report


def _pairs(names: Sequence[str], peers: Sequence[str]) -> Iterator[tuple[str, str]]:
    return ((ours, peer) for peer in peers for ours in TIMES_FILE_STORAGE if ours in names and peer in names)
