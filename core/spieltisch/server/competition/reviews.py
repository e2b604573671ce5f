"""Reviews of finished matches: who gets one, and the work on them in the background.

The store holds the queue and all progress. A server claims the review that has waited longest, works on it
for a few seconds, and puts it back at the end of the queue.
"""

import logging
import time

import msgspec

from spieltisch import review
from spieltisch.api.errors import Refusal
from spieltisch.api.game import AnyGame
from spieltisch.api.text import t
from spieltisch.bots.appraising import can_appraise
from spieltisch.protocol.lobby import PastMatch
from spieltisch.protocol.reviews import BeginReview, GetReview, ReviewInfo
from spieltisch.referee.record import Record
from spieltisch.registry import Registry
from spieltisch.server.accounts.people import Link
from spieltisch.server.chores import Chore
from spieltisch.server.competition.history import own_match, record_of
from spieltisch.server.routing import answers
from spieltisch.server.tables.background import Background
from spieltisch.store import Store, StoreError, Transaction
from spieltisch.store.reviews import ReviewRow

log = logging.getLogger(__name__)

MOST_A_DAY = 20
"""A person begins at most so many reviews in any 24 hours."""
SLICE_SECONDS = 2.0
CLAIM_SECONDS = 30.0
"""After so long, a review whose server has gone is taken up again."""
LOOK_SECONDS = 5.0


class Reviews:
    def __init__(self, store: Store, registry: Registry, background: Background) -> None:
        self._store = store
        self._registry = registry
        self._background = background
        self.chore = Chore(LOOK_SECONDS, self._work, "reviews have to wait")
        self.chore.hurry()

    @answers(GetReview)
    async def get(self, link: Link, request: GetReview) -> ReviewInfo:
        def read(tx: Transaction) -> tuple[PastMatch, ReviewInfo | None]:
            match = own_match(tx, link.person.id, request.match)
            row = tx.reviews.get(match.id, match.seat)
            return match, _info(row) if row else None

        match, info = await self._store.read(read)
        return info or ReviewInfo("unasked" if self._supports(match) else "unsupported")

    @answers(BeginReview)
    async def begin(self, link: Link, request: BeginReview) -> ReviewInfo:
        person, asking = link.person.id, GetReview(request.match)

        def write(tx: Transaction) -> None:
            match, now = own_match(tx, person, request.match), time.time()
            is_new = tx.reviews.get(match.id, match.seat) is None
            if is_new and tx.reviews.count_asked(person, now - 86_400) >= MOST_A_DAY:
                raise Refusal("too_many_reviews", t("error.too_many_reviews", count=MOST_A_DAY))
            tx.reviews.ask(match.id, match.seat, person, now)

        info = await self.get(link, asking)
        if info.phase == "unsupported":
            raise Refusal("no_review")
        if info.phase not in ("unasked", "failed"):
            return info
        await self._store.write(write)
        self.chore.hurry()
        return await self.get(link, asking)

    def _supports(self, match: PastMatch) -> bool:
        try:
            game, options = self._registry.choose(match.game, match.options)
        except Refusal:
            return False
        return can_appraise(game(options, len(match.players)))

    async def _work(self) -> None:
        """On whatever is due, whichever server was asked for it."""
        while await self._store.read(lambda tx: tx.reviews.next_due(time.time())):
            if row := await self._store.write(_claim):
                await self._advance(row)

    async def _advance(self, row: ReviewRow) -> None:
        try:
            record = await self._store.read(lambda tx: record_of(tx, row.match))
            game = self._registry.find_game(record.header.game)[0]
            after = await self._background.run(None, _work_on, row, game, record, SLICE_SECONDS)
        except StoreError:
            raise
        except (Exception, SystemExit) as error:
            log.warning("the review of match %d failed: %r", row.match, error)
            after = row._replace(phase="failed")
        await self._store.write(lambda tx: tx.reviews.save(after, time.time()))


def _claim(tx: Transaction) -> ReviewRow | None:
    if row := tx.reviews.next_due(now := time.time()):
        tx.reviews.save(row, now + CLAIM_SECONDS)
    return row


def _work_on(row: ReviewRow, game: type[AnyGame], record: Record, seconds: float) -> ReviewRow:
    """In a worker process. It judges at least one move."""
    decisions, verdicts, judged = review.decisions(game, record, row.seat), _verdicts(row), row.judged
    until = time.monotonic() + seconds
    for decision in decisions[judged:]:
        if verdict := review.judge(decision):
            verdicts.append(verdict)
        judged += 1
        if time.monotonic() >= until:
            break
    return row._replace(
        phase="running" if judged < len(decisions) else "done",
        judged=judged,
        moves=len(decisions),
        verdicts=msgspec.msgpack.encode(verdicts),
    )


def _verdicts(row: ReviewRow) -> list[review.MoveVerdict]:
    return msgspec.msgpack.decode(row.verdicts, type=list[review.MoveVerdict]) if row.verdicts else []


def _info(row: ReviewRow) -> ReviewInfo:
    """Only the whole match shows which moves were the worst."""
    verdicts = _verdicts(row) if row.phase == "done" else []
    mistakes, chances = tuple(review.mistakes(verdicts)), tuple(review.chances(verdicts))
    return ReviewInfo(row.phase, row.judged, row.moves, mistakes, chances)
