"""The end of a table, and of what it shows of somebody whose account has gone."""

from msgspec.structs import replace

from spieltisch.referee.inputs import Input
from spieltisch.server.accounts.channels import notice
from spieltisch.server.routing import table_work
from spieltisch.server.tables.directory import Tables
from spieltisch.server.tables.invitations import Invitations
from spieltisch.server.tables.table import Table
from spieltisch.store import Store, Transaction
from spieltisch.store.tables import Chair, TableRow


class Dissolving:
    def __init__(self, store: Store, tables: Tables, invitations: Invitations) -> None:
        self._store = store
        self._tables = tables
        self._invitations = invitations

    async def dissolve(self, table: Table) -> None:
        """A job of the table's owner. A match that is under way ends as it stands.

        For whoever has not seen how it ended, the table stays.
        """
        if table.closed:
            return
        if table.phase == "playing":
            await table.running.submit(Input("abort"))
        row = table.row
        if not (unaware := tuple(chair for chair in row.seats if chair.person in row.unseen)):
            await self._delete(table)
            return
        host, leaving = (
            Chair(unaware[0].nick, unaware[0].person),
            (row.members | set(table.present)) - set(row.unseen),
        )
        private = replace(row, organised=False, tournament=None, access="link", invited=(), rematch=())
        await table.save(
            replace(private, host=host, seats=unaware),
            lambda tx: tx.people.place(leaving.intersection(tx.people.at_table(row.id)), None),
        )
        await self._send_off(table, row, leaving)
        table.announce()

    async def _delete(self, table: Table) -> None:
        await table.store.write(lambda tx: tx.tables.delete(table.id))
        table.take_off_lists(table.row.members)
        self._tables.unload(table)
        await self._send_off(table, table.row, table.row.members | set(table.present))

    async def _send_off(self, table: Table, row: TableRow, people: set[int]) -> None:
        winners = [chair.nick for chair in table.winners()] if len(row.players) > 1 else []
        line = notice("dissolved_won" if winners else "dissolved", nicks=winners)
        for person in people.intersection(table.present):
            table.present[person].publish(line)
        table.send_off(*people)
        await self._invitations.lapsed(row)

    async def forget(self, person: int) -> None:
        """Take a person's nick off every table, in memory or not."""

        def amend(tx: Transaction) -> None:
            for row in filter(None, map(tx.tables.load, named)):
                tx.tables.amend(row.without(person))

        named = await self._store.read(lambda tx: [row.id for row in tx.tables.naming(person)])
        await self._store.write(amend)
        await self._tables.run_each(await self._tables.in_memory(named), self._unname, person)

    @table_work
    async def _unname(self, table: Table, person: int) -> None:
        if not table.closed:
            await table.save(table.row.without(person))
            table.follow_row()

    async def tidy(self, unload_after: float, expire_after: float) -> None:
        """Unload the tables that everyone has left, and delete those that were not used for long."""
        idle = await self._tables.unload_idle(unload_after)
        unused = await self._store.read(lambda tx: tx.tables.unused_for(expire_after))
        if in_use := idle + [name for name in unused if name in self._tables.loaded]:
            await self._store.write(lambda tx: tx.tables.touch(in_use))
        for name in set(unused) - set(in_use):
            if expired := await self._tables.load(name):
                await expired.owner.run(self._expire, expired)

    async def _expire(self, table: Table) -> None:
        if table.closed:
            return
        timed = table.phase == "playing" and table.running.runner.clock.turns and not table.row.waiting
        if timed or table.phase == "set_aside":
            # Its clock will end it, or it waits for its rules, however long they take.
            await table.save(table.row)
        elif not table.present:
            if table.phase == "playing":
                await table.running.submit(Input("abort"))
            await self._delete(table)
