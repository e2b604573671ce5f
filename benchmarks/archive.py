"""What a database full of past matches does to moves, start-up, the lobby and the leaderboard."""

import random
import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from benchmarks.drivers import COLUMNS, GAME, Line, Spieltisch, lines
from benchmarks.growth import flat_with_size
from benchmarks.playing import flat_out, seated
from benchmarks.report import Figures, Report
from benchmarks.servers import Server
from benchmarks.visitor import Visitor
from benchmarks.wire import BenchmarkError
from spieltisch.api.outcome import Outcome
from spieltisch.referee import referee
from spieltisch.referee.chance import KEY_BYTES, KeyedChance
from spieltisch.referee.inputs import Header, Input
from spieltisch.referee.storage import entry_of, pack, snapshot_of
from spieltisch.registry import installed
from spieltisch.server.accounts.tokens import new_token
from spieltisch.server.competition.scoring import Scoring
from spieltisch.store import Transaction
from spieltisch.store.matches import Progress
from spieltisch.store.sqlite.blocking import open_blocking
from spieltisch.store.tables import Chair, TableRow
from spieltisch.table.effects import Ending

MATCHES_A_PERSON = 10
"""For so many matches there is one more person, and one more table that nobody has come back to."""
REGULARS_SHARE = 0.02
"""Of all matches, about the share that the person who asks has played."""
REGULARS_TABLES = 20
"""They still sit at so many, however large the archive is. The server limits a person's seats."""
TABLES = 100
ASKED = 200
KEY = bytes(KEY_BYTES)

HEADINGS = {
    "us_a_move": "CPU µs a move",
    "start_ms": "Start-up, ms",
    "tables_ms": "List of tables, ms",
    "matches_ms": "Own matches, ms",
    "leaderboard_ms": "Leaderboard, ms",
}


class _Played(NamedTuple):
    header: Header
    entries: list[bytes]
    snapshot: bytes
    outcome: Outcome


def archive(sizes: Sequence[int], rounds: int, seconds: float) -> Report:
    run = partial(measure, warm_up=1, seconds=seconds)
    return flat_with_size("Stored matches", HEADINGS, fill, run, sizes, rounds)


def fill(path: Path, count: int) -> str:
    """Store finished, rated matches by the server's own functions, and return a regular player's token."""
    rng, played = random.Random(0), [_play(line) for line in lines()]
    with open_blocking(path) as store, store.write() as tx:
        nicks = [f"past{number}" for number in range(count // MATCHES_A_PERSON)]
        regular, *others = [Chair(nick, tx.people.add(nick, nick).id) for nick in nicks]
        for number in range(count):
            seats, (table, nth) = rng.sample(others, 2), divmod(number, MATCHES_A_PERSON)
            stays_seated = nth == MATCHES_A_PERSON - 1
            regular_plays = table < REGULARS_TABLES if stays_seated else rng.random() < REGULARS_SHARE
            if regular_plays:
                seats[rng.randrange(2)] = regular
            _store(tx, f"past{table}", tuple(seats), rng.choice(played))
        assert regular.person is not None
        return new_token(tx, regular.person)


def _play(line: Line) -> _Played:
    game = referee.seat_game(*installed().choose(GAME, {}), 2)
    header = referee.header_of(game)
    step = referee.begin(game, header, KeyedChance(KEY, 0))
    entries = [pack(entry_of(step))]
    for turn, column in enumerate(line.columns):
        given = Input("move", turn % 2, (COLUMNS[column],), 3000 * turn)
        step = referee.advance(step.position, given, KeyedChance(KEY, turn + 1))
        entries.append(pack(entry_of(step, f"{turn:010}")))
    assert step.position.outcome is not None
    return _Played(header, entries, pack(snapshot_of(step.position)), step.position.outcome)


def _store(tx: Transaction, table: str, seats: tuple[Chair, ...], played: _Played) -> None:
    match = tx.matches.create(table, played.header, KEY, rated=True, boards="")
    for seat, chair in enumerate(seats):
        tx.results.seat(match, seat, chair)
    tx.matches.append(Progress(match, 0, played.entries, played.snapshot, b"", None))
    Scoring().settle(tx, match, Ending(played.outcome, None, all_moved=True, aborted=False))
    tx.tables.save(TableRow(table, GAME, played.header.options, seats[0], seats, seats, match))


async def measure(server: Server, token: str, warm_up: float, seconds: float) -> Figures:
    regular = await Visitor.arrive(server.port, token=token)

    async def wait_for(kind: str, **fields: Any) -> float:
        waits = []
        for _ in range(ASKED):
            began = time.perf_counter()
            if not await regular.ask(kind, **fields):
                raise BenchmarkError(f"the answer to {kind} is empty")
            waits.append(time.perf_counter() - began)
        return 1000 * median(waits)

    async with seated(server, partial(Spieltisch, "scene"), TABLES) as drivers:
        figures = {
            "start_ms": 1000 * server.start_seconds,
            "tables_ms": await wait_for("tables"),
            "matches_ms": await wait_for("matches"),
            "leaderboard_ms": await wait_for("leaderboards", game=GAME),
            "us_a_move": 1e6 / (await flat_out(server, drivers, warm_up, seconds))["moves_a_cpu_second"],
        }
    regular.close()
    return figures
