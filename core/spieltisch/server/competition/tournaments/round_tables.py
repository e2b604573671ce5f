"""The tables of a running round: opens them, takes their players there, and takes off those who are out."""

import logging
from contextlib import suppress

from msgspec.structs import replace

from spieltisch.api.errors import Refusal, SpieltischError
from spieltisch.referee.inputs import Input
from spieltisch.registry import Registry
from spieltisch.server.accounts.people import People
from spieltisch.server.competition.tournaments.changes import Changes, wall_time
from spieltisch.server.competition.tournaments.reporting import Overtaken
from spieltisch.server.routing import table_work
from spieltisch.server.tables.attendance import Attendance, new_row
from spieltisch.server.tables.bots import BotPool
from spieltisch.server.tables.directory import Tables
from spieltisch.server.tables.dissolving import Dissolving
from spieltisch.server.tables.looking import Looking
from spieltisch.server.tables.table import Table
from spieltisch.server.tables.uptime import Uptime
from spieltisch.store import Store, Transaction
from spieltisch.store.tables import Chair, TableRow, TournamentTable
from spieltisch.store.tournaments import Excerpt
from spieltisch.tournament import absence, roster, rounds
from spieltisch.tournament.state import FILLER, Pairing, Tournament, filler_nick

log = logging.getLogger(__name__)


