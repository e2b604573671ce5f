"""A connection to PostgreSQL that never waits long, holds nobody up for long, and comes back when it is lost.

It uses no pipeline, and so no `executemany`: in the middle of one, no time-out ends a frozen client's locks.
"""

import re
import time
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

import psycopg
from psycopg.abc import RV, PQGen
from psycopg.conninfo import conninfo_to_dict
from psycopg.pq import TransactionStatus

from spieltisch.store import StoreError
from spieltisch.store.postgres.values import ADAPTERS
from spieltisch.urls import SecretUrl

SILENCE_MS = 3000
"""After so long, each side gives the other up: if it is cut off, or idle in a transaction."""
PATIENCE_MS = 5000
"""For a lock, and with a server for a whole statement. It outlasts a holder who is silent."""
ANSWER_SECONDS = 7.0
"""A server's patience with a PostgreSQL that is frozen, and so keeps no time-out of its own."""

_DEFAULTS = {
    "application_name": "spieltisch",
    "connect_timeout": 2,
    "keepalives_idle": 2,
    "keepalives_interval": 1,
    "keepalives_count": 2,
    "tcp_user_timeout": SILENCE_MS,
}
_SESSION = f"""
    SET idle_in_transaction_session_timeout = {SILENCE_MS}; SET lock_timeout = {PATIENCE_MS};
    SET tcp_user_timeout = {SILENCE_MS}; SET tcp_keepalives_idle = 2; SET tcp_keepalives_interval = 1;
    SET synchronous_commit = on; SET default_transaction_isolation = 'read committed';
    SET client_encoding = UTF8; SET extra_float_digits = 1; SET jit = off"""


class _Impatient(psycopg.Connection[Any]):
    def wait(self, gen: PQGen[RV], interval: float = 0.1, timeout: float | None = None) -> RV:
        return super().wait(gen, interval, timeout or ANSWER_SECONDS)


@lru_cache(maxsize=1024)
def _translated(statement: str) -> bytes:
    """As in SQLite, a bare `?` has the number after the highest before it."""
    highest = 0

    def numbered(mark: re.Match[str]) -> str:
        nonlocal highest
        highest = max(highest, number := int(mark[1] or highest + 1))
        return f"${number}"

    return re.sub(r"\?(\d*)", numbered, statement).encode()


class Connection:
    """Every failure is a `StoreError`. A server's connection has `on_connect`, and limits its statements."""

    def __init__(self, url: SecretUrl, on_connect: Callable[["Connection"], None] | None = None) -> None:
        self.url = url
        self._on_connect = on_connect
        self._raw: psycopg.Connection[Any] | None = None
        self._failure, self._retry_at = "", 0.0

    @property
    def raw(self) -> psycopg.Connection[Any]:
        if self._raw is None:
            raise StoreError(f"the connection to the database {self.url} is lost")
        return self._raw

    @property
    def connected(self) -> bool:
        return self._raw is not None

    @property
    def failed(self) -> bool:
        """Whether a statement has failed in this transaction, so that it can only be rolled back."""
        return self.raw.pgconn.transaction_status == TransactionStatus.INERROR

    def require_intact(self) -> None:
        """For work that may have caught a failure and gone on. A COMMIT would silently roll it back."""
        if self.failed:
            raise StoreError(f"the database {self.url} refused a part of a write")

    def connect(self) -> None:
        if (began := time.monotonic()) < self._retry_at:
            raise StoreError(self._failure)
        kind = _Impatient if self._on_connect else psycopg.Connection
        try:
            given: dict[str, Any] = _DEFAULTS | conninfo_to_dict(self.url.revealed)
            self._raw = kind.connect(
                autocommit=True,
                prepare_threshold=1,
                context=ADAPTERS,
                cursor_factory=psycopg.RawCursor,
                **given,
            )
        except (psycopg.Error, ValueError) as error:
            self._failure = f"cannot open the database {self.url}: {self._cause(error)}"
            # It rests as long as it has waited, or those who take turns would each wait a time-out anew.
            self._retry_at = 2 * time.monotonic() - began
            raise StoreError(self._failure) from None
        self._raw.prepared_max = 400
        try:
            self.script(_SESSION + f"; SET statement_timeout = {PATIENCE_MS if self._on_connect else 0}")
            if self._on_connect:
                self._on_connect(self)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        raw, self._raw = self._raw, None
        if raw:
            raw.close()

    def begin(self, statements: str) -> None:
        """Only here is a lost connection made anew, so no transaction goes on with half of its work gone."""
        if self.connected:
            try:
                return self._begin(statements)
            except StoreError:
                if self.connected:
                    raise
        self.connect()
        return self._begin(statements)

    def _begin(self, statements: str) -> None:
        try:
            self.script(statements)
        except BaseException:
            self.roll_back()
            raise

    def roll_back(self) -> None:
        self.end("ROLLBACK")

    def end(self, how: str) -> None:
        """End a transaction that keeps nothing. That cannot fail, as closing the connection ends it too."""
        try:
            self.script(how)
        except StoreError:
            self.close()

    def script(self, statements: str) -> psycopg.Cursor[Any]:
        """Several statements without values, in one round trip."""
        try:
            return self.raw.execute(statements.encode(), prepare=False)
        except psycopg.Error as error:
            raise self.explained(error) from None

    def execute(self, statement: str, values: Sequence[object] = (), /) -> psycopg.Cursor[Any]:
        try:
            return self.raw.execute(_translated(statement), values)
        except psycopg.Error as error:
            raise self.explained(error) from None

    def explained(self, error: psycopg.Error) -> StoreError:
        if self.raw.pgconn.transaction_status in (TransactionStatus.ACTIVE, TransactionStatus.UNKNOWN):
            self.close()
            return StoreError(f"the connection to the database {self.url} is lost: {self._cause(error)}")
        if isinstance(error, psycopg.errors.ReadOnlySqlTransaction):
            # After a failover, a new connection may find the new primary.
            self.close()
        return StoreError(f"the database {self.url} refused: {self._cause(error)}")

    def _cause(self, error: Exception) -> str:
        """The first line. The others may quote what was to be stored."""
        return self.url.scrub(error).partition("\n")[0]
