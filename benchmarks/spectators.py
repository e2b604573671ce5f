"""What one table costs as its audience grows."""

import asyncio
from collections.abc import Sequence
from functools import partial

from benchmarks import servers
from benchmarks.drivers import Spieltisch, lines
from benchmarks.playing import PATIENCE_SECONDS, in_batches
from benchmarks.report import Figures, Report, Target, alternate
from benchmarks.servers import Server
from benchmarks.visitor import Visitor

HEADINGS = {"move_us": "A move, CPU µs a spectator", "visit_us": "Coming and going, CPU µs a spectator"}
FRAMES = 100_000
VISITS = 1000
"""Small audiences are measured more often, so that each figure rests on as much work."""
LINEAR = 1.25


def spectators(sizes: Sequence[int], rounds: int) -> Report:
    def run(size: int) -> Figures:
        with servers.scratch() as folder, servers.spieltisch(folder) as server:
            return asyncio.run(measure(server, size))

    runs = alternate({f"{size:,}": partial(run, size) for size in sorted(sizes)}, rounds)
    report = Report(f"One table of four in a row, medians of {rounds} runs", "Spectators", HEADINGS, runs)
    least, *_, most = runs
    report.targets += [
        Target(f"{heading}: {most} ÷ {least}", report.ratio(most, least, figure), "at most", LINEAR)
        for figure, heading in HEADINGS.items()
    ]
    return report


async def measure(server: Server, size: int) -> Figures:
    players = Spieltisch("scene")
    await players.sit_down(server.port, "player")
    table = players.wires[0].table
    audience = await in_batches(Visitor.arrive(server.port, nick=f"s{number}") for number in range(size))

    async def all_ask(kind: str) -> None:
        await in_batches(visitor.ask(kind, table=table) for visitor in audience)

    cpu, visits = server.cpu(), 0
    while visits < VISITS:
        await all_ask("watch")
        await all_ask("leave")
        visits += size
    visit_us = 1e6 * (server.cpu() - cpu) / visits

    await all_ask("watch")
    seen, played = [visitor.states for visitor in audience], lines()
    cpu, moves, states = server.cpu(), 0, 0
    async with asyncio.timeout(PATIENCE_SECONDS):
        for line in played:
            for turn, column in enumerate(line.columns):
                await players.drop(turn % 2, column)
                states += 1
                for visitor, before in zip(audience, seen, strict=True):
                    await visitor.shown(before + states)
            await players.again(line.winner)
            moves, states = moves + len(line.columns), states + 1
            if moves * size >= FRAMES:
                break
    move_us = 1e6 * (server.cpu() - cpu) / moves / size
    for visitor in (*audience, *players.wires):
        visitor.close()
    return {"move_us": move_us, "visit_us": visit_us}
