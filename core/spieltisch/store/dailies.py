"""The puzzles of the day. They are kept whole, so that deleting a pack changes none of them."""

import datetime
from collections.abc import Sequence
from typing import Any

import msgspec
from sqlite_utils import Database

from spieltisch.api.game import Want
from spieltisch.generator import Generator, Puzzle
from spieltisch.store import puzzles


def today() -> str:
    """By the server's time zone."""
    return datetime.date.today().isoformat()


def take(db: Database, generator: Generator[Any], want: Want, day: str) -> list[Puzzle]:
    """The day's puzzles. For the first who asks, they are chosen from those that nobody has had."""
    key = msgspec.json.encode(want, order="sorted").decode()
    if row := db.execute("SELECT puzzles FROM dailies WHERE day = ? AND want = ?", [day, key]).fetchone():
        return msgspec.msgpack.decode(row[0], type=list[Puzzle])
    db.execute(
        "INSERT OR IGNORE INTO people (id, nick, nick_key, created) VALUES (?, '', '', 0)", [puzzles.CALENDAR]
    )
    chosen = puzzles.choose(db, generator, want, [puzzles.CALENDAR])
    puzzles.remember(db, chosen, [puzzles.CALENDAR])
    db.execute(
        "INSERT INTO dailies (day, want, puzzles) VALUES (?, ?, ?)",
        [day, key, msgspec.msgpack.encode(chosen)],
    )
    return chosen


def include(db: Database, day: str, dealt: Sequence[Puzzle]) -> bool:
    """Whether one of these is a puzzle of that day."""
    ids = {puzzle.get("id") for puzzle in dealt}
    rows = db.execute("SELECT puzzles FROM dailies WHERE day = ?", [day]) if ids else ()
    return any(puzzle["id"] in ids for (stored,) in rows for puzzle in msgspec.msgpack.decode(stored))
