"""Tables: who sits where, to play what."""

import time
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from sqlite_utils import Database

from spieltisch.api.options import OptionValue
from spieltisch.store.people import FORGOTTEN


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


class Plan(Struct, frozen=True, omit_defaults=True):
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
    barred: tuple[int, ...] = ()


def without(plan: Plan, person: int) -> Plan:
    """The plan once that person's account is gone. A seat that was kept for them is vacant."""

    def unnamed(chair: Chair) -> Chair:
        if person not in (chair.person, chair.former):
            return chair
        return replace(
            chair, nick=FORGOTTEN, person=None, former=None, vacant=chair.vacant or chair.person == person
        )

    return replace(
        plan,
        host=replace(plan.host, nick=FORGOTTEN) if plan.host.person == person else plan.host,
        seats=tuple(chair for chair in plan.seats if chair.person != person),
        players=tuple(map(unnamed, plan.players)),
    )


def naming(db: Database, person: int) -> list[str]:
    """The tables, and the games of rooms, whose plans show that person's nick."""
    plans = (msgspec.msgpack.decode(plan, type=Plan) for (plan,) in db.execute("SELECT plan FROM tables"))
    return [
        plan.id
        for plan in plans
        if any(person in (chair.person, chair.former) for chair in (plan.host, *plan.seats, *plan.players))
    ]


def forget(db: Database, table_ids: list[str], person: int) -> None:
    for plan in filter(None, (load(db, table_id) for table_id in table_ids)):
        db.execute(
            "UPDATE tables SET plan = ? WHERE id = ?",
            [msgspec.msgpack.encode(without(plan, person)), plan.id],
        )


def save(db: Database, plan: Plan) -> None:
    db.execute(
        "INSERT OR REPLACE INTO tables VALUES (?, ?, ?)", [plan.id, msgspec.msgpack.encode(plan), time.time()]
    )


def load(db: Database, table_id: str) -> Plan | None:
    row = db.execute("SELECT plan FROM tables WHERE id = ?", [table_id]).fetchone()
    return msgspec.msgpack.decode(row[0], type=Plan) if row else None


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
