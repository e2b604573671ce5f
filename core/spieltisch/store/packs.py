"""Packs and the puzzles in them. Whoever writes holds the transaction."""

import time
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Literal

import msgspec
from msgspec import Struct
from sqlite_utils import Database

from spieltisch.api.errors import SpieltischError
from spieltisch.api.options import OptionValue
from spieltisch.store.entry import Entry

Origin = Literal["generated", "imported", "starter", "stock"]

_PAGE = 500
_NEAR = 2**24
"""Two seeds that lie closer than this were counted up, as 0.1.0 did, and not hashed."""


class Recipe(Struct, frozen=True):
    """All that decides what a generated pack holds."""

    level: str
    options: dict[str, OptionValue]
    seed: int
    version: int
    count: int
    salt: str | None = None
    """Hashed with the seed. A pack from 0.1.0 has None until it is continued, and then a random one."""


class Pack(Struct, frozen=True):
    id: int
    name: str
    kind: str
    origin: Origin
    served: bool
    recipe: Recipe | None
    size: int
    tried: int
    """How many of the recipe's seeds are used up, by a puzzle or by a duplicate."""

    @property
    def complete(self) -> bool:
        return self.recipe is None or self.size >= self.recipe.count


def select(db: Database, condition: str = "1", *values: object) -> list[Pack]:
    rows = db.conn.execute(
        f"""SELECT id, name, kind, origin, served, recipe, size, tried FROM packs
        WHERE {condition} ORDER BY name""",
        values,
    )
    return [
        Pack(
            key, name, kind, origin, bool(served), recipe and msgspec.json.decode(recipe, type=Recipe), *rest
        )
        for key, name, kind, origin, served, recipe, *rest in rows
    ]


def find(db: Database, name: str) -> Pack | None:
    return next(iter(select(db, "name = ?", name)), None)


def get(db: Database, name: str) -> Pack:
    if pack := find(db, name):
        return pack
    raise SpieltischError(f"there is no pack {name!r} (`spieltisch pack list` lists them)")


def create(db: Database, name: str, kind: str, origin: Origin, recipe: Recipe | None = None) -> Pack:
    """An operator's pack is not served until chosen, as it may be meant for print."""
    db.conn.execute(
        "INSERT INTO packs (name, kind, origin, served, recipe, changed) VALUES (?, ?, ?, ?, ?, ?)",
        (name, kind, origin, origin in ("starter", "stock"), recipe and _text(recipe), time.time()),
    )
    return get(db, name)


def set_recipe(db: Database, pack: Pack, recipe: Recipe) -> None:
    db.conn.execute("UPDATE packs SET recipe = ? WHERE id = ?", (_text(recipe), pack.id))


def set_tried(db: Database, pack: Pack, tried: int) -> None:
    db.conn.execute("UPDATE packs SET tried = ? WHERE id = ?", (tried, pack.id))


def forget_recipe(db: Database, pack: Pack) -> None:
    """For a pack whose recipe no longer tells what it holds."""
    db.conn.execute(
        "UPDATE packs SET recipe = NULL, origin = replace(origin, 'generated', 'imported') WHERE id = ?",
        (pack.id,),
    )


def set_served(db: Database, pack: Pack, served: bool) -> None:
    db.conn.execute("UPDATE packs SET served = ? WHERE id = ?", (served, pack.id))


def add(db: Database, pack: Pack, entries: Iterable[Entry]) -> int:
    """Append those that the pack lacks, and tell how many."""
    row = db.conn.execute(
        "SELECT (SELECT coalesce(max(number), 0) FROM puzzles WHERE pack = ?1) FROM packs WHERE id = ?1",
        (pack.id,),
    ).fetchone()
    if row is None:
        raise SpieltischError(f"the pack {pack.name!r} was deleted meanwhile")
    added = 0
    for entry in entries:
        added += db.conn.execute(
            "INSERT INTO puzzles VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (pack, id) DO NOTHING",
            (pack.id, row[0] + added + 1, *entry),
        ).rowcount
    db.conn.execute(
        "UPDATE packs SET size = size + ?, changed = ? WHERE id = ?", (added, time.time(), pack.id)
    )
    return added


def holds(db: Database, pack: Pack, key: str) -> bool:
    return bool(db.conn.execute("SELECT 1 FROM puzzles WHERE pack = ? AND id = ?", (pack.id, key)).fetchall())


def entries(
    db: Database, pack: Pack, first: int = 1, level: str | None = None, count: int | None = None
) -> Iterator[tuple[int, Entry]]:
    """The puzzles with their numbers, but without any seed from which others of the pack can be counted.

    The exception is a pack that came from a file and is read whole: it gives back what that file held.
    """
    whole = first == 1 and level is None and (count is None or count >= pack.size)
    near = 0 if whole and not pack.tried else _NEAR
    return islice(_pages(db, pack, first, level, near), count)


def _pages(db: Database, pack: Pack, first: int, level: str | None, near: int) -> Iterator[tuple[int, Entry]]:
    # One long read would keep the WAL growing.
    while rows := db.conn.execute(
        """SELECT number, id, level, CASE WHEN NOT EXISTS (
            SELECT 1 FROM puzzles AS other WHERE other.pack = ?1
            AND other.number IN (this.number - 1, this.number + 1)
            AND other.seed > this.seed - ?5 AND other.seed < this.seed + ?5
        ) THEN seed END, version, data FROM puzzles AS this
        WHERE pack = ?1 AND number >= ?2 AND (?3 IS NULL OR +level = ?3) ORDER BY number LIMIT ?4""",
        (pack.id, first, level, _PAGE, near),
    ).fetchall():
        yield from ((number, Entry(*rest)) for number, *rest in rows)
        first = rows[-1][0] + 1


def levels(db: Database, pack: Pack) -> dict[str, int]:
    return dict(db.conn.execute("SELECT level, count(*) FROM puzzles WHERE pack = ? GROUP BY 1", (pack.id,)))


def drop_oldest(db: Database, pack: Pack, count: int) -> int:
    dropped: int = db.conn.execute(
        """DELETE FROM puzzles WHERE rowid IN
        (SELECT rowid FROM puzzles WHERE pack = ? ORDER BY number LIMIT ?)""",
        (pack.id, max(count, 0)),
    ).rowcount
    db.conn.execute("UPDATE packs SET size = size - ? WHERE id = ?", (dropped, pack.id))
    return dropped


def delete(db: Database, pack: Pack) -> None:
    db.conn.execute("DELETE FROM packs WHERE id = ?", (pack.id,))


def keep_newest(db: Database, origin: Origin, count: int) -> None:
    """Delete the packs of that origin, but for those that grew last."""
    db.conn.execute(
        """DELETE FROM packs WHERE id IN
        (SELECT id FROM packs WHERE origin = ? ORDER BY changed DESC LIMIT -1 OFFSET ?)""",
        (origin, count),
    )


def _text(recipe: Recipe) -> str:
    return msgspec.json.encode(recipe).decode()
