"""The requests that change a tournament, and who may make each."""

from collections.abc import Callable
from typing import Literal

from msgspec.structs import replace

from spieltisch.api.errors import Refusal
from spieltisch.protocol import tournaments as messages
from spieltisch.protocol.tournaments import TournamentView
from spieltisch.registry import Registry
from spieltisch.server.accounts import house_rules
from spieltisch.server.accounts.accounts import Accounts
from spieltisch.server.accounts.people import Link, People
from spieltisch.server.competition.tournaments.changes import Change, Changes, load, wall_time
from spieltisch.server.competition.tournaments.evenings import Evenings, new_tournament
from spieltisch.server.competition.tournaments.showing import Showing
from spieltisch.server.lobby.chat_guard import ChatGuard
from spieltisch.server.routing import answers
from spieltisch.server.tables.bots import OWN_SEAT, BotPool
from spieltisch.store import Store, Transaction
from spieltisch.store.people import PersonRow
from spieltisch.store.tables import Chair
from spieltisch.tournament import corrections, roster, rounds
from spieltisch.tournament.state import Tournament
from spieltisch.tournament.terms import DAY, Terms, check_bot, completed, refusal, table_sizes_allowed

MOST_UNFINISHED = 20
"""That one person organises."""
LATEST_START = 366 * DAY


