"""The store over one connection: a command's, or that of one of the server's threads."""

import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress

from spieltisch.store import BlockingStore, OutcomeUnknown, StoreError, Transaction
from spieltisch.store.postgres.connection import Connection
from spieltisch.store.postgres.locks import ALONE
from spieltisch.store.postgres.matches import PostgresMatches
from spieltisch.store.postgres.migrating import require_current, require_database, upgrade
from spieltisch.store.sql.transaction import SqlTransaction
from spieltisch.urls import SecretUrl

ASKING_SECONDS = 0.25
COMMAND_WAITS_SECONDS = 30


class PostgresBlockingStore(SqlTransaction, BlockingStore):
    """Each write also counts this store's row of `_receipts` up, which tells later whether it was committed.

    `pg_xact_status` would not do: after a crash, PostgreSQL may give the id of a lost transaction again.
    """

    def __init__(self, connection: Connection) -> None:
        super().__init__(connection, PostgresMatches(connection))
        self.connection = connection
        self._writer, self._number = secrets.randbits(63), 0

    @contextmanager
    def write(self) -> Iterator[Transaction]:
        self.begin(ALONE)
        try:
            yield self
            self.connection.require_intact()
        except BaseException:
            self.connection.roll_back()
            raise
        deadline = time.monotonic() + COMMAND_WAITS_SECONDS

        def wait() -> bool:
            time.sleep(ASKING_SECONDS)
            return time.monotonic() < deadline

        self.commit(wait)

    def begin(self, locks: str = "", *, then: str = "") -> None:
        self._number += 1
        self.connection.begin(f"BEGIN; {locks} SELECT sign_receipt({self._writer}, {self._number}); {then}")

    def commit(self, wait: Callable[[], bool]) -> None:
        """If the answer is lost, ask until the database tells. `wait` pauses, and says whether to go on."""
        try:
            self.connection.script("COMMIT")
        except StoreError as error:
            while (committed := self._was_committed()) is None:
                if not wait():
                    raise OutcomeUnknown(f"{error}; the last change may or may not be stored") from None
            if not committed:
                raise

    def _was_committed(self) -> bool | None:
        """None while the database does not tell."""
        with suppress(StoreError):
            # Unlike a query, this waits for the transaction in question to end.
            self.connection.begin(f"SELECT sign_receipt({self._writer}, 0)")
            query = "SELECT 1 FROM _receipts WHERE writer = ? AND number = ?"
            return bool(self.connection.execute(query, [self._writer, self._number]).fetchall())
        return None


@contextmanager
def connected(url: SecretUrl) -> Iterator[Connection]:
    with closing(Connection(url)) as connection:
        connection.connect()
        yield connection


@contextmanager
def open_blocking(url: SecretUrl, *, create: bool = True) -> Iterator[BlockingStore]:
    with connected(url) as connection:
        if not create:
            require_database(connection)
        upgrade(connection)
        yield PostgresBlockingStore(connection)


@contextmanager
def read_database(url: SecretUrl) -> Iterator[BlockingStore]:
    """For a command that only reads. The database is neither set up, migrated nor changed."""
    with connected(url) as connection:
        require_current(connection)
        connection.script("SET default_transaction_read_only = on")
        yield PostgresBlockingStore(connection)
