"""Finds tables, loads them when somebody comes or their time runs out, and unloads them.

All work at a table is handed over with `run`, `call` or `ask`, as the table may be another server's.
"""

from collections.abc import Awaitable, Callable, Collection, Iterable
from functools import partial
from typing import Literal, NamedTuple, TypeVar, TypeVarTuple

import msgspec
import trio

from spieltisch.api.errors import Refusal
from spieltisch.api.outcome import Outcome
from spieltisch.api.text import t
from spieltisch.protocol import requests
from spieltisch.protocol.replies import TableInfo
from spieltisch.referee.referee import Transition
from spieltisch.server.accounts.channels import Somebody
from spieltisch.server.accounts.people import Link, People
from spieltisch.server.allowance import Quota
from spieltisch.server.routing import answers, table_work
from spieltisch.server.tables.matches import Matches
from spieltisch.server.tables.overview import Turns
from spieltisch.server.tables.owner import Owner
from spieltisch.server.tables.table import Table
from spieltisch.server.tables.whereabouts import Whereabouts
from spieltisch.store import Store, Transaction
from spieltisch.store.tables import TableRow
from spieltisch.table.clock import Clock

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

SLOW_UNLOAD_SECONDS = 30


_Stands = Outcome | Literal["unfinished", "discarded"] | None


class _Stored(NamedTuple):
    row: TableRow
    stands: _Stands = None
    turns: Turns | None = None


def _read(tx: Transaction, row: TableRow) -> _Stored:
    if row.match is None:
        return _Stored(row)
    stands = tx.matches.outcome_of(row.match)
    if stands == "unfinished" and (stored := tx.matches.turns_of(row.match)):
        return _Stored(row, stands, Turns(stored[0], msgspec.msgpack.decode(stored[1], type=Clock)))
    return _Stored(row, stands)


