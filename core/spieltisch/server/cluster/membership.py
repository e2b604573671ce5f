"""This server as one of several: it tells the store that it is alive, and learns who else is."""

import logging
import math
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import trio

from spieltisch.bus import Bus
from spieltisch.protocol.answers import English
from spieltisch.server.chores import Chore
from spieltisch.server.cluster.procedures import procedures_of
from spieltisch.server.cluster.remote import Offering
from spieltisch.server.cluster.remotes import Remotes
from spieltisch.server.cluster.routed_tables import RoutedTables
from spieltisch.server.cluster.uptime import SharedUptime
from spieltisch.server.membership import Membership
from spieltisch.server.tables.looking import Looking, Which
from spieltisch.store import Store, StoreError, Transaction
from spieltisch.store.scopes import HEARTBEATS
from spieltisch.table.commands import GiveBack

log = logging.getLogger(__name__)

BEAT_SECONDS = 0.5
ADOPTING_SECONDS = 1
LEASE_MS = 5000
"""A server's leases lapse when the uptime has run on for so long without a beat of its own."""
DEAF_SECONDS = 5
"""A server that has lacked the bus for so long, while another has it, gives its tables up."""


class JoinedMembership(Membership):
    tables: RoutedTables
    uptime: SharedUptime

    def __init__(self, nursery: trio.Nursery, store: Store, bus: Bus, started: int) -> None:
        super().__init__(store, SharedUptime(store, started))
        self._on_cut_off: Callable[[bool], None] = lambda _: None
        self._nursery = nursery
        self._bus = bus
        self._remotes = Remotes(nursery, bus)
        self._beats = Chore(
            BEAT_SECONDS, self._beat_in_turn, "the clocks stand still until the database answers"
        )
        self._beating = trio.Lock()
        self._deaf_since = math.inf
        self._gave_up = False
        self._running = trio.CancelScope()

    def make_tables(self, *arguments: Any) -> RoutedTables:
        self.tables = RoutedTables(self._bus.name, self._remotes, *arguments)
        return self.tables

    def offer(self, looking: Looking, english: English, *parts: object) -> None:
        tables, remotes = self.tables, self._remotes
        tables.procedures = procedures_of(tables, looking, *parts)
        by_name = {procedure.name: procedure for procedure in tables.procedures.values()}
        remotes.offering = Offering(by_name, tables.perform, english)
        remotes.on_loss, remotes.on_delay = tables.absences.cut_off, tables.absences.give_back
        remotes.on_farewell = self._beats.hurry
        remotes.on_lapsed = lambda: self._on_cut_off(True)

        async def fetch_from(server: str, person: int, table_id: str, which: Which) -> None:
            if remote := remotes.reach(server):
                await remote.request("plain", tables.procedures[looking.fetch], [], (person, table_id, which))

        looking.fetch_from = fetch_from

    async def _run(self, task_status: trio.TaskStatus[None]) -> None:
        try:
            async with trio.open_nursery() as nursery:
                self._running = nursery.cancel_scope
                nursery.start_soon(self._remotes.pipes.run)
                nursery.start_soon(self.tables.absences.run)
                nursery.start_soon(self._beats.run)
                task_status.started()
                while True:
                    await trio.sleep(ADOPTING_SECONDS)
                    with suppress(StoreError):
                        await self.tables.adopt()
        finally:
            self.tables.stop_taking()

    async def join(self, on_cut_off: Callable[[bool], None]) -> None:
        self._on_cut_off = on_cut_off
        await self._bus.catch_up()
        await self._store.write(lambda tx: tx.leases.forget_servers())
        await self._beat()
        await self._nursery.start(self._run)

    async def leave(self) -> None:
        """The others take its tables at once."""
        async with self._beating:
            await self.tables.suspend()
            try:
                await self._write_beat(0)
            finally:
                self._remotes.say_farewell()
                self._running.cancel()

    async def _beat_in_turn(self) -> None:
        async with self._beating:
            await self._beat()

    async def _beat(self) -> None:
        asked_at, tables = trio.current_time(), self.tables
        deaf = not self._bus.complete and asked_at - self._deaf_since >= DEAF_SECONDS
        if deaf and not self._gave_up:
            log.warning("this server cannot reach the bus, and leaves its tables to those that can")
            self._gave_up = True
            self._on_cut_off(True)
            await tables.suspend()
        stored, alive = await self._write_beat(0 if deaf else LEASE_MS)
        if stored >= self.uptime.confirmed + LEASE_MS:
            await tables.check_leases()
        if missed := self.uptime.confirm(stored, asked_at):
            for table in tables.loaded.values():
                if table.driver:
                    table.driver.tell(GiveBack(missed))
        outdone = not self._bus.complete and any(alive.values())
        self._deaf_since = min(self._deaf_since, asked_at) if outdone else math.inf
        if not deaf:
            self._gave_up, tables.taking = False, True
            self._on_cut_off(False)
        if self._remotes.note_alive(alive):
            tables.forget_servers()

    async def _write_beat(self, lasting: int) -> tuple[int, dict[str, bool]]:
        offered, on_bus = self.uptime.offer(), self._bus.complete

        def write(tx: Transaction) -> tuple[int, dict[str, bool]]:
            tx.matches.set_uptime(offered)
            tx.leases.beat(self._bus.name, lasting, on_bus=on_bus)
            return tx.matches.uptime(), tx.leases.servers()

        return await self._store.write_urgently(write, HEARTBEATS)
