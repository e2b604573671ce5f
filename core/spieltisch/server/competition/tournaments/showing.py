"""Answers what people ask about tournaments, and keeps those who follow one up to date."""

import logging
from contextlib import suppress
from typing import cast

import trio
from msgspec import Raw
from msgspec.structs import replace

from spieltisch.api.errors import Refusal
from spieltisch.api.game import Game
from spieltisch.bus import Bus
from spieltisch.protocol import tournaments as messages
from spieltisch.protocol.tournaments import (
    PairingInfo,
    Participation,
    TournamentChanged,
    TournamentInfo,
    TournamentSummary,
    TournamentView,
)
from spieltisch.referee.masking import encode
from spieltisch.server.accounts import house_rules
from spieltisch.server.accounts.people import Link
from spieltisch.server.allowance import Allowance
from spieltisch.server.competition.tournaments import exports
from spieltisch.server.competition.tournaments.changes import wall_time
from spieltisch.server.competition.tournaments.evenings import Evenings
from spieltisch.server.competition.tournaments.overviews import Overviews
from spieltisch.server.competition.tournaments.views import Overview, with_running_scores
from spieltisch.server.lobby.following import BYTES_A_SECOND, SENT_AT_ONCE
from spieltisch.server.routing import answers, table_work
from spieltisch.server.tables.directory import Tables
from spieltisch.server.tables.table import Table
from spieltisch.server.tables.uptime import Uptime
from spieltisch.store import Store, StoreError
from spieltisch.tournament.terms import refusal

log = logging.getLogger(__name__)

MOST_LISTED = 50
"""Of a person's own, and as many of the others."""
PAUSE_SECONDS = 1
"""Between two looks at a tournament that is followed. Looking also finds what another server has changed."""
READS = 600
"""Of one person, or of one address that has not signed in, at once. After that, five a second."""


