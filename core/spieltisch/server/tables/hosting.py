"""What a table's host may do. Once a match counts, that is little: only its players decide it."""

import logging

from msgspec.structs import replace

from spieltisch.api.errors import Refusal
from spieltisch.api.text import t
from spieltisch.protocol import requests
from spieltisch.server.accounts.accounts import Accounts
from spieltisch.server.accounts.channels import Somebody
from spieltisch.server.accounts.people import Link, Person
from spieltisch.server.routing import answers, table_work
from spieltisch.server.tables.attendance import Attendance
from spieltisch.server.tables.directory import Tables
from spieltisch.server.tables.dissolving import Dissolving
from spieltisch.server.tables.invitations import Invitations
from spieltisch.server.tables.looking import Looking
from spieltisch.server.tables.seating import Seating, uncounted
from spieltisch.server.tables.starting import Starting
from spieltisch.server.tables.table import Table
from spieltisch.store.people import PersonRow
from spieltisch.store.tables import Chair

log = logging.getLogger(__name__)


class Hosting:
    def __init__(
        self,
        accounts: Accounts,
        tables: Tables,
        dissolving: Dissolving,
        seating: Seating,
        starting: Starting,
        looking: Looking,
        attendance: Attendance,
        invitations: Invitations,
    ) -> None:
        self._accounts = accounts
        self._tables = tables
        self._dissolving = dissolving
        self._seating = seating
        self._starting = starting
        self._looking = looking
        self._attendance = attendance
        self._invitations = invitations

    @answers(requests.AddBot)
    async def add_bot(self, link: Link, request: requests.AddBot) -> None:
        await self._tables.run(request.table, self._add_bot, link.person, request.level)

    @table_work
    async def _add_bot(self, table: Table, host: Somebody, level: str) -> None:
        await self._seating.add_bot(table, host, level)
        await self._starting.start_if_full(table)

    @answers(requests.RemoveBot)
    async def remove_bot(self, link: Link, request: requests.RemoveBot) -> None:
        await self._tables.run(request.table, self._seating.remove_bot, link.person, request.seat)

    @answers(requests.Configure)
    async def configure(self, link: Link, wish: requests.Configure) -> None:
        """A time a move takes the place of a bank, and a bank that of a time a move."""
        await self._tables.run(wish.table, self._configure, link.person, wish)

    @table_work
    async def _configure(self, table: Table, host: Somebody, wish: requests.Configure) -> None:
        table.check_host(host)
        row, timed = table.row, wish.seconds is not None or wish.bank is not None
        if wish.seconds and wish.bank:
            raise Refusal("two_clocks")
        if timed or wish.on_leave:
            table.check_not_playing()
        if timed:
            increment = wish.increment if wish.bank else 0
            row = replace(row, seconds=wish.seconds or 0, bank=wish.bank or 0, increment=increment)
        row = replace(
            row,
            on_leave=wish.on_leave or row.on_leave,
            access=wish.access or row.access,
            lots=row.lots if wish.lots is None else wish.lots,
            start_when_full=row.start_when_full if wish.start_when_full is None else wish.start_when_full,
            # Whoever has asked for a rematch has not asked for these terms.
            rematch=() if timed or wish.on_leave else row.rematch,
        )
        await table.save(row)
        table.announce()
        if timed and row.slow and row.races:
            table.notify("unsuited")
        await self._starting.start_if_full(table)

    async def seat(self, table_id: str, host: Person, other: Person) -> None:
        """Any host may seat somebody who watches. An organiser may fetch anybody who is not playing."""
        if not (await self._tables.ask([table_id], self._has_present, other.id)).get(table_id):
            await self._accounts.check_role(host, "organiser")
        if (await self._tables.peek(table_id)).is_seated(other.id) or await self._looking.is_engaged(
            other.id
        ):
            raise Refusal("busy", t("error.busy", nick=other.nick))
        await self._attendance.place(other, table_id)
        await self._tables.call(table_id, self._tell_seated, host, other)

    @table_work
    def _has_present(self, table: Table, person: int) -> bool:
        return person in table.present

    @table_work
    async def _tell_seated(self, table: Table, host: Somebody, other: Somebody) -> None:
        table.notify("seated", nick=other.nick, host=host.nick)

    async def remove_banned(self, operator: Person, banned: PersonRow) -> None:
        own = [table.id for table in await self._tables.of_person(banned.id)]
        await self._tables.run_each(own, self._remove_banned, operator, banned.id)

    # The rest are jobs of the table's owner. They go by the person's `role`, which must be fresh.

    @table_work
    async def _remove_banned(self, table: Table, operator: Somebody, banned: int) -> None:
        if table.counts and _plays(table, banned):
            _log_step(table, operator, "bans a player of")
            await self._void(table, operator)
        await self._invitations.withdraw(table, banned)
        await self._attendance.take_off(table, banned, barred=True)

    @table_work
    async def invite(self, table: Table, host: Somebody, guest: int, nick: str, banned: bool) -> None:
        table.check_host(host)
        self._seating.check_free_seat(table)
        if banned or table.is_seated(guest) or table.row.is_invited(guest):
            raise Refusal("busy", t("error.busy", nick=nick))
        await self._invitations.add(table, guest, nick)

    @table_work
    async def hand_over(self, table: Table, host: Somebody, heir: Chair) -> None:
        table.check_host(host)
        if heir.person not in table.present:
            raise Refusal("not_here", t("error.not_here", nick=heir.nick))
        await table.save(replace(table.row, host=heir, organised=False))
        table.announce()
        table.notify("hosts", nick=heir.nick)

    @table_work
    async def pause(self, table: Table, person: Somebody, paused: bool) -> None:
        self._check_in_charge(table, person)
        alone = table.position.seats == 1
        # A player could otherwise think with a stopped clock, or put off a defeat for ever.
        if paused and table.counts:
            self._step_in(table, person, "pauses", "no_pause")
            if alone:
                await self._void(table)
        await table.save(replace(table.row, paused=paused))
        table.follow_row()
        table.notify("paused" if paused else "resumed", nick=person.nick)

    @table_work
    async def remove(self, table: Table, person: Somebody, other: int, nick: str, was_here: bool) -> None:
        """Take somebody or their invitation off the table. They cannot come back uninvited."""
        self._check_in_charge(table, person)
        if other == person.id:
            raise Refusal("not_yourself")
        if await self._invitations.withdraw(table, other, lapsed=True):
            return
        if not (was_here or table.involves(other)):
            raise Refusal("not_here", t("error.not_here", nick=nick))
        if table.counts and _plays(table, other):
            self._step_in(table, person, "takes a player out of")
            await self._void(table, person)
        table.notify("removed", nick=nick)
        await self._attendance.take_off(table, other, barred=True)

    @table_work
    async def end(self, table: Table, person: Somebody) -> None:
        """A host who plays only leaves, and so escapes no defeat."""
        self._check_in_charge(table, person)
        if table.phase == "playing" and table.is_seated(person.id):
            counts = table.counts
            await self._attendance.take_off(table, person.id)
            if counts and table.phase == "playing":
                return
        elif table.counts:
            self._step_in(table, person, "ends")
            await self._void(table, person)
        await self._dissolving.dissolve(table)

    @staticmethod
    def _check_in_charge(table: Table, person: Somebody) -> None:
        if not (person.role == "operator" and table.is_presiding(person)):
            table.check_host(person)

    @staticmethod
    def _step_in(table: Table, person: Somebody, what: str, refusal: str = "rated_match") -> None:
        if not table.is_presiding(person):
            raise Refusal(refusal)
        _log_step(table, person, what)

    @staticmethod
    async def _void(table: Table, by: Somebody | None = None) -> None:
        match = table.row.match
        assert match is not None
        await table.save(
            uncounted(table.row, "paused" if by is None else "handed_over"),
            lambda tx: tx.results.unrate(match),
        )
        if by:
            table.notify("voided", nick=by.nick)


def _plays(table: Table, person: int) -> bool:
    held = table.seats_of(person)
    return any(map(table.position.plays, held)) if table.phase == "playing" else bool(held)


def _log_step(table: Table, person: Somebody, what: str) -> None:
    facts = {person.role: person.nick, "match": table.row.match, "game": table.row.game}
    log.info("an %s %s a match that counts", person.role, what, extra=facts)