class Organising:
    def __init__(
        self,
        store: Store,
        registry: Registry,
        accounts: Accounts,
        people: People,
        chat_guard: ChatGuard,
        bots: BotPool,
        evenings: Evenings,
        changes: Changes,
        showing: Showing,
    ) -> None:
        self._store = store
        self._registry = registry
        self._accounts = accounts
        self._people = people
        self._chat_guard = chat_guard
        self._bots = bots
        self._evenings = evenings
        self._changes = changes
        self._showing = showing

    @answers(messages.CreateTournament)
    async def create(self, link: Link, request: messages.CreateTournament) -> TournamentView:
        await self._chat_guard.check(link.person)
        person = await self._accounts.row(link.person.id)
        tournament = new_tournament(*self._completed(request.terms), person.id)
        _check_start(tournament.terms)

        def add(tx: Transaction) -> None:
            _check_may_organise(tx, person, tournament.terms)
            tx.tournaments.save(tournament)

        await self._store.write(add)
        return await self._showing.view(link, tournament.id)

    def _completed(self, terms: Terms) -> tuple[Terms, tuple[int, ...]]:
        """With the sizes that its tables may have."""
        game, options = self._registry.choose(terms.game, terms.options)
        terms = completed(terms, game, options, self._bot_levels(game.id))
        return terms, table_sizes_allowed(terms, game, options)

    def _reopened(self, wish: Terms, before: Terms) -> Terms:
        """Times that the server had chosen are chosen anew, so that they suit another clock."""
        for name, unset in (("round_seconds", 0), ("no_show_seconds", None)):
            usual = self._completed(replace(before, **{name: unset}))[0]
            if getattr(wish, name) == getattr(before, name) == getattr(usual, name):
                wish = replace(wish, **{name: unset})
        return wish

    def _bot_levels(self, game: str) -> list[str]:
        return [level for level in self._bots.levels(self._registry.find_game(game)[0]) if level != OWN_SEAT]

    @answers(messages.ChangeTournament)
    async def change(self, link: Link, request: messages.ChangeTournament) -> TournamentView:
        await self._chat_guard.check(link.person)
        known = await self._load(request.tournament)
        wish = request.terms if _has_begun(known) else self._reopened(request.terms, known.terms)
        terms, sizes = self._completed(wish)
        levels = self._bot_levels(terms.game)

        def change(before: Tournament) -> Tournament:
            for level in filter(None, (player.bot for player in before.players)):
                check_bot(level, levels)
            if (terms.format == "evening") != (before.terms.format == "evening"):
                raise refusal("terms_fixed")
            if terms.starts != before.terms.starts:
                _check_start(terms)
            return rounds.change_terms(before, terms, sizes, wall_time())

        def bears_on_results(before: Tournament) -> bool:
            length = terms.rounds, terms.round_seconds
            return _has_begun(before) and length != (before.terms.rounds, before.terms.round_seconds)

        return await self._organise(link, request.tournament, change, bears_on_results)

    @answers(messages.JoinTournament)
    async def join(self, link: Link, request: messages.JoinTournament) -> TournamentView:
        person = link.person
        self._chat_guard.check_pace(person)
        aliases = set(await self._store.read(lambda tx: tx.browsers.with_aliases([person.id]))) - {person.id}

        def join(before: Tournament) -> Tournament:
            # A second nick would be shown the same deals from another seat.
            if before.terms.same_deals and any(player.person in aliases for player in before.active):
                raise refusal("same_browser")
            return roster.join(before, person.id, person.nick)

        await self._changes.make(request.tournament, join)
        return await self._showing.view(link, request.tournament)

    @answers(messages.LeaveTournament)
    async def leave(self, link: Link, request: messages.LeaveTournament) -> TournamentView:
        def leave(before: Tournament) -> Tournament:
            own = before.player_of(link.person.id)
            if before.terms.format == "evening":
                raise refusal("seated_by_hand")
            if request.player is not None:
                return roster.take_out(before, request.player, "removed", wall_time())
            if own is None:
                raise refusal("not_joined")
            return before if own.out else roster.take_out(before, own.number, "left", wall_time())

        if request.player is not None:
            return await self._organise(link, request.tournament, leave, _has_begun)
        await self._changes.make(request.tournament, leave)
        return await self._showing.view(link, request.tournament)

    @answers(messages.EnterBot)
    async def enter_bot(self, link: Link, request: messages.EnterBot) -> TournamentView:
        check_bot(request.level, self._bot_levels((await self._load(request.tournament)).terms.game))
        return await self._organise(
            link, request.tournament, lambda before: roster.enter_bot(before, request.level), _has_begun
        )

    @answers(messages.KeepApart)
    async def keep_apart(self, link: Link, wish: messages.KeepApart) -> TournamentView:
        return await self._organise(
            link,
            wish.tournament,
            lambda before: roster.keep_apart(before, wish.players, wish.undo),
            _has_begun,
        )

    @answers(messages.StartRound)
    async def start(self, link: Link, request: messages.StartRound) -> TournamentView:
        return await self._organise(link, request.tournament, lambda before: rounds.start(_by_rounds(before)))

    @answers(messages.EndRound)
    async def end_round(self, link: Link, request: messages.EndRound) -> TournamentView:
        return await self._cut_short(link, request.tournament, "round")

    @answers(messages.EndTournament)
    async def end(self, link: Link, request: messages.EndTournament) -> TournamentView | None:
        person = await self._accounts.row(link.person.id)

        def delete_unstarted(tx: Transaction) -> Tournament:
            _check_organising(tournament := load(tx, request.tournament), person)
            if tournament.phase == "open":
                tx.tournaments.delete(tournament.id)
            return tournament

        tournament = await self._store.write(delete_unstarted)
        if tournament.phase == "open":
            return None
        if tournament.terms.format != "evening":
            return await self._cut_short(link, tournament.id, "tournament")
        await self._evenings.end(tournament)
        return await self._showing.view(link, tournament.id)

    async def _cut_short(
        self, link: Link, named: str, what: Literal["round", "tournament"]
    ) -> TournamentView:
        return await self._organise(
            link, named, lambda before: rounds.cut_short(_by_rounds(before), what, wall_time()), _has_begun
        )

    @answers(messages.CorrectResult)
    async def correct(self, link: Link, wish: messages.CorrectResult) -> TournamentView:
        await self._chat_guard.check(link.person)
        details = wish.round, wish.table, wish.scores, wish.ranks, wish.note, wall_time()
        return await self._organise(
            link, wish.tournament, lambda before: corrections.correct(before, *details), _has_begun
        )

    @answers(messages.HandOverTournament)
    async def hand_over(self, link: Link, request: messages.HandOverTournament) -> TournamentView:
        person, heir = await self._accounts.row(link.person.id), await self._accounts.named(request.nick)

        def check(tx: Transaction) -> Tournament:
            _check_organising(tournament := load(tx, request.tournament), person)
            try:
                _check_may_organise(tx, heir, tournament.terms)
            except Refusal:
                raise refusal("unfit_heir", nick=heir.nick) from None
            return tournament

        tournament = await self._store.read(check)
        await self._organise(link, tournament.id, lambda before: replace(before, organiser=heir.id))
        await self._evenings.hand_over(tournament, Chair(heir.nick, heir.id))
        self._people.channel(heir.id).notify("tournament_handed", nick=person.nick, id=tournament.id)
        return await self._showing.view(link, tournament.id)

    @answers(messages.AddTables)
    async def add_tables(self, link: Link, request: messages.AddTables) -> TournamentView:
        evening = await self._load(request.tournament)
        if evening.organiser != link.person.id:
            raise refusal("not_organising")
        await self._evenings.add_tables(link, evening, request.count)
        return await self._showing.view(link, evening.id)

    async def _load(self, tournament_id: str) -> Tournament:
        return await self._store.read(lambda tx: load(tx, tournament_id))

    async def _organise(
        self,
        link: Link,
        tournament_id: str,
        change: Change,
        bears_on_results: Callable[[Tournament], bool] = lambda _: False,
    ) -> TournamentView:
        """A change by the organiser or an operator. Nobody both plays and has a say in results."""
        person = await self._accounts.row(link.person.id)

        def checked(before: Tournament) -> Tournament:
            _check_organising(before, person)
            if not bears_on_results(before):
                return change(before)
            if before.player_of(person.id):
                raise refusal("not_presiding")
            return change(replace(before, presided=tuple(sorted({*before.presided, person.id}))))

        await self._changes.make(tournament_id, checked)
        return await self._showing.view(link, tournament_id)


def _check_may_organise(tx: Transaction, person: PersonRow, terms: Terms) -> None:
    # At a club evening, the organiser fetches people to tables without asking them.
    if person.role == "player" and (terms.format == "evening" or not house_rules.load(tx).tournaments):
        raise Refusal("not_organiser")
    if person.password is None or person.banned:
        raise refusal("no_password")
    if len(tx.tournaments.unfinished_of(person.id)) >= MOST_UNFINISHED:
        raise refusal("too_many_tournaments", count=MOST_UNFINISHED)


def _check_organising(tournament: Tournament, person: PersonRow) -> None:
    if person.id != tournament.organiser and person.role != "operator":
        raise refusal("not_organising")


def _check_start(terms: Terms) -> None:
    if terms.starts is not None and not 0 <= terms.starts - wall_time() <= LATEST_START:
        raise refusal("bad_start")


def _has_begun(tournament: Tournament) -> bool:
    return tournament.phase != "open"


def _by_rounds(tournament: Tournament) -> Tournament:
    if tournament.terms.format == "evening":
        raise refusal("seated_by_hand")
    return tournament
