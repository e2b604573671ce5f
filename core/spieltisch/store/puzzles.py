"""Deals puzzles from the served packs, and remembers who has had which."""

import json
import re
import secrets
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

import msgspec
from sqlite_utils import Database

from spieltisch.api.errors import Refusal
from spieltisch.api.game import Want
from spieltisch.api.options import Options, read_options
from spieltisch.generator import Generator, Puzzle
from spieltisch.store import packs
from spieltisch.store.entry import Entry, Record, puzzle_id
from spieltisch.store.packs import Pack, Recipe

CALENDAR = 0
"""A person without a nick who is dealt every daily puzzle, so that none comes twice."""

MISFITS = 1000
"""A pack is passed over once so many of its puzzles in a row, in random order, did not fit."""

_ID = re.compile("[0-9a-f]{16}")
_PAGE = 32


def choose(db: Database, generator: Generator[Any], want: Want, people: Sequence[int]) -> list[Puzzle]:
    """The puzzles for one match, each with its `id`: new to all these people, while there are such.

    A daily puzzle is new to everybody, and never from the starter pack.
    """
    load_starter(db, generator)
    shelf = _Shelf(db, generator, want, people)
    offered = shelf.unseen(starter=False) if want.daily else chain(shelf.unseen(), shelf.repeats())
    if (chosen := generator.serve(offered)) is None:
        raise Refusal("no_puzzle", message=f"no served pack has a fitting {want.level} {want.kind} puzzle")
    return chosen


def remember(db: Database, dealt: Sequence[Puzzle], people: Sequence[int]) -> None:
    db.conn.executemany(
        "INSERT OR REPLACE INTO puzzles_had SELECT id, ?, ? FROM people WHERE id = ?",
        [(key, time.time(), person) for key in _ids(dealt) for person in people],
    )


def any_had(db: Database, dealt: Sequence[Puzzle], people: Sequence[int]) -> bool:
    """Whether one of these people has played or watched one of these puzzles."""
    found = db.execute(
        """SELECT 1 FROM puzzles_had WHERE person IN (SELECT value FROM json_each(?))
        AND puzzle IN (SELECT value FROM json_each(?))""",
        [json.dumps(people), json.dumps(_ids(dealt))],
    )
    return found.fetchone() is not None


def any_published(db: Database, dealt: Sequence[Puzzle]) -> bool:
    """Whether one of these is in a starter pack, where anyone can look its solution up."""
    found = db.execute(
        """SELECT 1 FROM puzzles WHERE pack IN (SELECT id FROM packs WHERE origin = 'starter')
        AND id IN (SELECT value FROM json_each(?))""",
        [json.dumps(_ids(dealt))],
    )
    return found.fetchone() is not None


def _ids(dealt: Sequence[Puzzle]) -> list[str]:
    """A plugin's numbered levels may come without ids."""
    return [puzzle.get("id") or puzzle_id("level", msgspec.json.encode(puzzle).decode()) for puzzle in dealt]


def matches_ahead(
    db: Database, generator: Generator[Any], want: Want, people: Sequence[int], most: int
) -> int:
    """How many matches these people could be dealt without a repeat or a starter puzzle, up to `most`."""
    unseen = _Shelf(db, generator, want, people).unseen(starter=False)
    return next((count for count in range(most) if generator.serve(unseen) is None), most)


def stock_name(generator: Generator[Any], want: Want) -> str:
    """Each want has a stock pack of its own, named for the options that differ from the defaults."""
    defaults = msgspec.structs.asdict(generator.options_type())
    chosen = msgspec.structs.asdict(read_options(generator.options_type, want.options))
    changed = [f"{name}={str(value).lower()}" for name, value in chosen.items() if value != defaults[name]]
    return ":".join(["stock", want.kind, want.level, *changed])


def load_starter(db: Database, generator: Generator[Any]) -> None:
    """Store the generator's starter pack, unless that of its present version is there."""
    name = f"starter:{generator.kind}"
    recipe = Recipe(level="", options={}, seed=0, version=generator.version, count=0)
    pack = packs.find(db, name)
    if pack and pack.recipe == recipe:
        return
    if pack:
        packs.drop_oldest(db, pack, pack.size)
        packs.set_recipe(db, pack, recipe)
    else:
        pack = packs.create(db, name, generator.kind, "starter", recipe)
    packs.add(db, pack, (_starter_entry(generator, fields) for fields in _unnumbered(generator)))


