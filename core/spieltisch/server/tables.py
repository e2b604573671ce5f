"""Finds tables, loads them when somebody comes, and moves people between them."""

import secrets

import trio
from msgspec.structs import asdict

from spieltisch.api.errors import Refusal
from spieltisch.api.text import t
from spieltisch.protocol.lobby import Invitation, Invited
from spieltisch.protocol.replies import TableChanged
from spieltisch.protocol.requests import Open
from spieltisch.referee.inputs import Input
from spieltisch.server import seating
from spieltisch.server.listing import Listing
from spieltisch.server.net.visitors import Quota
from spieltisch.server.people import Link, People, Person, notify
from spieltisch.server.sittings import House
from spieltisch.server.table import Table
from spieltisch.store import house_rules, people
from spieltisch.store import tables as stored
from spieltisch.store.tables import Chair, Plan

MOST_ORGANISED = 50

_ID_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


class Tables:
    def __init__(self, house: House, everyone: People, most_per_address: int) -> None:
        self._house = house
        self._people = everyone
        self.loaded: dict[str, Table] = {}
        self.listing = Listing(self.loaded)
        self.invitations: dict[int, Table] = {}
        self._loading = trio.Lock()
        self._quota = Quota(most_per_address)
        self._opened_from: dict[str, str] = {}
        """The address that each table counts against until it leaves the memory."""
        self._began: dict[str, float] = {}
        """When each unloaded solo match began. Its time runs on, or one could solve it while away."""

    async def get(self, table_id: str) -> Table:
        if table_id not in self.loaded:
            async with self._loading:
                if table_id not in self.loaded:
                    plan = await self._house.store.read(lambda db: stored.load(db, table_id))
                    if plan is None:
                        raise Refusal("unknown_table")
                    table = Table(plan, self._house)
                    began = self._began.pop(table_id, trio.current_time())
                    await table.resume(round((trio.current_time() - began) * 1000))
                    self.loaded[table_id] = table
                    self.listing.add(table)
        table = self.loaded[table_id]
        table.used_at = trio.current_time()
        return table

    def at(self, person: Person) -> Table | None:
        return self.loaded.get(person.table_id or "")

    def of(self, person: Person, table_id: str | None = None) -> Table:
        """The person's table, which must be the one that is named."""
        table = self.at(person)
        if table is None or table_id not in (None, person.table_id):
            raise Refusal("no_table")
        return table

    async def hosted(self, person: Person, table_id: str | None) -> Table:
        """The named table, or else the person's own, if they host it."""
        table = self.of(person) if table_id is None else await self.get(table_id)
        table.check_host(person)
        return table

    # Connections.

    async def connect(self, person: Person, link: Link) -> None:
        """Show a new connection the person's table and invitation."""
        async with person.moving:
            try:
                table = await self.get(person.table_id) if person.table_id else None
            except Refusal:
                table = person.table_id = None
            if table is None:
                person.send(TableChanged())
            else:
                await seating.rename(table, person.id, person.nick)
                table.arrive(person, [link])
        self._show_invitation(person)

    def disconnect(self, person: Person, link: Link) -> None:
        if table := self.at(person):
            table.depart(person, [link])

    # Coming and going.

    async def open(self, person: Person, wish: Open) -> Table:
        game, chosen = self._house.registry.choose(wish.game, wish.options)
        if game.room:
            raise Refusal("room_game")
        organised = sum(
            table.plan.organised and table.plan.host.person == person.id for table in self.loaded.values()
        )
        if not wish.sit and organised >= MOST_ORGANISED:
            raise Refusal("too_many_tables", t("error.too_many_tables", count=MOST_ORGANISED))
        plan = Plan(
            "".join(secrets.choice(_ID_LETTERS) for _ in range(8)),
            game.id,
            asdict(chosen),
            Chair(person.nick, person.id),
            seconds=game.move_seconds if wish.seconds is None else wish.seconds,
            on_leave=wish.on_leave or ("forfeit" if wish.sit else "hold"),
            access=wish.access,
            organised=not wish.sit,
        )
        table, address = Table(plan, self._house), person.address
        if not self._quota.take(address):
            raise Refusal("too_many_tables", t("error.address_tables"))
        try:
            await table.save(plan)
        except Exception:
            self._quota.give_back(address)
            raise
        self.loaded[table.id], self._opened_from[table.id] = table, address
        self.listing.add(table)
        if wish.sit:
            await self.place(person, table, sit=True)
        return table

    async def sit(self, person: Person, table: Table) -> None:
        if not table.is_seated(person.id) and person.id not in table.invited:
            self._check_welcome(person, table)
            if table.plan.access == "invitation" and table.plan.host.person != person.id:
                raise Refusal("by_invitation")
        await self.place(person, table, sit=True)

    async def watch(self, person: Person, table: Table) -> None:
        if not table.is_seated(person.id) and table.plan.host.person != person.id:
            self._check_welcome(person, table)
            if not (await self._house.store.read(house_rules.load)).spectators:
                raise Refusal("no_spectators")
        await self.place(person, table, sit=False)

    @staticmethod
    def _check_welcome(person: Person, table: Table) -> None:
        if person.id in table.plan.barred:
            raise Refusal("barred")

    async def place(self, person: Person, table: Table, *, sit: bool, mid_match: bool = False) -> None:
        """Bring the person to the table, from wherever they are."""
        async with person.moving:
            # Checked before the old seat is given up for nothing.
            if mid_match:
                seating.vacant_seat(table)
            elif sit and not table.is_seated(person.id):
                table.check_room(person.id)
            if (old := self.at(person)) and old is not table:
                await self._leave(old, person.id)
            await (seating.take_over(table, person) if mid_match else seating.enter(table, person, sit=sit))
            self.uninvite(person)

    async def leave(self, person: Person, table_id: str | None = None) -> None:
        async with person.moving:
            await self._leave(self.of(person, table_id), person.id)

    async def remove(self, table: Table, person: int, *, kicked: bool) -> None:
        """Take somebody off a table, connected or not."""
        known = self._people.known.get(person)
        async with known.moving if known else trio.Lock():
            if known is None or known.table_id == table.id:
                await self._leave(table, person, kicked=kicked)

    async def _leave(self, table: Table, person: int, *, kicked: bool = False) -> None:
        if table.phase == "set_aside" and not kicked:
            # The seat is kept for the day on which the match can go on. The table's link leads back to it.
            await self._house.store.write(lambda db: people.place(db, [person], None))
            ends = False
        else:
            ends = await seating.give_up_seats(table, person, kicked=kicked)
        if known := self._people.known.get(person):
            self._send_off(table, known)
        if ends:
            await self.dissolve(table)

    def _send_off(self, table: Table, person: Person) -> None:
        person.table_id = None
        table.depart(person, person.links)
        person.send(TableChanged())

    async def dissolve(self, table: Table) -> None:
        """A table ends when its host leaves, or when too few are left for its match."""
        async with table.lock:
            if table.dissolved:
                return
            if table.phase == "playing":
                await table.running.submit(Input("abort"))
            await self._house.store.write(lambda db: stored.delete(db, table.id))
            table.dissolved = True
            ranks = table.outcome.ranks if table.outcome and len(set(table.outcome.ranks)) > 1 else ()
            winners = [
                chair.nick for chair, rank in zip(table.plan.players, ranks, strict=False) if rank == 1
            ]
            notify(table.present.values(), "dissolved_won" if winners else "dissolved", nicks=winners)
            table.present.clear()
            for person in self._people.known.values():
                if person.table_id == table.id:
                    self._send_off(table, person)
            self._unload(table)

    async def start(self, table: Table) -> None:
        async with table.lock:
            await table.start()
        for person in list(table.invited.values()):
            self.uninvite(person)
            person.notify("uninvited", nick=table.plan.host.nick)

    async def forget(self, person: int) -> None:
        """Take a person's nick off every table, in memory or not. None is loaded meanwhile."""
        store = self._house.store
        async with self._loading:
            named = await store.read(lambda db: stored.naming(db, person))
            for table in filter(None, map(self.loaded.get, named)):
                async with table.lock:
                    if not table.dissolved:
                        await table.save(stored.without(table.plan, person))
                        table.follow_plan()
            await store.write(lambda db: stored.forget(db, named, person))

    # Invitations.

    def is_busy(self, person: Person) -> bool:
        return (table := self.at(person)) is not None and table.phase in ("open", "playing")

    def invite(self, table: Table, person: Person) -> None:
        table.check_room()
        if self.is_busy(person) or table.is_seated(person.id) or person.id in self.invitations:
            raise Refusal("busy", t("error.busy", nick=person.nick))
        self.invitations[person.id], table.invited[person.id] = table, person
        self._show_invitation(person)
        table.announce()

    def uninvite(self, person: Person) -> None:
        if table := self.invitations.pop(person.id, None):
            del table.invited[person.id]
            self._people.known.get(person.id, person).send(Invited())
            table.announce()

    def _show_invitation(self, person: Person) -> None:
        table = self.invitations.get(person.id)
        person.send(Invited(Invitation(table.id, table.plan.game, table.plan.host.nick) if table else None))

    # Tables that everyone has left.

    async def tidy(self, unload_after: float, expire_after: float) -> None:
        store, now = self._house.store, trio.current_time()
        for table in self.loaded.values():
            # An organiser finds a table in the list only while it is loaded.
            if table.plan.organised and self._people.is_online(table.plan.host.person or 0):
                table.used_at = now
        idle = [
            table
            for table in self.loaded.values()
            if not table.present and now - table.used_at > unload_after
        ]
        for table in idle:
            if table.phase == "playing" and table.running.position.seats == 1 and not table.running.paused:
                self._began[table.id] = now - table.running.now / 1000
            self._unload(table)
        overdue = await store.read(lambda db: stored.unused_for(db, expire_after))
        in_use = [table.id for table in idle] + [name for name in overdue if name in self.loaded]
        if in_use:
            await store.write(lambda db: stored.touch(db, in_use))
        for name in set(overdue) - set(in_use):
            table = await self.get(name)
            if table.phase == "set_aside":
                # It waits for its rules, however long they take.
                await table.save(table.plan)
            elif not table.present:
                await self.dissolve(table)

    def _unload(self, table: Table) -> None:
        for person in list(table.invited.values()):
            self.uninvite(person)
        self.loaded.pop(table.id, None)
        if table.id in self._opened_from:
            self._quota.give_back(self._opened_from.pop(table.id))
        table.close()