class Showing:
    def __init__(
        self,
        nursery: trio.Nursery,
        store: Store,
        bus: Bus,
        uptime: Uptime,
        tables: Tables,
        evenings: Evenings,
    ) -> None:
        self._nursery = nursery
        self._store = store
        self._uptime = uptime
        self._tables = tables
        self._evenings = evenings
        self._overviews = Overviews(store)
        self._reads = Allowance(bus, "tournaments", READS, 0.2)
        self._followers: dict[str, dict[Link, Participation | None]] = {}
        """By tournament, with what each was last told that it is to them."""

    def tidy(self) -> None:
        self._reads.tidy()

    @answers(messages.ListTournaments)
    async def listed(self, link: Link, _: messages.ListTournaments | None = None) -> list[TournamentSummary]:
        person = link.person.id
        await self._admit(link)
        await self._evenings.gather(link.person)
        found = await self._store.read(
            lambda tx: (
                tx.tournaments.of_person(person, MOST_LISTED) + tx.tournaments.listed(person, MOST_LISTED)
            )
        )
        return [
            TournamentSummary(
                one.id, one.terms, one.phase, organiser, players, one.round, one.organiser == person, playing
            )
            for one, organiser, players, playing in found
        ]

    @answers(messages.GetTournament, before_hello=True)
    async def get(self, link: Link, request: messages.GetTournament) -> TournamentView:
        await self._admit(link)
        view = await self.view(link, request.tournament)
        if request.follow:
            await self.disconnect(link)
            if request.tournament not in self._followers:
                self._nursery.start_soon(self._keep_told, request.tournament)
            self._followers.setdefault(request.tournament, {})[link] = None
        return view

    @answers(messages.UnfollowTournament, before_hello=True)
    async def unfollow(self, link: Link, _: messages.UnfollowTournament) -> None:
        await self.disconnect(link)

    @answers(messages.GetRound, before_hello=True)
    async def round(self, link: Link, request: messages.GetRound) -> tuple[PairingInfo, ...]:
        await self._admit(link)
        overview = await self._overviews.of(request.tournament)
        if not 1 <= request.round <= overview.tournament.round:
            raise refusal("unknown_round", round=request.round)
        return overview.pairings(request.round)

    @answers(messages.ExportTournament, before_hello=True)
    async def export(self, link: Link, request: messages.ExportTournament) -> str:
        await self._admit(link)
        write = exports.standings_csv if request.what == "standings" else exports.results_csv
        overview = await self._overviews.of(request.tournament)
        return await trio.to_thread.run_sync(write, overview, limiter=self._overviews.adding_up)

    async def _admit(self, link: Link) -> None:
        if not self._reads.take(link.signed_in.id if link.signed_in else link.address):
            raise Refusal("too_fast")
        if not link.signed_in:
            await self._store.read(house_rules.check_public)

    async def view(self, link: Link, tournament_id: str) -> TournamentView:
        overview = await self._overviews.of(tournament_id)
        return TournamentView(await self._info(overview), await self._participation(overview, link))

    async def _participation(self, overview: Overview, link: Link) -> Participation:
        """Somebody may have left their table, and still play in the next round."""
        person = link.signed_in
        you = overview.participation(person)
        with suppress(Refusal):
            if person and you.table and (await self._tables.peek(you.table)).is_seated(person.id):
                return you
        return replace(you, table=None)

    async def _info(self, overview: Overview) -> TournamentInfo:
        tournament = overview.tournament
        organiser, rules = await self._store.read(
            lambda tx: (tx.people.by_id(tournament.organiser or -1), house_rules.load(tx))
        )
        info = overview.info(organiser.nick if organiser else "", self._uptime.now(), wall_time())
        pairings = info.pairings
        if tournament.terms.format == "evening" and tournament.phase != "over":
            pairings = tuple(map(overview.evening_table, await self._evenings.tables_of(tournament)))
        if rules.spectators:
            playing = [one.table for one in pairings if one.table and one.state == "playing"]
            scores = await self._tables.ask(playing, self._running_scores)
            pairings = tuple(with_running_scores(one, scores.get(one.table or "")) for one in pairings)
        return replace(info, pairings=pairings)

    @table_work
    def _running_scores(self, table: Table) -> list[int | float] | None:
        """They are worked out from the spectators' view, so they can tell no secret."""
        if table.phase == "playing" and type(game := table.position.game).standing is not Game.standing:
            # A game that needs a secret for them fails at it.
            with suppress(Exception):
                return [score + 0 for score in game.standing(table.position.view(None)).scores]
        return None

    # Followers.

    async def connect(self, link: Link) -> None:
        """A connection that has signed in follows on, and is told what the tournament is to it."""

    async def disconnect(self, link: Link) -> None:
        for followers in self._followers.values():
            followers.pop(link, None)

    async def _keep_told(self, tournament_id: str) -> None:
        followers, told, pause = self._followers[tournament_id], None, float(PAUSE_SECONDS)
        while followers:
            await trio.sleep(pause)
            try:
                overview = await self._overviews.of(tournament_id)
                info = await self._info(overview)
                # The time alone is no news.
                news = replace(info, now=0, due=overview.tournament.ends or info.due)
                sent = await self._send(overview, info, changed=news != told)
                told, pause = news, PAUSE_SECONDS + sent / BYTES_A_SECOND
            except (Refusal, StoreError) as error:
                if isinstance(error, Refusal) and error.code == "unknown_tournament":
                    while followers:
                        followers.popitem()[0].send(encode(TournamentChanged(tournament_id)))
            except Exception:
                log.exception("a tournament could not be shown")
        del self._followers[tournament_id]

    async def _send(self, overview: Overview, info: TournamentInfo, changed: bool) -> int:
        """It gives the number of bytes."""
        followers, encoded, sent = self._followers[info.id], cast(TournamentInfo, Raw(encode(info))), 0
        for number, link in enumerate(list(followers), 1):
            you = await self._participation(overview, link)
            if link in followers and (changed or you != followers[link]):
                followers[link] = you
                link.send(frame := encode(TournamentChanged(info.id, TournamentView(encoded, you))))
                sent += len(frame)
            if number % SENT_AT_ONCE == 0:
                await trio.lowlevel.checkpoint()
        return sent