def _unnumbered(generator: Generator[Any]) -> Iterator[dict[str, Any]]:
    """A numbered level would be no surprise as a fresh puzzle, and no fair puzzle of the day."""
    numbers = Counter[str]()
    for fields in generator.starter():
        numbers[fields["level"]] += 1
        if numbers[fields["level"]] > generator.numbered:
            yield fields


def _starter_entry(generator: Generator[Any], fields: dict[str, Any]) -> Entry:
    # Its id is taken on trust: `identity` may import a solver, and the server's commits are waiting.
    puzzle, seed, version = Record.of(fields)
    data = msgspec.json.encode(puzzle).decode()
    given = str(fields.get("id"))
    key = given if _ID.fullmatch(given) else puzzle_id(generator.kind, data)
    return Entry(key, puzzle["level"], seed, version or generator.version, data)


class _Shelf:
    """The served puzzles that fit one want, each offered once."""

    def __init__(self, db: Database, generator: Generator[Any], want: Want, people: Sequence[int]) -> None:
        self._db = db
        self._generator = generator
        self._level = want.level
        self._daily = want.daily
        self._options: Options = read_options(generator.options_type, want.options)
        self._people = json.dumps(list(people))
        self._offered: set[str] = set()
        served = packs.select(
            db,
            "served AND kind = ? AND (origin != 'stock' OR name = ?)",
            want.kind,
            stock_name(generator, want),
        )
        # The operator's choice comes first, and last the starter pack, whose solutions anyone can look up.
        self._packs = sorted(served, key=lambda pack: {"stock": 1, "starter": 2}.get(pack.origin, 0))

    def unseen(self, *, starter: bool = True) -> Iterator[Puzzle]:
        """A daily puzzle is one that nobody has had, and no other match gets a daily one."""
        who = (
            "TRUE"
            if self._daily
            else f"person IN (SELECT value FROM json_each(:people) UNION SELECT {CALENDAR})"
        )
        # Ids are hashes, so to go round them from a random one is to shuffle without reading the pack.
        start = secrets.token_hex(8)
        for pack in self._packs:
            if starter or pack.origin != "starter":
                rows = chain(self._unseen(pack, who, start, "~"), self._unseen(pack, who, "", start))
                yield from self._fitting(rows)

    def repeats(self) -> Iterator[Puzzle]:
        """First what the fewest of them have had, and of that what is longest ago."""
        rows = self._db.conn.execute(
            """SELECT puzzles.rowid FROM (
                SELECT puzzle, count(*) AS people, max(dealt) AS last FROM puzzles_had
                WHERE person IN (SELECT value FROM json_each(?)) GROUP BY puzzle
            ) AS had CROSS JOIN packs CROSS JOIN puzzles
            WHERE packs.id IN (SELECT value FROM json_each(?)) AND pack = packs.id AND puzzles.id = had.puzzle
            AND (level = ? OR origin = 'stock')
            AND NOT EXISTS (SELECT 1 FROM puzzles_had WHERE person = ? AND puzzle = had.puzzle)
            ORDER BY people, last""",
            (self._people, json.dumps([pack.id for pack in self._packs]), self._level, CALENDAR),
        ).fetchall()
        for row in rows:
            found = self._db.conn.execute("SELECT id, data FROM puzzles WHERE rowid = ?", row)
            yield from self._fitting(found.fetchall())

    def _unseen(self, pack: Pack, who: str, after: str, last: str) -> Iterator[tuple[str, str]]:
        # What was made for this very want serves it, whatever its grade: options may outweigh the level.
        level = "TRUE" if pack.origin == "stock" else "level = :level"
        values = {"pack": pack.id, "level": self._level, "last": last, "people": self._people}
        while rows := self._db.conn.execute(
            f"""SELECT id, data FROM puzzles WHERE pack = :pack AND {level} AND id > :after AND id <= :last
            AND NOT EXISTS (SELECT 1 FROM puzzles_had WHERE {who} AND puzzle = puzzles.id)
            ORDER BY id LIMIT {_PAGE}""",
            {**values, "after": after},
        ).fetchall():
            yield from rows
            after = rows[-1][0]

    def _fitting(self, rows: Iterable[tuple[str, str]]) -> Iterator[Puzzle]:
        misfits = 0
        for key, data in rows:
            if key in self._offered:
                continue
            puzzle = {"id": key, **msgspec.json.decode(data)}
            if self._generator.fits(puzzle, self._options):
                misfits = 0
                self._offered.add(key)
                yield puzzle
            elif (misfits := misfits + 1) == MISFITS:
                return
