"""Tables: who sits where, to play what."""

import time

import msgspec
from msgspec import Struct
from sqlite_utils import Database

from spieltisch.api.options import OptionValue


class Chair(Struct, frozen=True, omit_defaults=True):
    nick: str
    person: int | None = None
    bot: str | None = None


class Plan(Struct, frozen=True, omit_defaults=True):
    """All that a table is, apart from its match."""

    id: str
    game: str
    options: dict[str, OptionValue]
    host: Chair | None
    seats: tuple[Chair, ...] = ()
    """Who plays the next match."""
    players: tuple[Chair, ...] = ()
    """Who holds the seats of the current or the last match."""
    match: int | None = None
    matches: int = 0


def save(db: Database, plan: Plan) -> None:
    db.execute(
        "INSERT OR REPLACE INTO tables VALUES (?, ?, ?)", [plan.id, msgspec.msgpack.encode(plan), time.time()]
    )


def load(db: Database, table_id: str) -> Plan | None:
    row = db.execute("SELECT plan FROM tables WHERE id = ?", [table_id]).fetchone()
    return msgspec.msgpack.decode(row[0], type=Plan) if row else None
