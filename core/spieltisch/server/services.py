"""The parts of a running server, as a connection and its commands reach them."""

from dataclasses import dataclass

import trio

from spieltisch.api.errors import Refusal
from spieltisch.protocol.lobby import Role
from spieltisch.server import seating
from spieltisch.server.accounts import Accounts
from spieltisch.server.allowance import Allowance
from spieltisch.server.archive import Archive
from spieltisch.server.metrics import Metrics
from spieltisch.server.people import People, Person
from spieltisch.server.rooms import Rooms
from spieltisch.server.settings import Limits, Settings
from spieltisch.server.sittings import House
from spieltisch.server.tables import Tables
from spieltisch.store.people import FORGOTTEN

ROLES: tuple[Role, ...] = ("player", "organiser", "operator")


@dataclass
class Services:
    house: House
    metrics: Metrics
    limits: Limits

    def __post_init__(self) -> None:
        self.people = People()
        self.accounts = Accounts(self.house.store, self.people, self.limits.guests_per_address)
        self.tables = Tables(self.house, self.people, self.limits.tables_per_address)
        self.rooms = Rooms(self.house)
        self.archive = Archive(self.house.store, self.house.registry)
        self.chatter = Allowance(20, 1)

    async def has_role(self, person: Person, role: Role) -> bool:
        return ROLES.index((await self.accounts.row(person)).role) >= ROLES.index(role)

    async def check_role(self, person: Person, role: Role) -> None:
        if role != "player" and not await self.has_role(person, role):
            raise Refusal(f"not_{role}")

    async def rename(self, person: Person, nick: str) -> None:
        await self.accounts.rename(person, nick)
        if table := self.tables.at(person):
            await seating.rename(table, person.id, person.nick)
        if room := self.rooms.at(person):
            room.announce()

    async def delete_account(self, person: Person) -> None:
        if table := self.tables.at(person):
            await seating.rename(table, person.id, FORGOTTEN)
            await self.tables.leave(person)
        self.tables.uninvite(person)
        self.rooms.part(person)
        for room in list(self.rooms.open.values()):
            await room.play.forget(person.id)
        await self.tables.forget(person.id)
        await self.accounts.delete(person)
        for other in self.people.known.values():
            other.ignored.pop(person.id, None)

    def hush(self) -> None:
        """Everybody is about to go, so nobody need hear of each departure."""
        for room in self.rooms.open.values():
            room.members.clear()
        for table in self.tables.loaded.values():
            table.present.clear()
            table.used_at = trio.current_time()

    async def suspend(self) -> None:
        """Stop every match, with all of it stored."""
        for room in self.rooms.open.values():
            room.play.close()
        async with trio.open_nursery() as nursery:
            for table in self.tables.loaded.values():
                if table.host and table.phase == "playing":
                    nursery.start_soon(table.host.suspend)

    async def tidy(self, settings: Settings) -> None:
        self.accounts.tidy()
        self.chatter.tidy()
        self.rooms.tidy(settings.unload_after)
        self.people.forget_absent(settings.unload_after)
        await self.tables.tidy(settings.unload_after, settings.expire_after)
