"""Moves people between tables. A person is at one table at most."""

import secrets

from msgspec.structs import asdict

from spieltisch.api.errors import Refusal
from spieltisch.api.text import t
from spieltisch.protocol import requests
from spieltisch.protocol.lobby import Invited
from spieltisch.protocol.replies import TableChanged
from spieltisch.registry import Registry
from spieltisch.server.accounts import house_rules
from spieltisch.server.accounts.accounts import Accounts
from spieltisch.server.accounts.people import Link, People, Person
from spieltisch.server.routing import answers
from spieltisch.server.tables.directory import Tables, send_off
from spieltisch.server.tables.invitations import Invitations
from spieltisch.server.tables.seating import Seating
from spieltisch.server.tables.table import Table
from spieltisch.store import Store
from spieltisch.store.tables import Chair, TableRow

MOST_ORGANISED = 50

_ID_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


class Attendance:
    def __init__(
        self,
        store: Store,
        registry: Registry,
        accounts: Accounts,
        everyone: People,
        tables: Tables,
        seating: Seating,
        invitations: Invitations,
    ) -> None:
        self._store = store
        self._registry = registry
        self._accounts = accounts
        self._people = everyone
        self._tables = tables
        self._seating = seating
        self._invitations = invitations

    async def connect(self, link: Link) -> None:
        """Show a new connection the person's table and invitation."""
        person = link.person
        async with person.moving:
            if table := person.table_id and await self._tables.load(person.table_id):
                await table.owner.run(self._return, table, link)
            else:
                person.table_id = None
                person.send(TableChanged())
        person.send(Invited(await self._invitations.of(person.id)))

    async def _return(self, table: Table, link: Link) -> None:
        if link.person.table_id == table.id:
            await self._seating.rename(table, link.person.id, link.person.nick)
            table.arrive(link.person, [link])

    def disconnect(self, person: Person, link: Link) -> None:
        if table := self._tables.at(person):
            table.depart(person, [link])

    async def rename(self, person: Person, nick: str) -> None:
        if table := self._tables.at(person):
            await table.owner.run(self._seating.rename, table, person.id, nick)

    @answers(requests.Open)
    async def open(self, link: Link, wish: requests.Open) -> str:
        person, (game, chosen) = link.person, self._registry.choose(wish.game, wish.options)
        if game.room:
            raise Refusal("room_game")
        if wish.bank and wish.seconds:
            raise Refusal("two_clocks")
        if not wish.sit:
            await self._accounts.check_role(person, "organiser")
            own = (table for table in self._tables.loaded.values() if table.is_host(person.id))
            if sum(table.row.organised for table in own) >= MOST_ORGANISED:
                raise Refusal("too_many_tables", t("error.too_many_tables", count=MOST_ORGANISED))
        row = TableRow(
            "".join(secrets.choice(_ID_LETTERS) for _ in range(8)),
            game.id,
            asdict(chosen),
            Chair(person.nick, person.id),
            seconds=0 if wish.bank else game.move_seconds if wish.seconds is None else wish.seconds,
            bank=wish.bank,
            increment=wish.increment if wish.bank else 0,
            on_leave=wish.on_leave or ("forfeit" if wish.sit else "hold"),
            access=wish.access,
            organised=not wish.sit,
        )
        table = await self._tables.create(row, link.address)
        if wish.sit:
            await self.place(person, table, sit=True)
        return table.id

    @answers(requests.Sit)
    async def sit(self, link: Link, request: requests.Sit) -> None:
        person, table = link.person, await self._tables.get(request.table)
        if not table.is_seated(person.id) and person.id not in table.invited:
            if person.id in table.row.barred:
                raise Refusal("barred")
            if table.row.access == "invitation" and not table.is_host(person.id):
                raise Refusal("by_invitation")
        await self.place(person, table, sit=True)

    @answers(requests.Watch)
    async def watch(self, link: Link, request: requests.Watch) -> None:
        person, table = link.person, await self._tables.get(request.table)
        if not table.is_seated(person.id):
            if self._is_daily(table.row):
                raise Refusal("no_watching_daily")
            if person.id in table.row.barred and not table.is_host(person.id):
                raise Refusal("barred")
            if not (table.is_host(person.id) or (await self._store.read(house_rules.load)).spectators):
                raise Refusal("no_spectators")
        await self.place(person, table, sit=False)

    def _is_daily(self, row: TableRow) -> bool:
        if not self._registry.knows(row.game):
            return False
        game, options = self._registry.choose(row.game, row.options)
        return bool((want := game(options, game.seats[0]).wants()) and want.daily)

    async def place(self, person: Person, table: Table, *, sit: bool) -> None:
        """Bring the person to the table, from wherever they are."""
        async with person.moving:
            # Checked before the old seat is given up for nothing.
            if sit and not table.is_seated(person.id):
                self._seating.check_free_seat(table, person.id)
            await self._leave_for(person, table)
            await table.owner.run(self._seating.enter, table, person, sit)
            await self.decline(person)

    async def place_in_match(self, person: Person, table: Table) -> None:
        async with person.moving:
            await self._seating.vacant_seat(table, person)
            await self._leave_for(person, table)
            await table.owner.run(self._seating.take_over, table, person)
            await self.decline(person)

    async def _leave_for(self, person: Person, table: Table) -> None:
        if (old := self._tables.at(person)) and old is not table:
            await old.owner.run(self.take_off, old, person.id)

    async def decline(self, person: Person) -> Table | None:
        """End the person's invitation, if they have one, and return its table."""
        invitation = await self._invitations.of(person.id)
        if table := invitation and self._tables.loaded.get(invitation.table):
            self._invitations.withdraw(table, person.id)
        return table or None

    @answers(requests.Leave)
    async def leave(self, link: Link, request: requests.Leave) -> None:
        person = link.person
        async with person.moving:
            table = self._tables.of(person, request.table)
            await table.owner.run(self.take_off, table, person.id)

    async def take_off(self, table: Table, person: int, barred: bool = False) -> None:
        """A job of the table's owner. The person need not be connected, and may have gone meanwhile."""
        known = self._people.known.get(person)
        if table.closed or (known and known.table_id != table.id):
            return
        if table.phase == "set_aside" and not barred:
            # The seat is kept for the day on which the match can go on. The table's link leads back to it.
            await self._store.write(lambda tx: tx.people.place([person], None))
            ends = False
        else:
            ends = await self._seating.give_up(table, person, barred=barred)
        if known := self._people.known.get(person):
            send_off(table, known)
        if ends:
            await self._tables.dissolve(table)
