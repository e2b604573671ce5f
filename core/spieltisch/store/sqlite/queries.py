"""What the parts of the store have in common."""

from collections.abc import Iterable, Sequence
from typing import Any

from spieltisch.store.sqlite import sqlite3


class Queries:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def _run(self, statement: str, *values: object) -> sqlite3.Cursor:
        return self._connection.execute(statement, values)

    def _run_each(self, statement: str, rows: Iterable[Sequence[object]]) -> None:
        self._connection.executemany(statement, rows)

    def _row(self, query: str, *values: object) -> Any:
        """The first, or None."""
        return self._run(query, *values).fetchone()

    def _rows(self, query: str, *values: object) -> list[Any]:
        return self._run(query, *values).fetchall()

    def _column(self, query: str, *values: object) -> list[Any]:
        return [value for (value,) in self._run(query, *values)]
