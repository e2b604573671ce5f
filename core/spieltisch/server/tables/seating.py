"""Who holds which seat. Each coroutine here is a job of the table's owner."""

import logging

from msgspec.structs import replace

from spieltisch.api.errors import Refusal
from spieltisch.api.game import AnyGame
from spieltisch.api.roles import teams_of
from spieltisch.api.text import t
from spieltisch.bots import bot_name
from spieltisch.kits.tuples import put
from spieltisch.packs.choosing import ids_of
from spieltisch.protocol.nicks import is_bot_nick
from spieltisch.referee.inputs import Input
from spieltisch.registry import Registry
from spieltisch.server.accounts.channels import Somebody
from spieltisch.server.routing import table_work
from spieltisch.server.tables.admitting import unplace
from spieltisch.server.tables.bots import OWN_SEAT, BotPool
from spieltisch.server.tables.matches import Scorer
from spieltisch.server.tables.table import Table
from spieltisch.store import Store, Transaction
from spieltisch.store.tables import Chair, TableRow, Unranked

log = logging.getLogger(__name__)


class Seating:
    def __init__(self, store: Store, registry: Registry, bots: BotPool, scorer: Scorer) -> None:
        self._store = store
        self._registry = registry
        self._bots = bots
        self._scorer = scorer

    def _game(self, table: Table) -> type[AnyGame]:
        return self._registry.find_game(table.row.game)[0]

    def check_free_seat(self, table: Table, invitee: int | None = None) -> None:
        """That there is a seat, beside those which are kept for the invited."""
        table.check_not_playing()
        kept = sum(chair.person != invitee for chair in table.row.invited)
        if table.row.pack or len(table.row.seats) + kept >= self._game(table).seats[1]:
            raise Refusal("table_full")

    def is_full(self, table: Table) -> bool:
        return len(table.row.seats) >= self._game(table).seats[1]

    async def seat(self, table: Table, person: Somebody) -> None:
        """Give the person a seat for the next match, which answers their invitation."""
        if not table.is_seated(person.id):
            self.check_free_seat(table, person.id)
            seats = (*table.row.seats, Chair(person.nick, person.id))
            await table.save(
                replace(table.row.uninviting(person.id), seats=seats),
                lambda tx: tx.people.place([person.id], table.id),
            )

    @table_work
    async def rename(self, table: Table, person: int, nick: str) -> None:
        def renamed(chair: Chair) -> Chair:
            return replace(chair, nick=nick) if chair.person == person and not chair.bot else chair

        row = table.row
        seats, players = tuple(map(renamed, row.seats)), tuple(map(renamed, row.players))
        invited, host = tuple(map(renamed, row.invited)), renamed(row.host)
        if (row := replace(row, seats=seats, players=players, invited=invited, host=host)) != table.row:
            await table.save(row)
            table.announce()

    async def add_bot(self, table: Table, host: Somebody, level: str) -> None:
        """Without a level, the usual one."""
        table.check_host(host)
        self.check_free_seat(table)
        level = level or self._bots.usual_level(self._game(table))
        if level not in self._bots.levels(self._game(table)):
            raise Refusal("unknown_bot", t("error.unknown_bot", name=level))
        chair = Chair(_bot_name(table.row), host.id if level == OWN_SEAT else None, level)
        await table.save(replace(table.row, seats=(*table.row.seats, chair)))
        table.announce()

    @table_work
    async def remove_bot(self, table: Table, host: Somebody, seat: int) -> None:
        table.check_host(host)
        table.check_not_playing()
        seats = table.row.seats
        if not (0 <= seat < len(seats) and seats[seat].bot):
            raise Refusal("no_bot")
        await table.save(replace(table.row, seats=seats[:seat] + seats[seat + 1 :]))
        table.announce()

    async def give_up(self, table: Table, person: int, *, barred: bool = False) -> bool:
        """Take a person off the table, and tell whether that is the end of the table."""
        hosting = table.is_host(person) and not table.row.organised
        held, was_playing = table.seats_of(person), table.phase == "playing"
        heir = heir_of(table.row, person)
        if hosting and was_playing and not (heir or (table.counts and table.all_moved)):
            await _depart(table, Input("abort", next(filter(table.position.plays, held), None)))
        for seat in held:
            await self._vacate(table, seat)
        row = table.row
        players = tuple(
            replace(chair, person=None, former=person) if chair.person == person else chair
            for chair in row.players
        )

        def record(tx: Transaction) -> None:
            unplace(row.id, person, tx)
            tx.calls.withdraw(row.id, [person])

        await table.save(
            replace(
                row,
                seats=tuple(chair for chair in row.seats if chair.person != person),
                players=players,
                host=heir if hosting and heir else row.host,
                barred=(*row.barred, person) if barred else row.barred,
                rematch=() if table.is_seated(person) else row.rematch,
                unseen=tuple(other for other in row.unseen if other != person),
            ),
            record,
        )
        if table.row != row:
            table.follow_row()
        if hosting and not heir:
            return True
        if was_playing and held and not row.organised and _is_broken_off(table):
            return True
        if hosting:
            table.notify("hosts", nick=table.row.host.nick)
        return False

    async def _vacate(self, table: Table, seat: int) -> None:
        row, match = table.row, table.row.match
        if table.phase != "playing" or match is None or not table.position.plays(seat):
            return
        if row.on_leave == "forfeit" or not self._bots.levels(self._game(table)):
            await _depart(table, Input("leave", seat))
            return
        leaver, all_moved = row.players[seat], table.all_moved
        level = self._bots.usual_level(self._game(table)) if row.on_leave == "bot" else None
        held = Chair(leaver.nick, vacant=True, former=leaver.person)
        stand_in = Chair(_bot_name(row), bot=level, vacant=True) if level else held

        def record(tx: Transaction) -> None:
            if not all_moved:
                tx.results.unrate(match)
            self._scorer.vacate(tx, match, seat, len(row.players), teams_of(row.roles))
            if level:
                tx.results.seat(match, seat, stand_in)

        await table.save(
            replace(uncounted(row, "handed_over"), players=put(row.players, seat, stand_in)), record
        )
        table.notify("taken_over" if level else "held", nick=leaver.nick, bot=stand_in.nick)

    async def vacant_seat(self, table: Table, person: Somebody) -> int:
        """One that this person may take in mid-match. Whoever has seen a seat's secrets gets no other."""
        match = table.row.match
        vacant = [seat for seat, chair in enumerate(table.row.players) if chair.vacant]
        if not vacant or match is None or table.phase != "playing":
            raise Refusal("no_vacancy")
        known = await self._store.read(
            lambda tx: tx.results.seats_held(match, tx.browsers.with_aliases([person.id]))
        )
        if not (allowed := [seat for seat in vacant if known <= {seat}]):
            raise Refusal("other_seat", t("error.other_seat", nick=person.nick))
        return allowed[0]

    async def take_over(self, table: Table, person: Somebody) -> None:
        """Give a seat that was left in mid-match to this person."""
        seat, chair = await self.vacant_seat(table, person), Chair(person.nick, person.id)
        row, match = table.row, table.row.match
        assert match is not None

        def record(tx: Transaction) -> None:
            self._scorer.vacate(tx, match, seat, len(row.players), teams_of(row.roles))
            tx.results.seat(match, seat, chair)
            tx.people.place([person.id], row.id)
            tx.deals.remember(ids_of(tx.matches.puzzles_of(match)), [person.id])

        await table.save(
            replace(row, players=put(row.players, seat, chair), seats=(*row.seats, chair)), record
        )
        table.follow_row()
        table.show_match(person.id)


def heir_of(row: TableRow, host: int) -> Chair | None:
    """Who would host the table after that person."""
    others = (chair for chair in row.seats if chair.person not in (None, host) and not chair.bot)
    return next((Chair(chair.nick, chair.person) for chair in others if not is_bot_nick(chair.nick)), None)


def uncounted(row: TableRow, reason: Unranked) -> TableRow:
    """The row once its match is neither rated nor ranked. Only a lone player needs the reason."""
    return replace(row, rated=False, unranked=row.unranked or (reason if len(row.players) == 1 else None))


async def _depart(table: Table, given: Input) -> None:
    try:
        await table.running.submit(given)
    except Refusal as refusal:
        # The game may fail at this, and nobody is kept at a table.
        log.debug("a departure changed nothing: %s", refusal)


def _is_broken_off(table: Table) -> bool:
    position = table.driver and table.driver.runner.position
    return bool(position and position.outcome and position.game.outcome(position.state) is None)


def _bot_name(row: TableRow) -> str:
    return bot_name(chair.nick for chair in (*row.seats, *row.players))
