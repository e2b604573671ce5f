"""People take seats and give them up. A person has many, and keeps each until they leave it."""

import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress

from msgspec.structs import asdict, replace

from spieltisch.api.errors import Refusal
from spieltisch.api.game import AnyGame
from spieltisch.api.options import Options
from spieltisch.api.text import t
from spieltisch.protocol import requests
from spieltisch.protocol.nicks import is_bot_nick
from spieltisch.registry import Registry
from spieltisch.server.accounts.channels import Somebody
from spieltisch.server.accounts.people import Link, Person
from spieltisch.server.routing import answers, table_work
from spieltisch.server.tables.directory import Tables
from spieltisch.server.tables.dissolving import Dissolving
from spieltisch.server.tables.invitations import Invitations
from spieltisch.server.tables.looking import Looking
from spieltisch.server.tables.owner import Unreachable
from spieltisch.server.tables.paces import has_races
from spieltisch.server.tables.seating import Seating, heir_of
from spieltisch.server.tables.starting import Starting
from spieltisch.server.tables.table import Table
from spieltisch.store.tables import Chair, PackPlace, TableRow
from spieltisch.table.clock import TimeControl

MOST_SEATS = 50
"""Those at tables whose match is over do not count."""
MOST_FINISHED = 20
"""Of the tables whose match is over, a person keeps so many."""

_ID_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


def new_id() -> str:
    return "".join(secrets.choice(_ID_LETTERS) for _ in range(8))


def new_row(game: type[AnyGame], options: Options, host: Chair) -> TableRow:
    return TableRow(new_id(), game.id, asdict(options), host, races=has_races(game, options))


def _same_puzzle(one: PackPlace | None, other: PackPlace | None) -> bool:
    return bool(one and other and (one.name, one.puzzle) == (other.name, other.puzzle))


def _seats_taken(own: list[Table]) -> int:
    return sum(table.phase != "over" for table in own)


def _check_room(seats_taken: int) -> None:
    if seats_taken >= MOST_SEATS:
        raise Refusal("too_many_seats", t("error.too_many_seats", count=MOST_SEATS))


def _is_done_with(table: Table, person: int, long_ago: bool) -> bool:
    """Whoever goes on to another table is done with a live one whose end they have seen."""
    row = table.row
    if not row.matches or table.phase not in ("over", "open") or person in table.present:
        return False
    return long_ago or not (row.slow or row.invited or person in (*row.unseen, *row.rematch))


