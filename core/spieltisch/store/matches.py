"""Matches: a header, an entry for each input, and a snapshot of the latest state."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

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

    def __call__(self, db: Database) -> None:
        append_all(db, [self])


def append_all(db: Database, group: Sequence[Progress]) -> None:
    rows = [(one.match, *numbered) for one in group for numbered in enumerate(one.entries, one.number)]
    _insert(db, "INSERT INTO entries", rows)
    _insert(db, "INSERT OR REPLACE INTO snapshots", [(one.match, one.snapshot) for one in group])


def _insert(db: Database, insert: str, rows: Sequence[tuple[object, ...]]) -> None:
    """Many rows a statement. `executemany` would wrest the interpreter from the event loop for each."""
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        some = rows[start : start + _ROWS_AT_ONCE]
        places = ",".join([f"({','.join('?' * len(some[0]))})"] * len(some))
        db.conn.execute(f"{insert} VALUES {places}", [value for row in some for value in row])


def load(db: Database, match: int) -> StoredMatch:
    header, key, outcome, snapshot = db.execute(
        "SELECT header, key, outcome, snapshot FROM matches JOIN snapshots ON match = id WHERE id = ?",
        [match],
    ).fetchone()
    entries = db.execute("SELECT entry FROM entries WHERE match = ? ORDER BY number", [match])
    decode = msgspec.msgpack.decode
    return StoredMatch(
        decode(header, type=Header),
        key,
        decode(snapshot),
        [decode(entry, type=Entry) for (entry,) in entries],
        decode(outcome, type=Outcome) if outcome else None,
    )


def unfinished(db: Database) -> list[tuple[int, str, float]]:
    """The id, game and start of each match that a table or a room still waits to go on with."""
    return db.execute(
        """SELECT matches.id, game, started FROM matches JOIN tables ON tables.id = table_id
        WHERE matches.id IN (SELECT max(id) FROM matches GROUP BY table_id) AND ended IS NULL
        ORDER BY matches.id"""
    ).fetchall()
