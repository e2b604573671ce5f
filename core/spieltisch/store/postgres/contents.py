"""A PostgreSQL database as the source or the target of a copy."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import psycopg

from spieltisch.store import StoreError
from spieltisch.store.contents import Row, Source, Target
from spieltisch.store.postgres.blocking import connected
from spieltisch.store.postgres.connection import Connection
from spieltisch.store.postgres.migrating import (
    begin_migration,
    keep_servers_out,
    migrate,
    require_current,
    table_names,
)
from spieltisch.urls import SecretUrl

_ROWS_AT_ONCE = 1000
_UNHURRIED = "SET LOCAL idle_in_transaction_session_timeout = 0"
"""Each end of a copy waits for the other, and no server runs that it could hold up."""


class _Contents(Target):
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def _columns_where(self, condition: str) -> list[Any]:
        query = f"""SELECT table_name, column_name FROM information_schema.columns
            WHERE table_schema = current_schema() AND table_name = ANY(?) AND {condition}
            ORDER BY table_name, ordinal_position"""
        tables = [name for name in table_names(self._connection) if not name.startswith("_")]
        return self._connection.execute(query, [tables]).fetchall()

    def columns(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for table, column in self._columns_where("column_name != 'rowid' AND is_generated = 'NEVER'"):
            found.setdefault(table, []).append(column)
        return found

    def rows(self, table: str, columns: Sequence[str]) -> Iterator[Row]:
        numbered = "SELECT 1 FROM pg_attribute WHERE attrelid = to_regclass(?) AND attname = 'rowid'"
        order = "ORDER BY rowid" if self._connection.execute(numbered, [table]).fetchall() else ""
        self._connection.script(f"DECLARE copied CURSOR FOR SELECT {', '.join(columns)} FROM {table} {order}")
        while rows := self._connection.script(f"FETCH {_ROWS_AT_ONCE} FROM copied").fetchall():
            yield from rows
        self._connection.script("CLOSE copied")

    def _sequences(self) -> Iterator[tuple[str, str, str]]:
        for table, column in self._columns_where("column_name != 'rowid' AND is_identity = 'YES'"):
            yield table, column, f"pg_get_serial_sequence('{table}', '{column}')"

    def last_ids(self) -> dict[str, int]:
        query = "SELECT coalesce(pg_sequence_last_value({}), 0)"
        return {
            table: self._connection.script(query.format(sequence)).fetchall()[0][0]
            for table, _, sequence in self._sequences()
        }

    def replace(self, table: str, columns: Sequence[str], rows: Iterable[Row]) -> None:
        self._connection.script(f"DELETE FROM {table}")
        try:
            with self._connection.raw.cursor().copy(
                f"COPY {table} ({', '.join(columns)}) FROM STDIN"
            ) as copy:
                for row in rows:
                    copy.write_row(row)
        except psycopg.Error as error:
            raise self._connection.explained(error) from None

    def set_last_ids(self, last: Mapping[str, int]) -> None:
        for table, column, sequence in self._sequences():
            setting = f"SELECT setval({sequence}, greatest(?, max({column}), 1)) FROM {table}"
            self._connection.execute(setting, [last.get(table, 0)])


@contextmanager
def source(url: SecretUrl) -> Iterator[Source]:
    with connected(url) as connection:
        connection.begin(f"BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; {_UNHURRIED}")
        require_current(connection)
        if not keep_servers_out(connection):
            raise StoreError(f"a server is running on {url}; stop it, or the copy would lack its moves")
        yield _Contents(connection)


@contextmanager
def target(url: SecretUrl) -> Iterator[Target]:
    """One transaction makes the tables and fills them."""
    with connected(url) as connection:
        begin_migration(connection)
        if table_names(connection):
            raise StoreError(f"{url} is not empty; the copy needs a new database, on which no server has run")
        migrate(connection)
        tables = table_names(connection)
        references = connection.execute(
            """SELECT conrelid::regclass, conname, pg_get_constraintdef(oid) FROM pg_constraint
            WHERE contype = 'f' AND connamespace = to_regnamespace(quote_ident(current_schema()))"""
        ).fetchall()
        before = [f"ALTER TABLE {table} DROP CONSTRAINT {name}" for table, name, _ in references]
        before += [f"ALTER TABLE {table} DISABLE TRIGGER USER" for table in tables]
        after = [f"ALTER TABLE {table} ADD CONSTRAINT {name} {rule}" for table, name, rule in references]
        after += [f"ALTER TABLE {table} ENABLE TRIGGER USER; ANALYZE {table}" for table in tables]
        connection.script(";".join([_UNHURRIED, *before]))
        yield _Contents(connection)
        connection.script(";".join(after))
        connection.script("COMMIT")
