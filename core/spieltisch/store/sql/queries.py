"""What the parts of the store have in common, and what they need of a back end."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, Protocol

NO_LIMIT = 2**62

_ROWS_AT_ONCE = 32
"""Few enough that the statements of every size stay in the connection's cache."""


class Several(list[Any]):
    """The value for `= ANY(?)`: all numbers, or all texts."""


class SqlCursor(Protocol):
    @property
    def rowcount(self) -> int: ...
    def fetchone(self) -> Any: ...
    def fetchall(self) -> list[Any]: ...
    def __iter__(self) -> Iterator[Any]: ...


class SqlConnection(Protocol):
    def execute(self, statement: str, values: Sequence[object] = (), /) -> SqlCursor: ...


class Queries:
    def __init__(self, connection: SqlConnection) -> None:
        self._connection = connection

    def _run(self, statement: str, *values: object) -> SqlCursor:
        return self._connection.execute(statement, values)

    def _run_each(self, statement: str, rows: Iterable[Sequence[object]]) -> None:
        for row in rows:
            self._connection.execute(statement, row)

    def _put(self, insert: str, rows: Iterable[Sequence[object]], places: str = "") -> None:
        """Many rows a statement, at its `{}`. In an upsert, no two may have the same key."""
        rest = iter(rows)
        while some := list(islice(rest, _ROWS_AT_ONCE)):
            places = places or f"({', '.join('?' * len(some[0]))})"
            values = list(chain.from_iterable(some))
            self._connection.execute(insert.format(",".join([places] * len(some))), values)

    def _insert(self, insert: str, *values: object) -> int:
        """The new row's id."""
        return int(self._column(f"{insert} RETURNING id", *values)[0])

    def _row(self, query: str, *values: object) -> Any:
        """The first, or None."""
        return self._run(query, *values).fetchone()

    def _any(self, query: str, *values: object) -> bool:
        return self._row(f"{query} LIMIT 1", *values) is not None

    def _rows(self, query: str, *values: object) -> list[Any]:
        return self._run(query, *values).fetchall()

    def _column(self, query: str, *values: object) -> list[Any]:
        return [value for (value,) in self._run(query, *values)]
