"""What slow tables that wait for a move do to start-up, memory and a person's front page."""

import asyncio
import random
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median

from msgspec.structs import replace

from benchmarks.drivers import GAME
from benchmarks.growth import flat_with_size
from benchmarks.report import Figures, Report
from benchmarks.servers import Server
from benchmarks.visitor import FRONT_PAGE, Visitor
from benchmarks.wire import BenchmarkError
from spieltisch.referee import referee
from spieltisch.referee.chance import KEY_BYTES, KeyedChance
from spieltisch.referee.storage import entry_of, pack
from spieltisch.registry import installed
from spieltisch.server.accounts.tokens import new_token
from spieltisch.store.matches import Progress
from spieltisch.store.sqlite.blocking import open_blocking
from spieltisch.store.tables import Chair, TableRow
from spieltisch.table.clock import Clock, TimeControl
from spieltisch.table.commits import commit_of

SECONDS_A_MOVE = 3 * 86_400
TABLES_A_PERSON = 10
OWN_TABLES = 50
UNBEGUN_SHARE = 0.1
"""Of the tables, the share that waits for a second player, and so is publicly listed."""
VISITS = 50
SETTLE_SECONDS = 6
"""By then the server has done each of its recurring chores."""
KEY = bytes(KEY_BYTES)

HEADINGS = {"start_ms": "Start-up, ms", "mb": "Memory, MB", "front_page_ms": "Front page, ms"}


def slow(sizes: Sequence[int], rounds: int) -> Report:
    return flat_with_size("Waiting slow tables", HEADINGS, fill, measure, sizes, rounds)


def fill(path: Path, count: int) -> str:
    """Store the tables, and return the token of a person who has all the seats that one can have."""
    game = referee.seat_game(*installed().choose(GAME, {}), 2)
    header, rng = referee.header_of(game), random.Random(0)
    first = referee.begin(game, header, KeyedChance(KEY, 0))
    clock = Clock.start(TimeControl(SECONDS_A_MOVE), first.position, 0)
    commit = commit_of(first.position, clock, [pack(entry_of(first))])
    stored = (commit.number, commit.entries, commit.snapshot, commit.clock, commit.due, commit.on_turn)
    with open_blocking(path) as store, store.write() as tx:
        nicks = [f"slow{number}" for number in range(2 * count // TABLES_A_PERSON)]
        regular, *others = [Chair(nick, tx.people.add(nick, nick).id) for nick in nicks]
        own = set(rng.sample(range(count), OWN_TABLES))
        for number in range(count):
            host, guest = rng.sample(others, 2)
            row = TableRow(f"slow{number}", GAME, header.options, host, (host,), seconds=SECONDS_A_MOVE)
            if number in own or rng.random() > UNBEGUN_SHARE:
                seats = tuple(rng.sample([host, regular if number in own else guest], 2))
                match = tx.matches.create(row.id, header, KEY, rated=True, boards="")
                for seat, chair in enumerate(seats):
                    tx.results.seat(match, seat, chair)
                tx.matches.append(Progress(match, *stored))
                row = replace(row, seats=seats, players=seats, match=match, matches=1, rated=True)
            tx.tables.save(row)
        assert regular.person is not None
        return new_token(tx, regular.person)


async def measure(server: Server, token: str) -> Figures:
    await asyncio.sleep(SETTLE_SECONDS)
    waits = []
    for _ in range(VISITS):
        began = time.perf_counter()
        visitor = await Visitor.arrive(server.port, token=token)
        await visitor.ask("follow", lists=FRONT_PAGE)
        waits.append(time.perf_counter() - began)
        if len(await visitor.ask("my_tables")) != OWN_TABLES:
            raise BenchmarkError("some of the person's tables are missing")
        visitor.close()
    return {
        "start_ms": 1000 * server.start_seconds,
        "mb": server.memory() / 1e6,
        "front_page_ms": 1000 * median(waits),
    }
