"""A database as plain rows, whatever its tables are. Each back end finds them in its own catalogue."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Protocol

Row = tuple[Any, ...]


class Source(Protocol):
    """All of it shows one moment."""

    def columns(self) -> dict[str, list[str]]:
        """By table. The back end's own tables are left out, and so are `rowid` and computed columns."""

    def rows(self, table: str, columns: Sequence[str]) -> Iterator[Row]:
        """Where the table has a `rowid`, in that order. They are read as they are asked for."""

    def last_ids(self) -> dict[str, int]:
        """The highest that each table has ever given, as no id may be given again."""


class Target(Source, Protocol):
    """A new database, whose triggers rest. Its references are checked at the end."""

    def replace(self, table: str, columns: Sequence[str], rows: Iterable[Row]) -> None: ...
    def set_last_ids(self, last: Mapping[str, int]) -> None: ...
