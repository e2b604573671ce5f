"""Finds tables, loads them when somebody comes, and moves people between them."""

import secrets
from collections.abc import Mapping

import trio
from msgspec.structs import asdict

from spieltisch.api.errors import Refusal
from spieltisch.api.options import OptionValue
from spieltisch.protocol.replies import TableChanged
from spieltisch.server.people import Link, Person
from spieltisch.server.table import House, Table
from spieltisch.store import tables as stored
from spieltisch.store.tables import Plan

_ID_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


class Tables:
    def __init__(self, house: House) -> None:
        self._house = house
        self.loaded: dict[str, Table] = {}
        self._loading = trio.Lock()

    async def get(self, table_id: str) -> Table:
        if table_id not in self.loaded:
            async with self._loading:
                if table_id not in self.loaded:
                    plan = await self._house.store.read(lambda db: stored.load(db, table_id))
                    if plan is None:
                        raise Refusal("unknown_table")
                    table = Table(plan, self._house)
                    await table.resume()
                    self.loaded[table_id] = table
        table = self.loaded[table_id]
        table.empty_since = trio.current_time()
        return table

    def of(self, person: Person, table_id: str | None = None) -> Table:
        """The person's table, which must be the one that is named."""
        table = self.loaded.get(person.table_id or "")
        if table is None or table_id not in (None, person.table_id):
            raise Refusal("no_table")
        return table

    async def connect(self, person: Person, link: Link) -> None:
        """Show a new connection the person's table."""
        async with person.moving:
            try:
                table = await self.get(person.table_id) if person.table_id else None
            except Refusal:
                table = person.table_id = None
            if table is None:
                person.send(TableChanged())
            else:
                await table.rename(person)
                table.arrive(person, [link])

    def disconnect(self, person: Person, link: Link) -> None:
        if table := self.loaded.get(person.table_id or ""):
            table.depart(person, [link])

    async def open(self, person: Person, name: str, options: Mapping[str, OptionValue]) -> Table:
        game, chosen = self._house.registry.choose(name, options)
        table_id = "".join(secrets.choice(_ID_LETTERS) for _ in range(8))
        table = self.loaded[table_id] = Table(Plan(table_id, game.id, asdict(chosen), None), self._house)
        await self.go(person, table, sit=True)
        return table

    async def go(self, person: Person, table: Table, *, sit: bool) -> None:
        async with person.moving:
            if sit and not table.is_seated(person.id):
                # Before the old seat is given up for nothing.
                table.check_room()
            if person.table_id and person.table_id != table.plan.id:
                await self._leave(person)
            await table.enter(person, sit=sit)

    async def leave(self, person: Person, table_id: str | None = None) -> None:
        async with person.moving:
            self.of(person, table_id)
            await self._leave(person)

    async def _leave(self, person: Person) -> None:
        await self.of(person).leave(person)
        person.send(TableChanged())

    def unload_idle(self, seconds: float) -> None:
        for table_id, table in list(self.loaded.items()):
            if not table.present and trio.current_time() - table.empty_since > seconds:
                del self.loaded[table_id]
                table.close()
