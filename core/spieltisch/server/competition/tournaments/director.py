"""Does what a tournament is due for: seats a round, has its tables opened and stopped, and ends it.

It keeps nothing between two looks. So a restart, or another server, goes on from what is stored.
"""

import logging
from functools import partial

import trio
import trio_parallel
from msgspec.structs import replace

from spieltisch.api.errors import SpieltischError
from spieltisch.bus import Bus
from spieltisch.referee.referee import seat_game
from spieltisch.registry import Registry
from spieltisch.seating import SeatedRound
from spieltisch.server.competition.tournaments.changes import Changes, wall_time
from spieltisch.server.competition.tournaments.round_tables import RoundTables
from spieltisch.server.tables.matches import Dealer
from spieltisch.server.tables.uptime import Uptime
from spieltisch.store import Store, StoreError, Transaction
from spieltisch.store.tournaments import Excerpt
from spieltisch.tournament import absence, rounds, seating
from spieltisch.tournament.state import Tournament

log = logging.getLogger(__name__)

RETRY_MS = 10_000
SEARCH_SECONDS = 120
"""When the process that seats a round is ended."""
SWEEP_SECONDS = 3600

_ATTENDED = "attended tournaments"
"""It only spares other servers the same work. That a step is taken once is for the store to ensure."""


class Director:
    def __init__(
        self,
        nursery: trio.Nursery,
        store: Store,
        bus: Bus,
        registry: Registry,
        uptime: Uptime,
        dealer: Dealer,
        tables: RoundTables,
        changes: Changes,
    ) -> None:
        self._nursery = nursery
        self._store = store
        self._bus = bus
        self._registry = registry
        self._uptime = uptime
        self._dealer = dealer
        self._tables = tables
        self._changes = changes
        self._attended: dict[str, bool] = {}
        """Those that a task is looking at, and whether each was woken since it began."""
        self._searches = trio.CapacityLimiter(1)
        self._swept_at = trio.current_time()

    async def wake_due(self) -> None:
        now = self._uptime.now()
        for tournament_id in await self._store.read(lambda tx: tx.tournaments.due(now, wall_time())):
            if not self._bus.values(_ATTENDED, tournament_id):
                self.wake(tournament_id)

    async def tidy(self, expire_after: float) -> None:
        if trio.current_time() - self._swept_at >= SWEEP_SECONDS:
            self._swept_at = trio.current_time()
            await self._store.write(lambda tx: tx.tournaments.delete_unstarted(expire_after))

    def wake(self, tournament_id: str) -> None:
        if tournament_id not in self._attended:
            self._bus.put(_ATTENDED, tournament_id, 1)
            self._nursery.start_soon(self._attend, tournament_id)
        self._attended[tournament_id] = True

    async def _attend(self, tournament_id: str) -> None:
        try:
            while self._attended[tournament_id]:
                self._attended[tournament_id] = False
                await self._look_at(tournament_id)
        except StoreError as error:
            log.warning("%s; trying again", error)
        finally:
            del self._attended[tournament_id]
            self._bus.remove(_ATTENDED, tournament_id)

    async def _look_at(self, tournament_id: str) -> None:
        """Take one step. A step that changes the tournament wakes it for the next."""
        if (seen := await self._store.read(lambda tx: tx.tournaments.load(tournament_id))) is None:
            return
        try:
            await self._step(seen)
            due = _next_look(seen)
        except (Exception, SystemExit) as error:
            known = isinstance(error, SpieltischError)
            log.warning("tournament %s cannot go on for now: %r", tournament_id, error, exc_info=not known)
            due = self._uptime.now() + RETRY_MS

        # An earlier round changes only by a correction, which shows in the notes.
        latest = replace(seen, pairings=tuple(seen.pairings_of(seen.round)))

        def rest(tx: Transaction) -> None:
            if tx.tournaments.load(tournament_id, Excerpt(seen.round)) == latest:
                tx.tournaments.save(replace(latest, due=due), latest)

        if due != seen.due and not self._attended[tournament_id]:
            await self._store.write(rest)

    async def _step(self, tournament: Tournament) -> None:
        advance = partial(rounds.advance, uptime=self._uptime.now(), at=wall_time())
        if advance(tournament) != tournament:
            await self._changes.make(tournament.id, advance)
        elif tournament.phase == "seating":
            await self._begin_round(tournament)
        elif tournament.phase == "playing" and tournament.terms.format != "evening":
            await self._tables.supervise(tournament)

    async def _begin_round(self, asked: Tournament) -> None:
        seated, terms, begun = await self._seat(asked), asked.terms, False
        if terms.same_deals:
            # A puzzle may take a while to make, which must not come out of the round's time.
            game = seat_game(*self._registry.choose(terms.game, terms.options), terms.seats)
            await self._dealer.deal_alike(game, asked.id, asked.round + 1)

        def begin(now: Tournament) -> Tournament:
            # Who has come meanwhile is late. For any other change, the round is seated anew.
            stayed = {one.number for one in asked.active} <= {one.number for one in now.active}
            same = (now.phase, now.terms, now.pairings) == (asked.phase, asked.terms, asked.pairings)
            nonlocal begun
            begun = stayed and same
            return rounds.begin_round(now, seated, self._uptime.now()) if begun else now

        after = await self._changes.make(asked.id, begin)
        if begun:
            self._tables.tell_byes(after)

    async def _seat(self, tournament: Tournament) -> tuple[SeatedRound, ...]:
        if not seating.needs_search(tournament):
            return await trio.to_thread.run_sync(seating.seat_rounds, tournament)
        if not seating.is_planned(tournament):
            return await self._search(tournament)
        try:
            return await self._search(tournament, self._registry.seating_planner())
        except (Exception, SystemExit) as error:
            log.warning("a round is seated by points, as the planner has failed: %r", error)
            return await trio.to_thread.run_sync(seating.seat_rounds, tournament)

    async def _search(self, *arguments: object) -> tuple[SeatedRound, ...]:
        async with self._searches:
            with trio.fail_after(SEARCH_SECONDS):
                found: tuple[SeatedRound, ...] = await trio_parallel.run_sync(
                    seating.seat_rounds, *arguments, kill_on_cancel=True, limiter=trio.CapacityLimiter(1)
                )
        return found


def _next_look(tournament: Tournament) -> int | None:
    if tournament.phase != "playing" or tournament.terms.format == "evening":
        return None
    inspection = absence.next_inspection(tournament)
    return inspection if tournament.ends is None else min(inspection, tournament.ends)