class Tables:
    def __init__(
        self,
        nursery: trio.Nursery,
        store: Store,
        played: Matches,
        people: People,
        whereabouts: Whereabouts,
        by_address: Quota,
    ) -> None:
        self.loaded: dict[str, Table] = {}
        self.on_room_change: Callable[[Table, Transition | None], None] | None = None
        """The `on_change` of each room's table."""
        self.on_room_table: Callable[[Table], None] | None = None
        """Is called when the table of a room is loaded, changed or unloaded."""
        self.on_list_change: Callable[[], None] | None = None
        """Is called when the public list of tables may have changed."""
        self._nursery = nursery
        self._store = store
        self._matches = played
        self._people = people
        self._whereabouts = whereabouts
        self._loading: dict[str, trio.Event] = {}
        self._quota = by_address
        self._opened_from: dict[str, str] = {}
        """The address that each table counts against until it leaves the memory."""

    async def call(
        self, table_id: str, work: Callable[[Table, *Arguments], Awaitable[T]], *arguments: *Arguments
    ) -> T:
        """Beside the jobs of the table's owner, so it must change neither row nor match by itself."""
        assert hasattr(work, "is_table_work")
        if (table := await self.load(table_id)) is None:
            raise Refusal("unknown_table")
        return await work(table, *arguments)

    async def run(
        self, table_id: str, job: Callable[[Table, *Arguments], Awaitable[T]], *arguments: *Arguments
    ) -> T:
        """As a job of the table's owner."""
        assert hasattr(job, "is_table_work")
        if (table := await self.load(table_id)) is None:
            raise Refusal("unknown_table")
        return await table.owner.run(job, table, *arguments)

    async def run_each(
        self,
        table_ids: Iterable[str],
        job: Callable[[Table, *Arguments], Awaitable[T]],
        *arguments: *Arguments,
    ) -> list[T]:
        """At those of the tables that are still there."""
        results = []
        for table_id in table_ids:
            try:
                results.append(await self.run(table_id, job, *arguments))
            except Refusal as refusal:
                if refusal.code != "unknown_table":
                    raise
        return results

    async def ask(
        self, table_ids: Collection[str], question: Callable[[Table, *Arguments], T], *arguments: *Arguments
    ) -> dict[str, T]:
        """The answers of those that are in memory and within reach. It loads none."""
        assert hasattr(question, "is_table_work")
        return {name: question(self.loaded[name], *arguments) for name in table_ids if name in self.loaded}

    async def ask_peeked(
        self, tables: Collection[Table], question: Callable[[Table, *Arguments], T], *arguments: *Arguments
    ) -> list[T]:
        """Of tables as `peek` gives them. Those that are not in memory answer by what is stored."""
        told = await self.ask([table.id for table in tables], question, *arguments)
        return [told[table.id] if table.id in told else question(table, *arguments) for table in tables]

    async def in_memory(self, table_ids: Collection[str]) -> list[str]:
        return [name for name in table_ids if name in self.loaded or name in self._loading]

    async def load(self, table_id: str) -> Table | None:
        """None if there is no such table, or another server has it."""
        while table_id in self._loading:
            await self._loading[table_id].wait()
        if table := self.loaded.get(table_id):
            table.used_at = trio.current_time()
            return table
        self._loading[table_id] = trio.Event()
        try:
            if table := await self._fetch(table_id):
                await table.owner.run(table.resume)
                self._keep(table)
            return table
        finally:
            self._loading.pop(table_id).set()

    async def _fetch(self, table_id: str) -> Table | None:
        row = await self._store.read(lambda tx: tx.tables.load(table_id))
        return self._new(row) if row else None

    async def peek(self, table_id: str) -> Table:
        """A table to look at. If it is not in this server's memory, its match is not read."""
        if table := self.loaded.get(table_id):
            return table

        def read(tx: Transaction) -> _Stored:
            if (row := tx.tables.load(table_id)) is None:
                raise Refusal("unknown_table")
            return _read(tx, row)

        return self.sketch(*await self._store.read(read))

    async def of_person(self, person: int) -> list[Table]:
        """As `peek` gives them: those that the person hosts, sits at or is invited to."""
        found = await self._store.read(lambda tx: [_read(tx, row) for row in tx.tables.of_person(person)])
        for row, stands, turns in found:
            if stands == "unfinished" and turns is None:
                # Only its rules know who is on turn. Loading it stores that.
                await self.load(row.id)
        return [self.sketch(*stored) for stored in found]

    def sketch(self, row: TableRow, stands: _Stands = None, turns: Turns | None = None) -> Table:
        """The table in memory, or else one to look at that is not kept."""
        if table := self.loaded.get(row.id):
            return table
        table = self._new(row.without_match() if stands == "discarded" else row)
        table.stored_turns = turns
        if isinstance(stands, Outcome):
            table.dormant = stands
        elif stands and not self._matches.has_rules(row):
            table.dormant = "set_aside"
        return table

    @answers(requests.Peek, before_hello=True)
    async def show(self, link: Link, request: requests.Peek) -> TableInfo:
        return (await self.ask_peeked([await self.peek(request.table)], self.info, link.signed_in))[0]

    @table_work
    def info(self, table: Table, viewer: Somebody | None) -> TableInfo:
        return table.info(viewer)

    async def create(self, row: TableRow, address: str) -> Table:
        if not await self._quota.claim(address):
            raise Refusal("too_many_tables", t("error.address_tables"))
        table = self._new(row)
        try:
            await table.save(row, lambda tx: tx.people.place(row.members, row.id))
        except Exception:
            self._quota.give_back(address)
            raise
        self._opened_from[row.id] = address
        return self._keep(table)

    async def create_begun(self, row: TableRow, also: Callable[[Transaction], None]) -> Table:
        """A new table with its first match, stored in one transaction with `also`."""
        table = self._keep(self._new(row))
        try:
            await table.owner.run(table.begin, row, also)
        except BaseException:
            self.unload(table)
            raise
        return table

    def _new(self, row: TableRow) -> Table:
        table = Table(
            row, Owner(self._nursery), self._store_for(row.id), self._matches, self._people, self._whereabouts
        )
        table.on_change = self.on_room_change if row.in_room else None
        return table

    def _store_for(self, table_id: str) -> Store:
        return self._store

    def _keep(self, table: Table) -> Table:
        self.loaded[table.id] = table
        table.on_announce = partial(self._changed, table)
        if table.row.in_room:
            self._changed(table)
        return table

    def _changed(self, table: Table) -> None:
        if self.on_room_table and table.row.in_room:
            self.on_room_table(table)
        if self.on_list_change and table.row.access == "open":
            self.on_list_change()

    # Tables that everyone has left.

    async def load_due(self, now: int) -> None:
        """Their runners then see to whatever has fallen due."""
        for table_id in await self._store.read(lambda tx: tx.tables.due(now)):
            if table_id not in self.loaded:
                await self.load(table_id)

    async def unload_idle(self, unload_after: float) -> list[str]:
        """It gives those that were idle."""

        def is_idle(table: Table) -> bool:
            soon = table.row.slow and not table.bot_on_turn
            wait = min(unload_after, SLOW_UNLOAD_SECONDS) if soon else unload_after
            return not table.present and trio.current_time() - table.used_at > wait

        idle = list(filter(is_idle, self.loaded.values()))
        for table in idle:
            if table.driver:
                await table.owner.run(table.driver.save)
            if is_idle(table) and table.owner.idle and not table.closed:
                self.unload(table)
        return [table.id for table in idle]

    def unload(self, table: Table) -> None:
        if self.loaded.get(table.id) is table:
            del self.loaded[table.id]
            table.close()
            self._changed(table)
            if table.id in self._opened_from:
                self._quota.give_back(self._opened_from.pop(table.id))

    def mute(self) -> None:
        """Everybody is about to go, so nobody need hear of each departure."""
        for table in self.loaded.values():
            table.muted = True

    async def suspend(self) -> None:
        """Stop every match, with all of it stored."""

        async def stop(table: Table) -> None:
            if table.driver:
                await table.driver.save()
            self._stop(table)

        async with trio.open_nursery() as nursery:
            for table in self.loaded.values():
                nursery.start_soon(table.owner.run, stop, table)

    def _stop(self, table: Table) -> None:
        table.close()