class RoundTables:
    def __init__(
        self,
        store: Store,
        registry: Registry,
        uptime: Uptime,
        people: People,
        bots: BotPool,
        tables: Tables,
        dissolving: Dissolving,
        attendance: Attendance,
        looking: Looking,
        changes: Changes,
    ) -> None:
        self._store = store
        self._registry = registry
        self._uptime = uptime
        self._people = people
        self._bots = bots
        self._tables = tables
        self._dissolving = dissolving
        self._attendance = attendance
        self._looking = looking
        self._changes = changes

    async def supervise(self, tournament: Tournament) -> None:
        if tournament.time_is_up(self._uptime.now()):
            await self._stop(tournament)
        elif waiting := [pairing for pairing in tournament.open_pairings if pairing.state == "waiting"]:
            await self._open_all(tournament, waiting)
        else:
            await self._take_off_leavers(tournament)
            if absence.next_inspection(tournament) <= self._uptime.now():
                await self._inspect(tournament)

    # The start.

    def tell_byes(self, tournament: Tournament) -> None:
        for bye in (one for one in tournament.pairings_of(tournament.round) if one.state == "bye"):
            self._tell(tournament, bye, "tournament_bye")

    async def _open_all(self, tournament: Tournament, waiting: list[Pairing]) -> None:
        for pairing in waiting:
            await self._open(tournament, pairing)
        finished = list(waiting)
        if not all(pairing.replays for pairing in waiting):
            finished += tournament.pairings_of(tournament.round - 1)
        await self._tables.run_each(_tables_of(finished), self._dissolve)
        self._changes.made(tournament.id)

    @table_work
    async def _dissolve(self, table: Table) -> None:
        if table.row.arranged:
            await self._dissolving.dissolve(table)

    async def _open(self, tournament: Tournament, pairing: Pairing) -> None:
        row = self._row(tournament, pairing)

        try:
            await self._tables.create_begun(row, lambda tx: None)
        except Overtaken:
            return
        except SpieltischError:
            raise
        except (Exception, SystemExit):
            log.exception("a match of %s could not begin", row.game)
            await self._void(tournament, pairing)
            return
        self._tell(tournament, pairing, "tournament_table", id=row.id, number=pairing.number)
        for person in () if row.slow else row.members:
            await self._looking.bring(person, row.id)

    def _row(self, tournament: Tournament, pairing: Pairing) -> TableRow:
        terms = tournament.terms
        game, options = self._registry.choose(terms.game, terms.options)
        players = (None if number == FILLER else tournament.player(number) for number in pairing.players)
        key = rounds.deal_key(tournament) if terms.same_deals else None
        return replace(
            new_row(game, options, Chair("")),
            seats=tuple(
                Chair(one.nick, one.person, one.bot) if one else Chair(filler_nick(seat), bot=terms.filler)
                for seat, one in enumerate(players)
            ),
            seconds=terms.seconds or 0,
            bank=terms.bank,
            increment=terms.increment,
            on_leave="bot" if len(pairing.players) > 2 and self._bots.levels(game) else "forfeit",
            access="invitation",
            organised=True,
            tournament=TournamentTable(tournament.id, pairing.number, pairing.round, key),
        )

    def _tell(self, tournament: Tournament, pairing: Pairing, key: str, **args: object) -> None:
        for number in set(pairing.players) - {FILLER}:
            if (person := tournament.player(number).person) is not None:
                self._people.channel(person).notify(key, round=pairing.round, **args)

    # Those who are not there.

    async def _take_off_leavers(self, tournament: Tournament) -> None:
        out = {player.number: player.person for player in tournament.players if player.out}
        left = [pairing for pairing in tournament.open_pairings if out.keys() & set(pairing.players)]
        await self._tables.run_each(_tables_of(left), self._take_off, set(filter(None, out.values())))

    @table_work
    async def _take_off(self, table: Table, people: set[int]) -> None:
        for person in table.row.members & people if table.row.arranged else ():
            await self._attendance.take_off(table, person)

    async def _inspect(self, tournament: Tournament) -> None:
        missing, patience = list[int](), (tournament.terms.no_show_seconds or 0) * 1000
        for pairing in tournament.open_pairings:
            seats = None
            with suppress(Refusal):
                seats = await self._tables.call(pairing.table or "", self._missing, patience)
            if seats is None:
                await self._void(tournament, pairing)
            missing += (pairing.players[seat] for seat in seats or ())

        def note(before: Tournament) -> Tournament:
            for number in sorted(missing) if before.phase == "playing" else ():
                before = roster.take_out(before, number, "no_show", wall_time())
            return replace(before, inspected=self._uptime.now())

        await self._changes.make(tournament.id, note)

    @table_work
    async def _missing(self, table: Table, patience: int) -> set[int] | None:
        """The seats of those who have not shown up, or None if the match cannot go on."""
        if table.phase != "playing" or not patience:
            return None if table.phase == "stopped" else set()
        row, runner = table.row, table.running.runner
        held = {seat for seat, chair in enumerate(row.players) if chair.person is not None}
        away = [seat for seat in held if row.players[seat].person not in table.present]
        if row.match is None or row.waiting or (not away and table.all_moved):
            return set()
        match, on_turn, time = row.match, runner.position.on_turn, runner.time(self._uptime.now())

        def read(tx: Transaction) -> set[int]:
            stored = tx.matches.load(match)
            inputs = [entry.input for entry in stored.entries] if stored else []
            return absence.missing(inputs, on_turn, away, time, patience) if inputs else set()

        return held & await self._store.read(read)

    # The end.

    async def _stop(self, tournament: Tournament) -> None:
        """A match that can end as it stands does so. The others do not count."""
        for pairing in tournament.open_pairings:
            if pairing.state == "playing":
                with suppress(Refusal):
                    await self._tables.run(pairing.table or "", self._abort)
            await self._void(tournament, pairing)

    @table_work
    async def _abort(self, table: Table) -> None:
        if table.row.arranged:
            await table.running.submit(Input("abort"))
            table.notify("round_time_up")

    async def _void(self, tournament: Tournament, pairing: Pairing) -> None:
        def void(before: Tournament) -> Tournament:
            if before.pairing(pairing.round, pairing.number) != pairing:
                return before
            noted = before.noting(wall_time(), "void", round=pairing.round, table=pairing.number)
            return noted.with_pairings([replace(pairing, state="void")])

        await self._changes.make(tournament.id, void, Excerpt(pairing.round, pairing.number))


def _tables_of(pairings: list[Pairing]) -> list[str]:
    return [pairing.table for pairing in pairings if pairing.table]
