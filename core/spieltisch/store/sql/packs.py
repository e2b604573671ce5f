import time
from collections.abc import Iterable, Iterator, Sequence
from itertools import starmap

import msgspec

from spieltisch.api.errors import SpieltischError
from spieltisch.store.packs import DealStore, Origin, Pack, PackProgress, PackStore, PuzzleRow, Recipe
from spieltisch.store.sql.queries import NO_LIMIT, Queries, Several

_PUZZLE = ", ".join(PuzzleRow._fields)
_PAGE = 32
_CALENDAR = 0
"""A person without a nick who is dealt every daily puzzle, so that none comes twice."""


def _text(recipe: Recipe | None) -> str | None:
    return msgspec.json.encode(recipe).decode() if recipe else None


class SqlPacks(Queries, PackStore):
    def create(
        self, name: str, kind: str, origin: Origin, recipe: Recipe | None = None, *, served: bool = False
    ) -> Pack:
        insert = "INSERT INTO packs (name, kind, origin, served, recipe, changed) VALUES (?, ?, ?, ?, ?, ?)"
        self._run(insert, name, kind, origin, served, _text(recipe), time.time())
        return self.get(name)

    def find(self, name: str) -> Pack | None:
        return next(iter(self._select("name = ?", name)), None)

    def every(self, kind: str | None = None) -> list[Pack]:
        return self._select("kind = coalesce(?, kind)", kind)

    def _select(self, condition: str, value: object) -> list[Pack]:
        columns = "id, name, kind, origin, served, recipe, size, tried, offered"
        packs = []
        for row in self._run(f"SELECT {columns} FROM packs WHERE {condition} ORDER BY name", value):
            key, name, kind, origin, served, text, size, tried, offered = row
            recipe = text and msgspec.json.decode(text, type=Recipe)
            packs.append(Pack(key, name, kind, origin, bool(served), recipe, size, tried, bool(offered)))
        return packs

    def save(self, pack: Pack) -> None:
        update = "UPDATE packs SET origin = ?, served = ?, offered = ?, recipe = ?, tried = ? WHERE id = ?"
        self._run(update, pack.origin, pack.served, pack.offered, _text(pack.recipe), pack.tried, pack.id)

    def delete(self, pack: Pack) -> None:
        self._run("DELETE FROM packs WHERE id = ?", pack.id)

    def keep_newest(self, origin: Origin, count: int) -> None:
        older = "SELECT id FROM packs WHERE origin = ? ORDER BY changed DESC LIMIT ? OFFSET ?"
        self._run(f"DELETE FROM packs WHERE id IN ({older})", origin, NO_LIMIT, count)

    def add(self, pack: Pack, rows: Iterable[PuzzleRow]) -> int:
        query = (
            "SELECT (SELECT coalesce(max(number), 0) FROM puzzles WHERE pack = ?1) FROM packs WHERE id = ?1"
        )
        if (last := self._row(query, pack.id)) is None:
            raise SpieltischError(f"the pack {pack.name!r} was deleted meanwhile")
        fresh: dict[str, PuzzleRow] = {}
        for row in rows:
            fresh.setdefault(row.id, row)
        for held in self._column(
            "SELECT id FROM puzzles WHERE pack = ? AND id = ANY(?)", pack.id, Several(fresh)
        ):
            del fresh[held]
        numbered = enumerate(fresh.values(), last[0] + 1)
        self._put("INSERT INTO puzzles VALUES {}", ((pack.id, number, *row) for number, row in numbered))
        added = len(fresh)
        self._run("UPDATE packs SET size = size + ?, changed = ? WHERE id = ?", added, time.time(), pack.id)
        return added

    def drop_oldest(self, pack: Pack, count: int) -> int:
        oldest = "SELECT number FROM puzzles WHERE pack = ?1 ORDER BY number LIMIT ?2"
        delete = f"DELETE FROM puzzles WHERE pack = ?1 AND number IN ({oldest})"
        dropped = self._run(delete, pack.id, max(count, 0)).rowcount
        self._run("UPDATE packs SET size = size - ? WHERE id = ?", dropped, pack.id)
        return dropped

    def page(self, pack: Pack, first: int, count: int) -> list[tuple[int, PuzzleRow]]:
        query = (
            f"SELECT number, {_PUZZLE} FROM puzzles WHERE pack = ? AND number >= ? ORDER BY number LIMIT ?"
        )
        return [(number, PuzzleRow(*rest)) for number, *rest in self._run(query, pack.id, first, count)]

    def holds(self, pack: Pack, puzzle: str) -> bool:
        return bool(self._row("SELECT 1 FROM puzzles WHERE pack = ? AND id = ?", pack.id, puzzle))

    def levels(self, pack: Pack) -> dict[str, int]:
        query = "SELECT level, count(*) FROM puzzles WHERE pack = ? GROUP BY 1 ORDER BY 1"
        return dict(self._rows(query, pack.id))

    def any_published(self, puzzles: Sequence[str]) -> bool:
        query = """SELECT 1 FROM puzzles
            WHERE pack IN (SELECT id FROM packs WHERE origin = 'starter') AND id = ANY(?)
            UNION ALL SELECT 1 FROM puzzles_published WHERE puzzle = ANY(?)"""
        return self._any(query, Several(puzzles), Several(puzzles))

    def publish(self, pack: Pack) -> list[str]:
        self._run(
            """INSERT INTO puzzles_published SELECT id FROM puzzles
            WHERE pack = ? AND NOT EXISTS (SELECT 1 FROM puzzles_had WHERE puzzle = puzzles.id)
            ON CONFLICT DO NOTHING""",
            pack.id,
        )
        return self._column(
            "SELECT id FROM puzzles JOIN puzzles_published ON puzzle = id WHERE pack = ? ORDER BY id", pack.id
        )


