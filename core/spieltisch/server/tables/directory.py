"""Finds tables, loads them when somebody comes or their time runs out, and unloads and deletes them."""

from collections.abc import Callable

import trio

from spieltisch.api.errors import Refusal
from spieltisch.api.outcome import Outcome
from spieltisch.api.text import t
from spieltisch.protocol import requests
from spieltisch.protocol.replies import TableChanged, TableInfo
from spieltisch.referee.inputs import Input
from spieltisch.referee.referee import Transition
from spieltisch.server.accounts.people import Link, People, Person
from spieltisch.server.allowance import Quota
from spieltisch.server.routing import answers
from spieltisch.server.tables.invitations import Invitations
from spieltisch.server.tables.listing import Listing
from spieltisch.server.tables.matches import Matches
from spieltisch.server.tables.owner import Owner
from spieltisch.server.tables.table import Table
from spieltisch.store import Store, Transaction
from spieltisch.store.tables import TableRow

ROOM_PREFIX = f"{'room':-<64}"
"""With a room's key after it, the id of the table at which that room plays. Nobody can go to it."""


class Tables:
    def __init__(
        self,
        nursery: trio.Nursery,
        store: Store,
        played: Matches,
        people: People,
        invitations: Invitations,
        most_per_address: int,
    ) -> None:
        self.loaded: dict[str, Table] = {}
        self.on_room_change: Callable[[Table, Transition | None], None] | None = None
        """The `on_change` of each room's table."""
        self._nursery = nursery
        self._store = store
        self._matches = played
        self._people = people
        self._invitations = invitations
        self._listing = Listing(self.loaded)
        self._loading: dict[str, trio.Event] = {}
        self._quota = Quota(most_per_address)
        self._opened_from: dict[str, str] = {}
        """The address that each table counts against until it leaves the memory."""

    def at(self, person: Person) -> Table | None:
        return self.loaded.get(person.table_id or "")

    def of(self, person: Person, table_id: str | None = None) -> Table:
        """The person's table, which must be the one that is named."""
        table = self.at(person)
        if table is None or table_id not in (None, person.table_id):
            raise Refusal("no_table")
        return table

    async def get(self, table_id: str) -> Table:
        """The table that somebody names."""
        if table_id.startswith(ROOM_PREFIX) or (table := await self.load(table_id)) is None:
            raise Refusal("unknown_table")
        return table

    async def load(self, table_id: str) -> Table | None:
        while table_id in self._loading:
            await self._loading[table_id].wait()
        if table := self.loaded.get(table_id):
            table.used_at = trio.current_time()
            return table
        self._loading[table_id] = trio.Event()
        try:
            if row := await self._store.read(lambda tx: tx.tables.load(table_id)):
                table = self._new(row)
                await table.owner.run(table.resume)
                self._keep(table)
            return table
        finally:
            self._loading.pop(table_id).set()

    async def peek(self, table_id: str) -> Table:
        """A table to look at. If it is not in memory, its match is not read."""
        if table := self.loaded.get(table_id):
            return table
        if (row := await self._store.read(lambda tx: tx.tables.load(table_id))) is None:
            raise Refusal("unknown_table")
        table, match = self._new(row), row.match
        stands = await self._store.read(lambda tx: tx.matches.outcome_of(match) if match else None)
        if isinstance(stands, Outcome):
            table.dormant = stands
        elif stands == "discarded":
            table.row = row.without_match()
        return table

    @answers(requests.Peek, before_hello=True)
    async def show(self, link: Link, request: requests.Peek) -> TableInfo:
        return (await self.peek(request.table)).info(link.signed_in)

    @answers(requests.ListTables)
    async def listed(self, link: Link, _: requests.ListTables) -> object:
        return self._listing.seen_by(link.person)

    async def create(self, row: TableRow, address: str) -> Table:
        if not self._quota.take(address):
            raise Refusal("too_many_tables", t("error.address_tables"))
        table = self._new(row)
        try:
            await table.save(row)
        except Exception:
            self._quota.give_back(address)
            raise
        self._opened_from[row.id] = address
        return self._keep(table)

    async def for_room(self, row: TableRow) -> Table:
        """The room's table. A new one is stored with its first match."""
        return await self.load(row.id) or self.loaded.get(row.id) or self._keep(self._new(row))

    def _new(self, row: TableRow) -> Table:
        table = Table(row, Owner(self._nursery), self._store, self._matches)
        table.on_change = self.on_room_change if row.id.startswith(ROOM_PREFIX) else None
        return table

    def _keep(self, table: Table) -> Table:
        self.loaded[table.id] = table
        self._listing.add(table)
        return table

    async def dissolve(self, table: Table) -> None:
        """A job of the table's owner. A match that is under way ends as it stands."""
        if table.closed:
            return
        if table.phase == "playing":
            await table.running.submit(Input("abort"))
        await self._store.write(lambda tx: tx.tables.delete(table.id))
        winners = [chair.nick for chair in table.winners()] if len(table.row.players) > 1 else []
        table.notify("dissolved_won" if winners else "dissolved", nicks=winners)
        table.present.clear()
        for person in self._people.known.values():
            if person.table_id == table.id:
                send_off(table, person)
        self._unload(table)

    async def forget(self, person: int) -> None:
        """Take a person's nick off every table, in memory or not."""

        async def unname(table: Table) -> None:
            if not table.closed:
                await table.save(table.row.without(person))
                table.follow_row()

        def amend(tx: Transaction) -> None:
            for row in filter(None, map(tx.tables.load, named)):
                tx.tables.amend(row.without(person))

        named = await self._store.read(lambda tx: [row.id for row in tx.tables.every() if row.names(person)])
        await self._store.write(amend)
        for table_id in named:
            if (table_id in self.loaded or table_id in self._loading) and (
                table := await self.load(table_id)
            ):
                await table.owner.run(unname, table)

    # Tables that everyone has left.

    async def load_due(self, now: int) -> None:
        """Their runners then see to whatever has fallen due."""
        for table_id in await self._store.read(lambda tx: tx.tables.due(now)):
            if table_id not in self.loaded:
                await self.load(table_id)

    async def tidy(self, unload_after: float, expire_after: float) -> None:
        def is_idle(table: Table) -> bool:
            return not table.present and trio.current_time() - table.used_at > unload_after

        for table in self.loaded.values():
            # An organiser finds a table in the list only while it is loaded.
            if (
                table.row.organised
                and (host := self._people.known.get(table.row.host.person or 0))
                and host.links
            ):
                table.used_at = trio.current_time()
        idle = list(filter(is_idle, self.loaded.values()))
        for table in idle:
            if table.driver:
                await table.owner.run(table.driver.save)
            if is_idle(table) and table.owner.idle and not table.closed:
                self._unload(table)
        unused = await self._store.read(lambda tx: tx.tables.unused_for(expire_after))
        in_use = [table.id for table in idle] + [name for name in unused if name in self.loaded]
        if in_use:
            await self._store.write(lambda tx: tx.tables.touch(in_use))
        for name in set(unused) - set(in_use):
            if expired := await self.load(name):
                await expired.owner.run(self._expire, expired)

    async def _expire(self, table: Table) -> None:
        if table.phase == "set_aside":
            # It waits for its rules, however long they take.
            await table.save(table.row)
        elif not table.present:
            await self.dissolve(table)

    def _unload(self, table: Table) -> None:
        self._invitations.withdraw_all(table)
        del self.loaded[table.id]
        if table.id in self._opened_from:
            self._quota.give_back(self._opened_from.pop(table.id))
        table.close()

    def mute(self) -> None:
        """Everybody is about to go, so nobody need hear of each departure."""
        for table in self.loaded.values():
            table.present.clear()
            table.used_at = trio.current_time()

    async def suspend(self) -> None:
        """Stop every match, with all of it stored."""

        async def stop(table: Table) -> None:
            if table.driver:
                await table.driver.save()
            table.close()

        async with trio.open_nursery() as nursery:
            for table in self.loaded.values():
                nursery.start_soon(table.owner.run, stop, table)


def send_off(table: Table, person: Person) -> None:
    person.table_id = None
    table.depart(person, person.links)
    person.send(TableChanged())
