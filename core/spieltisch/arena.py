"""Matches between bots, and what they add up to."""

import multiprocessing
import signal
import time
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from math import sqrt
from statistics import fmean
from typing import Any

from msgspec import Struct

from spieltisch.api.errors import SpieltischError
from spieltisch.api.game import AnyGame
from spieltisch.api.moves import Move
from spieltisch.api.text import Text
from spieltisch.bots import decide, levels_for
from spieltisch.bots.levels import LEVELS
from spieltisch.match import Match
from spieltisch.referee.chance import key_from_seed
from spieltisch.registry import installed

MOST_INPUTS = 100_000
_Z95 = 1.959964


class Contest(Struct, frozen=True):
    """Who plays what. Each bot has one seat."""

    game: type[AnyGame]
    bots: tuple[str, ...]
    options: Mapping[str, Any] = {}
    seed: int = 0

    def check(self) -> None:
        """Raise what would otherwise go wrong in every match."""
        known = levels_for(self.game, installed().bots)
        if not known:
            raise SpieltischError(f"{self.game.id} has no bots")
        for bot in self.bots:
            if bot not in known:
                needs = "`bot`" if self.game.tick_rate else "`redeal` or `bot`, as it has secrets"
                advice = f"; for that its class needs the method {needs}" if bot in LEVELS else ""
                raise SpieltischError(f"{self.game.id} has no bot {bot!r} (bots: {', '.join(known)}){advice}")
        Match.new(self.game, len(self.bots), self.options, self.seed)


class MatchResult(Struct, frozen=True):
    """One match. Everything but its number is listed by bot."""

    number: int
    ranks: list[int]
    scores: list[float]
    seconds: list[list[float]]
    """The processor time of each move in which there was a choice."""


class Totals(Struct, frozen=True):
    """All matches. Each list is by bot."""

    matches: int
    wins: list[int]
    """First places. Partners who come first together have each won."""
    draws: int
    """Matches in which all came first."""
    intervals: list[tuple[float, float]]
    mean_scores: list[float]
    seconds_per_move: list[float]
    slowest_move: list[float]


def wilson(wins: int, matches: int) -> tuple[float, float]:
    """The 95 % Wilson score interval of the share of wins."""
    middle = wins + _Z95**2 / 2
    reach = _Z95 * sqrt(wins * (matches - wins) / matches + _Z95**2 / 4)
    low, high = (round(abs(middle + side) / (matches + _Z95**2), 4) for side in (-reach, reach))
    return low, high


def tally(results: Sequence[MatchResult]) -> Totals:
    bots = range(len(results[0].ranks))
    decided = [result for result in results if len(bots) == 1 or max(result.ranks) > 1]
    wins = [sum(result.ranks[bot] == 1 for result in decided) for bot in bots]
    seconds = [[taken for result in results for taken in result.seconds[bot]] or [0] for bot in bots]
    return Totals(
        len(results),
        wins,
        len(results) - len(decided),
        [wilson(won, len(results)) for won in wins],
        [round(fmean(result.scores[bot] for result in results), 4) for bot in bots],
        [round(fmean(taken), 4) for taken in seconds],
        [round(max(taken), 4) for taken in seconds],
    )


def play_matches(contest: Contest, matches: int, jobs: int = 1) -> Iterator[MatchResult]:
    """The results as they come. A match depends only on the contest and its number."""
    contest.check()
    if min(jobs, matches) == 1:
        yield from (play_match(contest, number) for number in range(matches))
        return
    others = set(multiprocessing.active_children())
    context, deaf = multiprocessing.get_context("spawn"), (signal.SIGINT, signal.SIG_IGN)
    with ProcessPoolExecutor(min(jobs, matches), context, signal.signal, deaf) as pool:
        try:
            for done in as_completed([pool.submit(play_match, contest, number) for number in range(matches)]):
                yield done.result()
        except BaseException:
            # The pool would wait for the matches under way, which can take minutes.
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()
            raise


def play_match(contest: Contest, number: int) -> MatchResult:
    """From match to match, each bot moves on by one seat."""
    table = _ArenaMatch(contest, number)
    try:
        while (outcome := table.match.outcome) is None:
            table.go_on()
    except SpieltischError as error:
        raise SpieltischError(f"match {number + 1}: {error}") from error
    seats = [(bot + number) % len(contest.bots) for bot in range(len(contest.bots))]
    return MatchResult(
        number,
        [outcome.ranks[seat] for seat in seats],
        [outcome.scores[seat] for seat in seats],
        [table.seconds[seat] for seat in seats],
    )


class _ArenaMatch:
    def __init__(self, contest: Contest, number: int) -> None:
        count = len(contest.bots)
        self.bots = [contest.bots[(seat - number) % count] for seat in range(count)]
        self.seed = f"{contest.seed}/{number}"
        self.match = Match.new(contest.game, count, contest.options, self.seed)
        self.seconds: list[list[float]] = [[] for _ in range(count)]
        self._told: list[list[Text]] = [[] for _ in range(count)]
        self._events_read = [0] * count
        self._last = -1
        self._reacted: dict[int, int] = {}

    def go_on(self) -> None:
        """Give the match its next input."""
        match = self.match
        if len(match.inputs) > MOST_INPUTS:
            raise SpieltischError(f"it has not ended after {MOST_INPUTS} inputs")
        if match.game.tick_rate:
            match.tick(*map(self._ask, range(match.seats)))
            return
        if self._react():
            return
        # Seats that move at once take turns.
        for seat in sorted(match.on_turn, key=lambda seat: (seat - self._last - 1) % match.seats):
            if move := self._ask(seat):
                self._last = seat
                match.play(seat, move)
                return
        alarm = match.game.alarm(match.state)
        if alarm is None:
            raise SpieltischError("nobody has a move, and no alarm is set")
        match.wait(max(alarm - match.now, 0) / 1000)

    def _react(self) -> bool:
        """Give the quickest bot its try at an optional move, unless an alarm rings before that."""
        match = self.match
        moments = ((match.position.reaction(seat, bot), seat) for seat, bot in enumerate(self.bots))
        due = [(at, seat) for at, seat in moments if at is not None and at != self._reacted.get(seat)]
        if not due:
            return False
        (moment, seat), alarm = min(due), match.game.alarm(match.state)
        if alarm is not None and alarm <= max(moment, match.now):
            match.wait(max(alarm - match.now, 0) / 1000)
            return True
        match.now = max(match.now, moment)
        self._reacted[seat] = moment
        if (move := self._ask(seat)) in match.position.optional(seat):
            match.play(seat, move)
        return True

    def _ask(self, seat: int) -> Move:
        match, bot = self.match, self.bots[seat]
        self._told[seat] += match.chronicle.told(seat, match.seats, start=self._events_read[seat])
        self._events_read[seat] = len(match.chronicle.events)
        seed = key_from_seed(f"{self.seed}/{len(match.inputs)}/{seat}")
        view, offers, plugin = (
            match.position.view(seat),
            match.position.offers(seat),
            installed().bots.get(bot),
        )
        started = time.process_time()
        move = decide(match.game, seat, view, self._told[seat], bot, seed, plugin=plugin)
        if move and (len(offers.plain) > 1 or offers.patterns or match.game.tick_rate):
            self.seconds[seat].append(time.process_time() - started)
        return move
