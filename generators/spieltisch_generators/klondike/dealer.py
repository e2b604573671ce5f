"""Finds a deal that suits the options and the level, with a plan that wins it."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from importlib.util import find_spec
from typing import TYPE_CHECKING

from spieltisch.generator import CannotGenerate
from spieltisch_generators.klondike.board import deal, draws_to
from spieltisch_generators.klondike.cards import ACE, DEPTH, FACE_UP, RANKS, STOCK, Move, parents
from spieltisch_generators.klondike.grade import WINS, wins
from spieltisch_generators.klondike.options import KlondikeOptions
from spieltisch_generators.klondike.search import GaveUp, quick_search
from spieltisch_generators.splitmix import below, stream

if TYPE_CHECKING:
    from spieltisch_generators.klondike.schedule import MoveOrderModel

Won = tuple[list[int], list[Move]]

POSITIONS = 3_000
SCHEDULE_LIMIT = {1: 0.05, 3: 0.3}
"""Deterministic seconds, by draw."""
BUILD_LIMIT = 0.1
MOST_SHUFFLES = 1_000
MOST_BUILDS = 30
MOST_SWAPS = 1_500


def _schedule(deck: Sequence[int], loose: Sequence[int] = ()) -> "MoveOrderModel":
    try:
        from spieltisch_generators.klondike.schedule import MoveOrderModel
    except ImportError:
        raise CannotGenerate("these options need OR-Tools, which is not installed") from None
    return MoveOrderModel(deck, loose)


class DealSearch:
    """Every limit counts work and not time, so a seed gives the same deal everywhere."""

    def __init__(self, seed: int, level: str | None, options: KlondikeOptions) -> None:
        self._chance = stream(seed)
        self._options = options
        self._draw = options.draw
        self._band = None if level is None else WINS[options.draw][level]

    def deal(self) -> Won:
        found = self._to_order() if self._options.to_order else self._at_random()
        if found is None:
            raise CannotGenerate("found no winnable deal of this level with these options: ask for less")
        return found

    def _at_random(self) -> Won | None:
        for _ in range(MOST_SHUFFLES):
            deck = self._shuffled(range(52))
            if self._miss(deck) == 0 and (plan := self._solve(deck)):
                return deck, plan
        return None

    def _solve(self, deck: list[int]) -> list[Move] | None:
        try:
            plan = quick_search(deal(deck), self._draw, POSITIONS)
        except GaveUp:
            # A schedule for draw three costs as much as a hundred fresh deals, so it has to be asked for.
            if (self._draw == 3 or not find_spec("ortools")) and not self._options.stubborn:
                return None
            schedule = _schedule(deck)
            if self._draw == 3:
                schedule.draw_three()
            found = schedule.solve(SCHEDULE_LIMIT[self._draw])
            return found[1] if found else None
        return None if self._options.stubborn else plan

    def _to_order(self) -> Won | None:
        built = next(filter(None, (self._build() for _ in range(MOST_BUILDS))), None)
        if built is None:
            return None
        deck, plan = built
        if self._draw == 3:
            deck[STOCK.start :] = self._stack(deck[STOCK.start :], plan)
        return built if self._miss(deck) == 0 else self._tune(deck)

    def _build(self) -> Won | None:
        """Shuffle, and let the schedule deal anew the places that the order concerns, and two others."""
        options, deck = self._options, self._shuffled(range(52))
        loose = set(self._shuffled(range(52))[:2])
        if options.ace_depth:
            loose.update(place for place, card in enumerate(deck) if card % RANKS == ACE)
            loose.update(self._shuffled(p for p, depth in DEPTH.items() if depth >= options.ace_depth)[:4])
        if options.opening_moves:
            loose.update(FACE_UP)
            # A run among the loose cards makes sure that so many moves can be had.
            card = self._shuffled(c for c in deck if 0 < c % RANKS < RANKS - options.opening_moves)[0]
            for _ in range(options.opening_moves):
                loose.add(deck.index(card))
                card = parents(card)[below(self._chance, 2)]
            loose.add(deck.index(card))
        schedule = _schedule(deck, self._shuffled(sorted(loose)))
        if options.ace_depth:
            schedule.bury_aces(options.ace_depth)
        if options.opening_moves:
            schedule.open_with(options.opening_moves)
        return schedule.solve(BUILD_LIMIT)

    def _stack(self, stock: list[int], plan: list[Move]) -> list[int]:
        """Order the stock so that drawing in threes offers each card when a plan for draw one needs it."""
        stacked = stock.copy()
        vacant, waste = list(range(len(stock))), 0
        for card in dict.fromkeys(card for card, _ in plan if card in stock):
            within_reach = [i for i in range(len(vacant)) if draws_to(i, waste, len(vacant), 3) >= 0]
            waste = within_reach[below(self._chance, len(within_reach))]
            stacked[vacant.pop(waste)] = card
        return stacked

    def _tune(self, deck: list[int]) -> Won | None:
        """Swap cards that the order does not concern, never away from the level, until the deal has it."""
        free = [p for p, card in enumerate(deck) if p not in FACE_UP and card % RANKS != ACE]
        miss = self._miss(deck)
        for _ in range(MOST_SWAPS):
            a, b = self._shuffled(free)[:2]
            swapped = deck.copy()
            swapped[a], swapped[b] = deck[b], deck[a]
            if (new_miss := self._miss(swapped)) > miss:
                continue
            with suppress(GaveUp):
                if plan := quick_search(deal(swapped), self._draw, POSITIONS):
                    deck, miss = swapped, new_miss
                    if miss == 0:
                        return deck, plan
        return None

    def _miss(self, deck: list[int]) -> int:
        """By how many playouts the deal misses the level."""
        if self._band is None:
            return 0
        won = wins(deal(deck), self._draw)
        return max(self._band[0] - won, won - self._band[-1], 0)

    def _shuffled(self, things: Iterable[int]) -> list[int]:
        row = list(things)
        for k in range(1, len(row)):
            other = below(self._chance, k + 1)
            row[k], row[other] = row[other], row[k]
        return row
