"""The puzzles of the day. They are kept whole, so that deleting a pack changes none of them."""

import datetime
from collections.abc import Callable, Sequence

import msgspec
from sqlite_utils import Database

from spieltisch.api.game import Want
from spieltisch.generator import Puzzle
from spieltisch.store.puzzles import CALENDAR, remember


def today() -> str:
    """By the server's time zone."""
    return datetime.date.today().isoformat()


def take(
    db: Database, day: str, want: Want, people: Sequence[int], deal: Callable[[list[int]], list[Puzzle]]
) -> tuple[list[Puzzle], bool]:
    """The day's puzzles, and whether this is a first try for all of these people.

    For the first who asks, `deal` chooses puzzles that nobody has had, while there are such.
    """
    key = msgspec.json.encode(want, order="sorted").decode()
    row = db.execute("SELECT id, puzzles FROM dailies WHERE day = ? AND want = ?", [day, key]).fetchone()
    if row is None:
        db.execute(
            "INSERT OR IGNORE INTO people (id, nick, nick_key, created) VALUES (?, '', '', 0)", [CALENDAR]
        )
        puzzles = msgspec.msgpack.encode(deal([CALENDAR, *people]))
        row = (
            db.execute(
                "INSERT INTO dailies (day, want, puzzles) VALUES (?, ?, ?)", [day, key, puzzles]
            ).lastrowid,
            puzzles,
        )
    tries = db.conn.executemany(
        "INSERT OR IGNORE INTO daily_tries VALUES (?, ?)", [(person, row[0]) for person in people]
    )
    dealt: list[Puzzle] = msgspec.msgpack.decode(row[1])
    remember(db, dealt, people)
    return dealt, tries.rowcount == len(people)
