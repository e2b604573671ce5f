"""Invitations to a table. They are part of its row, and a seat is kept for each meanwhile."""

from msgspec.structs import replace

from spieltisch.api.errors import Refusal
from spieltisch.api.text import t
from spieltisch.protocol.lobby import Invitation, Invited
from spieltisch.server.accounts.people import People
from spieltisch.server.tables.table import Table
from spieltisch.server.tables.whereabouts import Whereabouts
from spieltisch.store import Store, Transaction
from spieltisch.store.calls import CallRow
from spieltisch.store.tables import Chair, TableRow

MOST_INVITATIONS = 50
MOST_FROM_ONE_HOST = 10


class Invitations:
    """`add` and `withdraw` are jobs of the table's owner."""

    def __init__(self, store: Store, people: People, whereabouts: Whereabouts) -> None:
        self._store = store
        self._people = people
        self._whereabouts = whereabouts

    async def of(self, person: int) -> Invited:
        rows = await self._store.read(lambda tx: _inviting(tx, person))
        found = tuple(Invitation(row.id, row.game, row.host.nick, row.slow) for row in rows)
        return Invited(found[-1] if found else None, found)

    async def add(self, table: Table, person: int, nick: str) -> None:
        row, unseen = table.row, not self._whereabouts.is_looking(person)

        def record(tx: Transaction) -> None:
            hosts = [other.host.person for other in _inviting(tx, person)]
            too_many = len(hosts) >= MOST_INVITATIONS or hosts.count(row.host.person) >= MOST_FROM_ONE_HOST
            if too_many or row.host.person in tx.people.ignored_by(person):
                raise Refusal("busy", t("error.busy", nick=nick))
            if unseen:
                tx.calls.put(CallRow(person, row.id, "invitation", row.game, (row.host.nick,)))

        await table.save(replace(row, invited=(*row.invited, Chair(nick, person))), record)
        await self._tell(person)
        table.announce()

    async def withdraw(self, table: Table, person: int, *, lapsed: bool = False) -> bool:
        """Whether there was one. With `lapsed`, the person has not answered it, and is told."""
        if not table.row.is_invited(person):
            return False
        await table.save(table.row.uninviting(person))
        await self.ended(table.row, [person], lapsed=lapsed)
        table.announce()
        return True

    async def lapsed(self, row: TableRow) -> None:
        """The table has begun its match or is gone, and this was its row before."""
        await self.ended(row, [chair.person for chair in row.invited if chair.person], lapsed=True)

    async def ended(self, row: TableRow, people: list[int], *, lapsed: bool = False) -> None:
        if people:
            await self._store.write(lambda tx: tx.calls.withdraw(row.id, people, ["invitation"]))
        for person in people:
            await self._tell(person)
            if lapsed:
                self._people.channel(person).notify("uninvited", nick=row.host.nick)

    async def _tell(self, person: int) -> None:
        self._people.channel(person).send(await self.of(person))


def _inviting(tx: Transaction, person: int) -> list[TableRow]:
    return [row for row in tx.tables.of_person(person) if row.is_invited(person)]
