"""The store over one connection: a command's, or that of one of the server's threads."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlite_utils import Database

from spieltisch.store import BlockingStore, Transaction
from spieltisch.store.sql.transaction import SqlTransaction
from spieltisch.store.sqlite.database import open_database, transaction
from spieltisch.store.sqlite.matches import SqliteMatches
from spieltisch.store.sqlite.portable import Portable


class SqliteBlockingStore(SqlTransaction, BlockingStore):
    def __init__(self, sql: Database) -> None:
        connection = Portable(sql.conn)
        super().__init__(connection, SqliteMatches(connection))
        self.sql = sql

    @contextmanager
    def write(self) -> Iterator[Transaction]:
        with transaction(self.sql):
            yield self


@contextmanager
def open_blocking(path: Path, *, create: bool = True) -> Iterator[BlockingStore]:
    with open_database(path, create=create) as sql:
        yield SqliteBlockingStore(sql)
