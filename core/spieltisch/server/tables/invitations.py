"""Invitations to a table. A person has one at most, and a seat is kept for them meanwhile."""

import msgspec

from spieltisch.bus import Bus
from spieltisch.protocol.lobby import Invitation, Invited
from spieltisch.server.accounts.people import People
from spieltisch.server.tables.table import Table

_INVITATIONS = "invitations"


class Invitations:
    def __init__(self, bus: Bus, people: People) -> None:
        self._bus = bus
        self._people = people

    async def of(self, person: int) -> Invitation | None:
        found = await self._bus.get(_INVITATIONS, str(person))
        return None if found is None else msgspec.json.decode(found, type=Invitation)

    def add(self, table: Table, person: int, nick: str) -> None:
        invitation = Invitation(table.id, table.row.game, table.row.host.nick)
        table.invited[person] = nick
        self._bus.put(_INVITATIONS, str(person), msgspec.json.encode(invitation).decode())
        self._people.channel(person).send(Invited(invitation))
        table.announce()

    def withdraw(self, table: Table, person: int, *, lapsed: bool = False) -> None:
        """With `lapsed`, the person has not answered it, and is told."""
        if table.invited.pop(person, None) is not None:
            self._bus.remove(_INVITATIONS, str(person))
            self._people.channel(person).send(Invited())
            if lapsed:
                self._people.channel(person).notify("uninvited", nick=table.row.host.nick)
            table.announce()

    def withdraw_all(self, table: Table, *, lapsed: bool = False) -> None:
        for person in list(table.invited):
            self.withdraw(table, person, lapsed=lapsed)
