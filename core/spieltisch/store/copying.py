"""Copies a whole database, from either back end to either."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path

from spieltisch.store import StoreError
from spieltisch.store.contents import Row, Source, Target
from spieltisch.store.location import Location


@dataclass
class _Tally:
    """Of rows in any order. Python's hash takes True for 1, as SQLite does."""

    count: int = 0
    hashes: int = 0

    def passing(self, rows: Iterable[Row]) -> Iterator[Row]:
        for row in rows:
            self.count += 1
            self.hashes += hash(row)
            yield row


def copy_database(origin: Location, destination: Location, on_table: Callable[[str, int], None]) -> None:
    """The copy is read back and compared. It appears whole, or not at all."""
    with _source(origin) as source, _target(destination) as target:
        columns = source.columns()
        if odd := _qualified(columns) ^ _qualified(target.columns()):
            raise StoreError(
                f"only one of the two databases has {', '.join(sorted(odd))}; nothing was copied"
            )
        for table, names in columns.items():
            sent, found = _Tally(), _Tally()
            target.replace(table, names, sent.passing(source.rows(table, names)))
            for _ in found.passing(target.rows(table, names)):
                pass
            if found != sent:
                raise StoreError(f"the copy of the table {table} differs from it; nothing was copied")
            on_table(table, sent.count)
        target.set_last_ids(source.last_ids())


def _qualified(columns: dict[str, list[str]]) -> set[str]:
    return {f"{table}.{name}" for table, names in columns.items() for name in names}


def _source(location: Location) -> AbstractContextManager[Source]:
    if isinstance(location, Path):
        from spieltisch.store.sqlite import contents as sqlite

        return sqlite.source(location)
    from spieltisch.store.postgres import contents as postgres

    return postgres.source(location)


def _target(location: Location) -> AbstractContextManager[Target]:
    if isinstance(location, Path):
        from spieltisch.store.sqlite import contents as sqlite

        return sqlite.target(location)
    from spieltisch.store.postgres import contents as postgres

    return postgres.target(location)
