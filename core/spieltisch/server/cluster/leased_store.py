"""The store as one table uses it: each write names the table's lease, and fails without it."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from spieltisch.store import LeaseLost, Store, StoreError, Transaction
from spieltisch.store.matches import Progress
from spieltisch.store.scopes import Scope

T = TypeVar("T")


def take_lease(tx: Transaction, table_id: str, server: str) -> int:
    """On a table that no other server holds."""
    if (number := tx.leases.take(table_id, server)) is None:
        raise StoreError("this server is out of touch with the others, and may take no table")
    return number


class LeasedStore(Store):
    def __init__(self, store: Store, table_id: str, server: str, on_lost: Callable[[str], None]) -> None:
        self.number: int | None = None
        """A new table has none, and takes it with its first write."""
        self.lost = False
        self._store = store
        self._table_id = table_id
        self._server = server
        self._on_lost = on_lost

    def read(self, job: Callable[[Transaction], T]) -> Awaitable[T]:
        return self._store.read(job)

    def write(self, job: Callable[[Transaction], T], scope: Scope | None = None) -> Awaitable[T]:
        return self._fenced(self._store.write, job, scope)

    def write_urgently(self, job: Callable[[Transaction], T], scope: Scope | None = None) -> Awaitable[T]:
        return self._fenced(self._store.write_urgently, job, scope)

    async def _fenced(
        self,
        write: Callable[[Callable[[Transaction], tuple[int, T]], Scope | None], Awaitable[tuple[int, T]]],
        job: Callable[[Transaction], T],
        scope: Scope | None,
    ) -> T:
        def fenced(tx: Transaction) -> tuple[int, T]:
            if self.number is None:
                return take_lease(tx, self._table_id, self._server), job(tx)
            if not tx.leases.is_held(self.number):
                raise LeaseLost
            return self.number, job(tx)

        try:
            # No scope covers the taking of a lease.
            self.number, result = await write(fenced, None if self.number is None else scope)
        except LeaseLost:
            self._lose()
            raise
        return result

    async def append(self, progress: Progress) -> None:
        progress.lease = self.number
        try:
            await self._store.append(progress)
        except LeaseLost:
            self._lose()
            raise

    def _lose(self) -> None:
        if not self.lost:
            self.lost = True
            self._on_lost(self._table_id)
