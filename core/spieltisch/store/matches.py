"""Matches: a header, an entry for each input, and a snapshot of the latest state."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import msgspec
from sqlite_utils import Database

from spieltisch.api.outcome import Outcome
from spieltisch.referee.inputs import Header
from spieltisch.referee.storage import Entry, pack

_ROWS_AT_ONCE = 32
"""Few enough that the statements of every size stay in the connection's cache."""


class StoredMatch(NamedTuple):
    header: Header
    key: bytes
    snapshot: Any
    entries: list[Entry]
    outcome: Outcome | None
    clock: bytes | None
    """None if 0.1.0 has stored the match."""


def create(
    db: Database, table_id: str, header: Header, key: bytes, *, rated: bool, boards: str | None
) -> int:
    """`boards` goes before the name of a feat's leaderboard. With None, a feat is not ranked."""
    cursor = db.execute(
        "INSERT INTO matches (table_id, game, header, key, rated, boards, started) "
        "VALUES (?, ?, ?, ?, ?, ?, ?)",
        [table_id, header.game, pack(header), key, rated, boards, time.time()],
    )
    assert cursor.lastrowid is not None
    return cursor.lastrowid


@dataclass(slots=True)
class Progress:
    """A job that stores entries, of which the first has `number`, and the snapshot after the last."""

    match: int
    number: int
    entries: Sequence[bytes]
    snapshot: bytes
    clock: bytes
    due: int | None

    def __call__(self, db: Database) -> None:
        append_all(db, [self])


def append_all(db: Database, group: Sequence[Progress]) -> None:
    rows = [(one.match, *numbered) for one in group for numbered in enumerate(one.entries, one.number)]
    _insert(db, "INSERT OR REPLACE INTO entries", rows)
    _insert(
        db,
        "INSERT OR REPLACE INTO snapshots",
        [(one.match, one.snapshot, one.clock, one.due) for one in group],
    )


def _insert(db: Database, insert: str, rows: Sequence[tuple[object, ...]]) -> None:
    """Many rows a statement. `executemany` would wrest the interpreter from the event loop for each."""
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        some = rows[start : start + _ROWS_AT_ONCE]
        places = ",".join([f"({','.join('?' * len(some[0]))})"] * len(some))
        db.conn.execute(f"{insert} VALUES {places}", [value for row in some for value in row])


def discard(db: Database, match: int) -> None:
    db.execute("DELETE FROM matches WHERE id = ?", [match])


def outcome_of(db: Database, match: int) -> Outcome | Literal["unfinished", "discarded"]:
    row = db.execute("SELECT outcome FROM matches WHERE id = ?", [match]).fetchone()
    if row is None:
        return "discarded"
    return msgspec.msgpack.decode(row[0], type=Outcome) if row[0] else "unfinished"


def load(db: Database, match: int) -> StoredMatch | None:
    row = db.execute(
        "SELECT header, key, outcome, snapshot, clock FROM matches JOIN snapshots ON match = id WHERE id = ?",
        [match],
    ).fetchone()
    if row is None:
        return None
    header, key, outcome, snapshot, clock = row
    entries = db.execute("SELECT entry FROM entries WHERE match = ? ORDER BY number", [match])
    decode = msgspec.msgpack.decode
    return StoredMatch(
        decode(header, type=Header),
        key,
        decode(snapshot),
        [decode(entry, type=Entry) for (entry,) in entries],
        decode(outcome, type=Outcome) if outcome else None,
        clock,
    )


def puzzles_of(db: Database, match: int) -> tuple[dict[str, Any], ...]:
    row = db.execute("SELECT header FROM matches WHERE id = ?", [match]).fetchone()
    return msgspec.msgpack.decode(row[0], type=Header).puzzles if row else ()


def stop_clock(db: Database, match: int, clock: bytes) -> None:
    db.execute("UPDATE snapshots SET clock = ?, due = NULL WHERE match = ?", [clock, match])


def uptime(db: Database) -> int:
    """The milliseconds that servers have run on this database, by which the clocks go."""
    return int(db.execute("SELECT ms FROM uptime").fetchone()[0])


def set_uptime(db: Database, ms: int) -> None:
    db.execute("UPDATE uptime SET ms = max(ms, ?)", [ms])


def any_unfinished(db: Database) -> bool:
    return db.execute("SELECT 1 FROM matches WHERE ended IS NULL").fetchone() is not None


def unfinished(db: Database) -> list[tuple[int, str, float]]:
    """The id, game and start of each match that a table or a room still waits to go on with."""
    return db.execute(
        """SELECT matches.id, game, started FROM matches JOIN tables ON tables.id = table_id
        WHERE matches.id IN (SELECT max(id) FROM matches GROUP BY table_id) AND ended IS NULL
        ORDER BY matches.id"""
    ).fetchall()
