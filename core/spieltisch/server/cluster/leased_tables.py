"""The tables that this server has leases on: taking them, and giving them up."""

import logging
import random
from collections.abc import Collection
from typing import Any, cast

import msgspec
import trio

from spieltisch.server.cluster.absences import Absences
from spieltisch.server.cluster.leased_store import LeasedStore, take_lease
from spieltisch.server.cluster.remotes import Remotes
from spieltisch.server.tables.directory import Tables
from spieltisch.server.tables.table import Table
from spieltisch.store import Store, StoreError, Transaction
from spieltisch.store.leases import Lease
from spieltisch.store.tables import TableRow
from spieltisch.table.clock import Clock

log = logging.getLogger(__name__)

ADOPTED_AT_ONCE = 50
REMEMBERED_SECONDS = 600
"""Which server has a table."""


class LeasedTables(Tables):
    def __init__(self, server: str, remotes: Remotes, *arguments: Any) -> None:
        """The `arguments` are those of `Tables`."""
        super().__init__(*arguments)
        self.absences = Absences(self.loaded, remotes)
        self.taking = True
        """False while this server has given its tables up."""
        self._server = server
        self._remotes = remotes
        self._elsewhere: dict[str, str] = {}
        """The servers of tables, as far as they were last seen."""
        self._forgotten_at = trio.current_time()
        self._spent: list[int] = []
        """The leases of tables that were unloaded."""
        self._unattended: set[str] = set()
        """Tables that may be leased to this server with their clocks stopped, and are not in its memory."""

    async def in_memory(self, table_ids: Collection[str]) -> list[str]:
        return [*await self._leases_of_others(table_ids), *await super().in_memory(table_ids)]

    async def _leases_of_others(self, table_ids: Collection[str]) -> dict[str, Lease]:
        if not (missing := [name for name in table_ids if name not in self.loaded]):
            return {}
        leases = await self._store.read(lambda tx: tx.leases.of_tables(missing))
        return {name: lease for name, lease in leases.items() if self._is_anothers(lease)}

    def _is_anothers(self, lease: Lease) -> bool:
        return lease.lapsed_at is None and lease.server != self._server

    def forget_servers(self) -> None:
        self._elsewhere.clear()
        self._forgotten_at = trio.current_time()

    # Taking tables.

    def _store_for(self, table_id: str) -> Store:
        return LeasedStore(self._store, table_id, self._server, self._evict)

    async def _fetch(self, table_id: str) -> Table | None:
        def look(tx: Transaction) -> tuple[Lease | None, TableRow | None]:
            lease = tx.leases.of_tables([table_id]).get(table_id)
            return lease, None if lease and self._is_anothers(lease) else tx.tables.load(table_id)

        def take(tx: Transaction) -> tuple[Lease | None, TableRow | None, int | None]:
            former, row = look(tx)
            if row is None:
                if former and not self._is_anothers(former):
                    tx.leases.release([former.number])
                return former, None, None
            number = take_lease(tx, table_id, self._server)
            if former and former.lapsed_at is not None and row.match is not None:
                _stop_clock(tx, row.match, former.lapsed_at)
            return former, row, number

        if not self.taking:
            return None
        (former, row), number = await self._store.read(look), None
        if row or (former and not self._is_anothers(former)):
            self._unattended.add(table_id)
            former, row, number = await self._store.write(take)
        self._elsewhere.pop(table_id, None)
        if row is None:
            self._unattended.discard(table_id)
            if former and self._is_anothers(former):
                self._elsewhere[table_id] = former.server
            return None
        if former and former.lapsed_at is not None:
            self.absences.expect(table_id, (chair.person for chair in row.players if chair.person))
        table = self._new(row)
        lease_of(table).number = number
        return table

    def _keep(self, table: Table) -> Table:
        super()._keep(table)
        self._unattended.discard(table.id)
        self.absences.changed(table)
        if lease_of(table).lost or not self.taking:
            self._evict(table.id)
        return table

    def _changed(self, table: Table) -> None:
        super()._changed(table)
        self.absences.changed(table)

    async def adopt(self) -> None:
        """Load the tables of the servers that have gone, for which nobody has asked yet."""

        async def load(table_id: str) -> None:
            try:
                await self.load(table_id)
            except StoreError as error:
                log.warning("a table could not be taken over: %s", error)
            except Exception:
                log.exception("a table could not be taken over")
                self._unattended.discard(table_id)

        while self.taking:
            lapsed = await self._store.read(lambda tx: tx.leases.lapsed(20 * ADOPTED_AT_ONCE))
            # At random, as the other servers are at it too.
            wanted = list(self._unattended.union(lapsed))
            chosen = random.sample(wanted, min(len(wanted), ADOPTED_AT_ONCE))
            async with trio.open_nursery() as nursery:
                for table_id in chosen:
                    nursery.start_soon(load, table_id)
            if len(chosen) == len(wanted) or self._unattended.intersection(chosen):
                return

    # Giving them up.

    def unload(self, table: Table) -> None:
        lease = lease_of(table)
        if lease.number is not None and not (lease.lost or table.closed):
            self._spent.append(lease.number)
        super().unload(table)

    async def unload_idle(self, unload_after: float) -> list[str]:
        idle = await super().unload_idle(unload_after)
        if trio.current_time() - self._forgotten_at > REMEMBERED_SECONDS:
            self.forget_servers()
        if spent := list(self._spent):
            await self._store.write(lambda tx: tx.leases.release(spent))
            del self._spent[: len(spent)]
        return idle

    def _evict(self, table_id: str) -> None:
        """Its visits find it again by themselves."""
        if table := self.loaded.get(table_id):
            lease_of(table).lost = True
            self._unattended.add(table_id)
            self.unload(table)
            for visit in list(table.present.visits()):
                visit.interrupt()

    async def check_leases(self) -> None:
        """After this server was taken for dead."""
        for loading in list(self._loading.values()):
            await loading.wait()
        numbers = {table: number for table in self.loaded.values() if (number := lease_of(table).number)}
        held = await self._store.read(lambda tx: tx.leases.held_by(self._server))
        for table, number in numbers.items():
            if number not in held and not table.closed:
                self._evict(table.id)

    def stop_taking(self) -> None:
        self.taking = False
        self._remotes.tell_change()

    async def suspend(self) -> None:
        self.stop_taking()
        await super().suspend()

    def _stop(self, table: Table) -> None:
        self._evict(table.id)


def lease_of(table: Table) -> LeasedStore:
    return cast(LeasedStore, table.store)


def _stop_clock(tx: Transaction, match: int, at: int) -> None:
    """As of its last server's last sign of life. It runs on when the table is loaded."""
    if turns := tx.matches.turns_of(match):
        clock = msgspec.msgpack.decode(turns[1], type=Clock)
        tx.matches.stop_clock(match, msgspec.msgpack.encode(clock.pause(at)))
