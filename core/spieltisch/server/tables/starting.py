"""How the next match begins: by its host, once the table is full, or as a rematch."""

import secrets
from collections.abc import Sequence

from msgspec.structs import replace

from spieltisch.api.errors import Refusal
from spieltisch.protocol import requests
from spieltisch.server.accounts.channels import Somebody
from spieltisch.server.accounts.people import Link
from spieltisch.server.routing import answers, table_work
from spieltisch.server.tables.directory import Tables
from spieltisch.server.tables.invitations import Invitations
from spieltisch.server.tables.seating import Seating
from spieltisch.server.tables.table import Table
from spieltisch.store.tables import Chair


class Starting:
    def __init__(self, tables: Tables, seating: Seating, invitations: Invitations) -> None:
        self._tables = tables
        self._seating = seating
        self._invitations = invitations

    @answers(requests.Start)
    async def start(self, link: Link, request: requests.Start) -> None:
        await self._tables.run(request.table, self._start_by, link.person)

    @table_work
    async def _start_by(self, table: Table, host: Somebody) -> None:
        table.check_host(host)
        await self._start(table, table.row.seats)

    @table_work
    async def start_if_full(self, table: Table) -> None:
        """A job of the table's owner."""
        if table.row.start_when_full and not table.row.matches and self._seating.is_full(table):
            await self._start(table, table.row.seats)

    @answers(requests.Rematch)
    async def rematch(self, link: Link, request: requests.Rematch) -> None:
        await self._tables.run(request.table, self._rematch, link.person, request.withdraw)

    @table_work
    async def _rematch(self, table: Table, person: Somebody, withdraw: bool) -> None:
        row = table.row
        if not table.is_seated(person.id):
            raise Refusal("not_seated")
        if table.phase == "playing":
            return
        table.check_not_playing()
        if not row.matches or row.organised:
            raise Refusal("no_rematch")
        asked = set(row.rematch) - {person.id} if withdraw else {*row.rematch, person.id}
        if asked >= {chair.person for chair in row.seats if chair.person}:
            await self._start(table, (*row.seats[1:], *row.seats[:1]))
        elif asked != set(row.rematch):
            await table.save(replace(row, rematch=tuple(sorted(asked))))
            if not withdraw:
                table.notify("rematch", nick=person.nick)
            table.announce()

    async def _start(self, table: Table, seats: Sequence[Chair]) -> None:
        row = table.row
        await table.start(by_lot(seats) if row.lots and not row.matches else seats)
        await self._invitations.lapsed(row)


def by_lot(seats: Sequence[Chair]) -> tuple[Chair, ...]:
    return tuple(secrets.SystemRandom().sample(seats, len(seats)))
