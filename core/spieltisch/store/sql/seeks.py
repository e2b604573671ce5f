from itertools import starmap

from spieltisch.store.seeks import Pace, SeekRow, SeekStore
from spieltisch.store.sql.queries import Queries

_SEEK = ", ".join(SeekRow._fields)
_ADMITTED = "FROM seeks JOIN people ON id = person WHERE NOT banned"


class SqlSeeks(Queries, SeekStore):
    def add(self, row: SeekRow) -> None:
        self._run(f"INSERT INTO seeks ({_SEEK}) VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING", *row)

    def remove(self, person: int, game: str, pace: Pace) -> bool:
        delete = "DELETE FROM seeks WHERE person = ? AND game = ? AND pace = ?"
        return bool(self._run(delete, person, game, pace).rowcount)

    def of_person(self, person: int) -> list[SeekRow]:
        query = f"SELECT {_SEEK} {_ADMITTED} AND person = ? ORDER BY game, pace"
        return list(starmap(SeekRow, self._run(query, person)))

    def of_kind(self, game: str, pace: Pace, most: int) -> list[SeekRow]:
        query = f"SELECT {_SEEK} {_ADMITTED} AND game = ? AND pace = ? ORDER BY since, seeks.rowid LIMIT ?"
        return list(starmap(SeekRow, self._run(query, game, pace, most)))

    def counts(self) -> list[tuple[str, Pace, int]]:
        return self._rows(f"SELECT game, pace, count(*) {_ADMITTED} GROUP BY 1, 2 ORDER BY 1, 2")