class SqlDeals(Queries, DealStore):
    def remember(self, puzzles: Sequence[str], people: Sequence[int]) -> None:
        self._run_each(
            """INSERT INTO puzzles_had SELECT id, ?, ? FROM people WHERE id = ANY(?)
            ON CONFLICT (person, puzzle) DO UPDATE SET dealt = excluded.dealt""",
            [(puzzle, time.time(), Several(people)) for puzzle in puzzles],
        )

    def mark_solved(self, puzzle: str, person: int) -> None:
        insert = "INSERT INTO puzzles_solved SELECT id, ? FROM people WHERE id = ? ON CONFLICT DO NOTHING"
        self._run(insert, puzzle, person)

    def progress(self, pack: Pack, person: int) -> PackProgress:
        query = """SELECT (
                SELECT count(*) FROM puzzles_solved CROSS JOIN puzzles
                WHERE person = ?2 AND pack = ?1 AND id = puzzle
            ), coalesce((
                SELECT number FROM puzzles WHERE pack = ?1
                AND NOT EXISTS (SELECT 1 FROM puzzles_solved WHERE person = ?2 AND puzzle = id)
                ORDER BY number LIMIT 1
            ), 0)"""
        return PackProgress(*self._row(query, pack.id, person))

    def any_had(self, puzzles: Sequence[str], people: Sequence[int]) -> bool:
        query = "SELECT 1 FROM puzzles_had WHERE person = ANY(?) AND puzzle = ANY(?)"
        return self._any(query, Several(people), Several(puzzles))

    def unseen(
        self, pack: Pack, level: str | None, people: Sequence[int] | None, start: str
    ) -> Iterator[PuzzleRow]:
        graded, levels = ("TRUE", []) if level is None else ("level = ?", [level])
        who, had = ("TRUE", []) if people is None else ("person = ANY(?)", [Several([_CALENDAR, *people])])
        query = f"""SELECT {_PUZZLE} FROM puzzles WHERE pack = ? AND id > ? AND id <= ? AND {graded}
            AND NOT EXISTS (SELECT 1 FROM puzzles_had WHERE {who} AND puzzle = puzzles.id)
            AND NOT EXISTS (SELECT 1 FROM puzzles_published WHERE puzzle = puzzles.id)
            ORDER BY id LIMIT {_PAGE}"""
        for after, last in ((start, "~"), ("", start)):
            while rows := self._rows(query, pack.id, after, last, *levels, *had):
                yield from starmap(PuzzleRow, rows)
                after = rows[-1][0]

    def repeats(self, packs: Sequence[Pack], level: str, people: Sequence[int]) -> Iterator[PuzzleRow]:
        query = f"""SELECT pack, number FROM (
                SELECT puzzle, count(*) AS people, max(dealt) AS last FROM puzzles_had
                WHERE person = ANY(?) GROUP BY puzzle
            ) AS had CROSS JOIN packs CROSS JOIN puzzles
            WHERE packs.id = ANY(?) AND pack = packs.id AND puzzles.id = had.puzzle
            AND (level = ? OR origin = 'stock')
            AND NOT EXISTS (SELECT 1 FROM puzzles_had WHERE person = {_CALENDAR} AND puzzle = had.puzzle)
            ORDER BY people, last, had.puzzle, pack"""
        for key in self._rows(query, Several(people), Several(one.id for one in packs), level):
            yield PuzzleRow(*self._row(f"SELECT {_PUZZLE} FROM puzzles WHERE pack = ? AND number = ?", *key))

    def add_daily(self, day: str, want: str, puzzles: Sequence[str], packed: bytes) -> None:
        insert = (
            "INSERT INTO people (id, nick, nick_key, created) VALUES (?, '', '', 0) ON CONFLICT DO NOTHING"
        )
        self._run(insert, _CALENDAR)
        self.remember(puzzles, [_CALENDAR])
        self._run("INSERT INTO dailies (day, want, puzzles) VALUES (?, ?, ?)", day, want, packed)

    def dailies(self, day: str) -> dict[str, bytes]:
        return dict(self._rows("SELECT want, puzzles FROM dailies WHERE day = ? ORDER BY want", day))
