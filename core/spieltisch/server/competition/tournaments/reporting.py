"""Enters the start and the end of a match into its tournament, in the match's own transactions."""

from msgspec.structs import replace

from spieltisch.api.game import Game
from spieltisch.api.roles import teams_of
from spieltisch.registry import Registry
from spieltisch.server.competition.tournaments.changes import Changes, apply, wall_time
from spieltisch.store import Transaction
from spieltisch.store.tables import TableRow, TournamentTable
from spieltisch.store.tournaments import Excerpt
from spieltisch.table.effects import Ending
from spieltisch.tournament import roster
from spieltisch.tournament.state import FILLER, Pairing, Player, TableResult, Tournament


class Overtaken(Exception):
    """Another server has opened the pairing's table, or its round has ended."""


class Reporting:
    def __init__(self, registry: Registry, changes: Changes) -> None:
        self._registry = registry
        self._changes = changes

    def report_start(self, tx: Transaction, row: TableRow) -> None:
        """It raises `Overtaken`, which undoes the start, unless the pairing still waits for a table."""
        table = row.tournament
        assert table is not None

        def claim(before: Tournament) -> Tournament:
            pairing = before.pairing(table.round, table.number)
            if pairing is None or pairing.state != "waiting":
                raise Overtaken
            return before.with_pairings([replace(pairing, state="playing", table=row.id, match=row.match)])

        apply(tx, table.id, claim, Excerpt(table.round, table.number))

    def report(self, tx: Transaction, row: TableRow, ending: Ending) -> None:
        table, result = row.tournament, self._result(row, ending)
        assert table is not None
        if row.arranged:
            own = Excerpt(table.round, table.number)
            apply(tx, table.id, lambda before: _entered(before, row, table, result, ending.no_shows), own)
        elif result and not ending.aborted:
            apply(tx, table.id, lambda before: _added(tx, before, row, table, result))

    def reported(self, tournament: str) -> None:
        self._changes.made(tournament)

    def _result(self, row: TableRow, ending: Ending) -> TableResult | None:
        """None for a match that was broken off before it had got going, through no player's fault."""
        left = (seat for seat, chair in enumerate(row.players) if chair.vacant)
        alone, outcome = len(row.players) == 1, ending.outcome
        forfeits = {*ending.gone, *ending.no_shows, *left, *([0] if alone and ending.aborted else [])}
        if ending.aborted and not forfeits:
            return None
        result = TableResult(
            outcome.ranks, outcome.scores, tuple(sorted(forfeits)), teams=teams_of(row.roles)
        )
        feat = ending.feat
        if not alone or forfeits or outcome.ranks != (1,) or (feat and feat.unit == "points"):
            return result
        # A game withholds its feat from a flawed solution, and may add penalties to the time.
        flawed = feat is None and self._registry.find_game(row.game)[0].feat is not Game.feat
        return replace(result, solved=0.5 if flawed else 1, ms=max(ending.time, feat.value if feat else 0))


def _entered(
    tournament: Tournament,
    row: TableRow,
    table: TournamentTable,
    result: TableResult | None,
    no_shows: tuple[int, ...],
) -> Tournament:
    pairing = tournament.pairing(table.round, table.number)
    if not (pairing and pairing.open and pairing.table == row.id):
        return tournament
    ended = replace(pairing, state="over" if result else "void", result=result)
    for seat in no_shows if tournament.terms.no_show_seconds else ():
        if row.players[seat].person is not None:
            tournament = roster.take_out(tournament, pairing.players[seat], "no_show", wall_time())
    return tournament.with_pairings([ended])


def _added(
    tx: Transaction, evening: Tournament, row: TableRow, table: TournamentTable, result: TableResult
) -> Tournament:
    """At a club evening, whoever has finished a match is a player."""
    if evening.phase == "over":
        return evening
    players = []
    for chair in row.players:
        person = None if chair.bot else tx.people.by_id(chair.person or chair.former or -1)
        if person and not evening.player_of(person.id):
            evening = roster.add(evening, Player(0, person.nick, person.id))
        player = evening.player_of(person.id if person else None)
        players.append(player.number if player else FILLER)
    round = 1 + sum(pairing.number == table.number for pairing in evening.pairings)
    pairing = Pairing(round, table.number, tuple(players), "over", row.id, row.match, result, game=row.game)
    return replace(evening, round=max(evening.round, round)).with_pairings([pairing])
