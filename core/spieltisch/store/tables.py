"""Tables: who sits where, to play what."""

import time
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from sqlite_utils import Database

from spieltisch.api.options import OptionValue
from spieltisch.store.people import FORGOTTEN

Unranked = Literal["seen", "published", "paused", "handed_over"]


class Chair(Struct, frozen=True, omit_defaults=True):
    nick: str
    person: int | None = None
    bot: str | None = None
    wins: int = 0
    """Matches won at this table before the current one."""
    vacant: bool = False
    """Its player has left the match, and it can be given to another. A bot may hold it meanwhile."""
    former: int | None = None
    """Who has left it, and whose nick it still shows."""


class TableRow(Struct, frozen=True, omit_defaults=True):
    """All that a table is, apart from its match."""

    id: str
    game: str
    options: dict[str, OptionValue]
    host: Chair
    seats: tuple[Chair, ...] = ()
    """Who plays the next match."""
    players: tuple[Chair, ...] = ()
    """Who holds the seats of the current or the last match."""
    match: int | None = None
    matches: int = 0
    seconds: int = 0
    on_leave: Literal["forfeit", "bot", "hold"] = "forfeit"
    access: Literal["open", "link", "invitation"] = "open"
    organised: bool = False
    """Its host need not be there."""
    paused: bool = False
    rated: bool = False
    unranked: Unranked | None = None
    """Why the current match does not count for a leaderboard, though its kind does."""
    barred: tuple[int, ...] = ()
    bank: int = 0
    increment: int = 0

    @property
    def waiting(self) -> bool:
        """Its match stands still: it is paused, or a seat is empty."""
        return self.paused or any(chair.vacant and not chair.bot for chair in self.players)

    def without_match(self) -> "TableRow":
        return replace(self, match=None, players=(), rated=False, unranked=None, paused=False)


def without(row: TableRow, person: int) -> TableRow:
    """The table once that person's account is gone. A seat that was kept for them is vacant."""

    def unnamed(chair: Chair) -> Chair:
        if person not in (chair.person, chair.former):
            return chair
        return replace(
            chair, nick=FORGOTTEN, person=None, former=None, vacant=chair.vacant or chair.person == person
        )

    return replace(
        row,
        host=replace(row.host, nick=FORGOTTEN) if row.host.person == person else row.host,
        seats=tuple(chair for chair in row.seats if chair.person != person),
        players=tuple(map(unnamed, row.players)),
    )


def naming(db: Database, person: int) -> list[str]:
    """The tables, and the games of rooms, that show that person's nick."""
    rows = (msgspec.msgpack.decode(row, type=TableRow) for (row,) in db.execute("SELECT plan FROM tables"))
    return [
        row.id
        for row in rows
        if any(person in (chair.person, chair.former) for chair in (row.host, *row.seats, *row.players))
    ]


def forget(db: Database, table_ids: list[str], person: int) -> None:
    for row in filter(None, (load(db, table_id) for table_id in table_ids)):
        db.execute(
            "UPDATE tables SET plan = ? WHERE id = ?",
            [msgspec.msgpack.encode(without(row, person)), row.id],
        )


def save(db: Database, row: TableRow) -> None:
    db.execute(
        "INSERT OR REPLACE INTO tables VALUES (?, ?, ?)", [row.id, msgspec.msgpack.encode(row), time.time()]
    )


def load(db: Database, table_id: str) -> TableRow | None:
    row = db.execute("SELECT plan FROM tables WHERE id = ?", [table_id]).fetchone()
    return msgspec.msgpack.decode(row[0], type=TableRow) if row else None


def delete(db: Database, table_id: str) -> None:
    """Its matches stay."""
    db.execute("UPDATE people SET table_id = NULL WHERE table_id = ?", [table_id])
    db.execute("DELETE FROM tables WHERE id = ?", [table_id])


def touch(db: Database, table_ids: list[str]) -> None:
    db.conn.executemany(
        "UPDATE tables SET changed = ? WHERE id = ?", [(time.time(), name) for name in table_ids]
    )


def unused_for(db: Database, seconds: float, most: int = 100) -> list[str]:
    rows = db.execute(
        "SELECT id FROM tables WHERE changed < ? ORDER BY changed LIMIT ?", [time.time() - seconds, most]
    )
    return [name for (name,) in rows]


def due(db: Database, uptime: int) -> list[str]:
    """The tables at whose match time has run out, or an alarm has rung."""
    rows = db.execute(
        """SELECT tables.id FROM snapshots JOIN matches ON matches.id = match
        JOIN tables ON tables.id = table_id WHERE due <= ? ORDER BY due""",
        [uptime],
    )
    return [name for (name,) in rows]