class Attendance:
    def __init__(
        self,
        registry: Registry,
        tables: Tables,
        dissolving: Dissolving,
        seating: Seating,
        starting: Starting,
        looking: Looking,
        invitations: Invitations,
        organise: Callable[[Link, TableRow], Awaitable[str]],
    ) -> None:
        """`organise` opens a table for the person's club evening, and gives its id."""
        self._organise = organise
        self._registry = registry
        self._tables = tables
        self._dissolving = dissolving
        self._seating = seating
        self._starting = starting
        self._looking = looking
        self._invitations = invitations

    async def rename(self, person: int, nick: str) -> None:
        for known in await self._tables.of_person(person):
            chairs = (known.row.host, *known.row.seats, *known.row.invited)
            outdated = any(one.person == person and not one.bot and one.nick != nick for one in chairs)
            if outdated:
                await self._tables.run_each([known.id], self._seating.rename, person, nick)

    @answers(requests.Open)
    async def open(self, link: Link, wish: requests.Open) -> str:
        person, (game, chosen) = link.person, self._registry.choose(wish.game, wish.options)
        if game.room:
            raise Refusal("room_game")
        control = TimeControl.wished(game, wish.seconds, wish.bank, wish.increment)
        host = Chair(person.nick, person.id)
        row = replace(
            new_row(game, chosen, host),
            seats=(host,) if wish.sit else (),
            seconds=control.seconds,
            bank=control.bank,
            increment=control.increment,
            on_leave=wish.on_leave or ("forfeit" if wish.sit else "hold"),
            access=wish.access,
            organised=not wish.sit,
            lots=wish.lots,
            start_when_full=wish.start_when_full,
        )
        async with person.moving:
            if not wish.sit:
                return await self._organise(link, row)
            own = await self.check_room(person)
            table = await self._tables.create(row, link.address)
            await self._go(link, table.id, own)
        if row.slow and row.races:
            table.notify("unsuited")
        await table.owner.run(self._starting.start_if_full, table)
        return table.id

    async def begin_or_return(self, link: Link, row: TableRow) -> str:
        """Start the row's puzzle of a pack, unless the person is in the middle of it at another table."""
        person = link.person
        async with person.moving:
            own = await self._own(person)
            places = {table.id: table.row.pack for table in own if table.phase == "playing"}
            if begun := next((key for key, place in places.items() if _same_puzzle(place, row.pack)), None):
                await self._go(link, begun, own)
                return begun
            await self.check_room(person)
            table = await self._tables.create(row, link.address)
            await self._go(link, table.id, own)
            await table.owner.run(table.start, row.seats)
        return table.id

    async def check_room(self, person: Person) -> list[Table]:
        """That the person may take one more seat. It gives the tables that they have."""
        own = await self._own(person)
        _check_room(_seats_taken(own))
        return own

    async def _own(self, person: Person) -> list[Table]:
        return [table for table in await self._tables.of_person(person.id) if person.id in table.row.members]

    @answers(requests.Sit)
    async def sit(self, link: Link, request: requests.Sit) -> None:
        person = link.person
        async with person.moving:
            own = await self._own(person)
            is_new = await self._tables.run(request.table, self._sit, person, _seats_taken(own))
            await self._go(link, request.table, own)
        if is_new:
            await self._tables.run(request.table, self._starting.start_if_full)

    @table_work
    async def _sit(self, table: Table, person: Somebody, seats_taken: int) -> bool:
        """Whether the seat is new."""
        if table.is_seated(person.id):
            return False
        if not table.row.is_invited(person.id):
            if person.id in table.row.barred:
                raise Refusal("barred")
            if table.row.access == "invitation" and not table.is_host(person.id):
                raise Refusal("by_invitation")
            host = table.row.host
            if person.owner not in (None, host.person) and not is_bot_nick(host.nick):
                raise Refusal("bots_by_invitation")
        _check_room(seats_taken)
        await self._seat(table, person)
        return True

    @answers(requests.Watch)
    async def watch(self, link: Link, request: requests.Watch) -> None:
        person = link.person
        await self._looking.check_may_watch(person, request.table)
        async with person.moving:
            await self._go(link, request.table, await self._own(person))

    async def place(self, person: Person, table_id: str) -> None:
        """Somebody else gives the person a seat: a free one or, in mid-match, a vacant one."""
        async with person.moving:
            own = await self.check_room(person)
            await self._tables.run(table_id, self._place, person)
            await self._looking.bring(person.id, table_id)
            await self._leave_finished(person.id, own)

    @table_work
    async def _place(self, table: Table, person: Somebody) -> None:
        await (self._seating.take_over if table.phase == "playing" else self._seat)(table, person)

    async def _seat(self, table: Table, person: Somebody) -> None:
        invited = table.row.is_invited(person.id)
        await self._seating.seat(table, person)
        await self._invitations.ended(table.row, [person.id] if invited else [])

    async def _go(self, link: Link, table_id: str, own: list[Table]) -> None:
        await self._looking.look(link, table_id)
        await self._leave_finished(link.person.id, own)

    async def _leave_finished(self, person: int, own: list[Table]) -> None:
        oldest = [table for table in own if table.phase == "over"][:-MOST_FINISHED]
        for table in own:
            if _is_done_with(table, person, table in oldest):
                # It is tried again when the person next changes tables.
                with suppress(Unreachable):
                    await self._tables.run_each([table.id], self._leave_if_done, person, table in oldest)

    @table_work
    async def _leave_if_done(self, table: Table, person: int, long_ago: bool) -> None:
        if _is_done_with(table, person, long_ago):
            await self.take_off(table, person)

    @answers(requests.Decline)
    async def decline(self, link: Link, request: requests.Decline) -> None:
        await self._tables.run(request.table, self._decline, link.person)

    @table_work
    async def _decline(self, table: Table, person: Somebody) -> None:
        if not await self._invitations.withdraw(table, person.id):
            raise Refusal("no_invitation")
        table.notify("declined", nick=person.nick)

    @answers(requests.Leave)
    async def leave(self, link: Link, request: requests.Leave) -> None:
        async with link.person.moving:
            if not any(await self._tables.run_each([request.table], self._leave, link.person.id)):
                raise Refusal("no_table")

    @table_work
    async def _leave(self, table: Table, person: int) -> bool:
        if was_there := table.involves(person):
            await self.take_off(table, person)
        return was_there

    async def take_off(self, table: Table, person: int, barred: bool = False) -> None:
        """A job of the table's owner. The person need not be connected, and may have gone meanwhile."""
        if table.closed:
            return
        if table.phase == "set_aside" and not barred:
            # The seat is kept for the day on which the match can go on.
            await table.save(table.row, lambda tx: tx.people.place([person], None))
            ends = False
        else:
            ends = await self._seating.give_up(table, person, barred=barred)
        table.send_off(person)
        if ends:
            await self._dissolving.dissolve(table)

    async def leave_all(self, person: int) -> None:
        """Before an account goes. The tables that it has organised pass to their players."""
        own = [table.id for table in await self._tables.of_person(person)]
        await self._tables.run_each(own, self._leave_for_good, person)

    @table_work
    async def _leave_for_good(self, table: Table, person: int) -> None:
        await self._invitations.withdraw(table, person)
        if table.is_host(person) and table.row.organised and not table.closed:
            heir = heir_of(table.row, person)
            await table.save(replace(table.row, organised=False, host=heir or table.row.host))
            table.announce()
        await self.take_off(table, person)
