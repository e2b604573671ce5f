"""Finds the table that takes the most from a hand, within a given amount of work.

The search walks through the tiles by number, and within a number by colour. At each it decides which of the
colour's two open runs go on, and how many copies join that number's groups. All that the future depends on
is how long the open runs are, up to three, so positions repeat and each is looked at once.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from spieltisch.kits.drafts import Layout, pieces_of
from spieltisch.kits.numbered import JOKER
from spieltisch_games.tile_rummy.melding import TOP, arrange

Runs = tuple[int, int]
"""The lengths of a colour's open runs, the shorter first. 3 stands for any that may end."""


class Choice(NamedTuple):
    going_on: tuple[bool, bool]
    runs: Runs
    grouped: int
    jokers: int
    left: int
    """The copies that stay in the hand."""


@cache
def _choices(runs: Runs, needed: int, held: int, jokers: int, room: int) -> list[Choice]:
    """With `room` for so many more tiles in the runs of this colour, jokers counted."""
    choices = {}
    ways = [(True, False) if length in (0, 3) else (True,) for length in runs]
    for going_on in ((first, second) for first in ways[0] for second in ways[1]):
        low, high = sorted(min(length + 1, 3) * on for length, on in zip(runs, going_on, strict=True))
        if any(length and 3 - length > room for length in (low, high)):
            continue
        for grouped in range(3):
            used = sum(going_on) + grouped
            real = min(used, needed + held)
            if real >= needed and used - real <= jokers:
                choices[low, high, grouped] = Choice(
                    going_on, (low, high), grouped, used - real, needed + held - real
                )
    return sorted(choices.values(), key=lambda choice: (choice.jokers, choice.left, choice.grouped))


class Rebuilding:
    """`cost` is what a tile costs that stays in the hand."""

    def __init__(
        self, table: Layout, hand: Sequence[str], colours: Sequence[str], cost: Callable[[str], int]
    ) -> None:
        self.tiles = [f"{colour}{number}" for number in range(1, TOP + 1) for colour in colours]
        needed, held = Counter(pieces_of(table)), Counter(hand)
        self.jokers, self.spare_jokers = needed[JOKER] + held[JOKER], held[JOKER]
        self.joker_cost = cost(JOKER)
        self.stops = [(needed[tile], held[tile], cost(tile)) for tile in self.tiles]
        self.rooms = [[self._room(at, jokers) for jokers in range(3)] for at in range(len(self.tiles))]
        self.seen: dict[tuple[int, tuple[Runs, ...], int, int, bool], int] = {}
        self.path: list[Choice] = []
        self.best: list[Choice] | None = None

    def _room(self, at: int, jokers: int) -> int:
        ahead = self.stops[at + 4 : at + 9 : 4]
        for room, (needed, held, _) in enumerate(ahead):
            jokers -= not needed + held
            if jokers < 0:
                return room
        return len(ahead)

    def search(self, to_beat: int, work: int, out_of_time: Callable[[], bool]) -> Layout | None:
        """A table that leaves a hand which costs less than `to_beat`, if one is found in `work` positions."""
        self.to_beat, self.work, self.out_of_time = to_beat, work, out_of_time
        self._visit(0, ((0, 0),) * 4, self.jokers, 0, False, 0)
        return self._layout(self.best) if self.best else None

    def _visit(
        self, at: int, runs: tuple[Runs, ...], jokers: int, grouped: int, twice: bool, cost: int
    ) -> None:
        """`runs` begins with the colour whose turn it is. `twice` says that the groups hold a tile twice."""
        if at % 4 == 0:
            if grouped not in ((6, 7, 8) if twice else (0, 3, 4)):
                return
            grouped, twice = 0, False
        if at == len(self.stops):
            cost += jokers * self.joker_cost
            if jokers <= self.spare_jokers and cost < self.to_beat:
                self.to_beat, self.best = cost, self.path.copy()
            return
        position = at, runs, jokers, grouped, twice
        if self.seen.get(position, self.to_beat) <= cost:
            return
        self.seen[position] = cost
        self.work -= 1
        if self.work % 256 == 0 and self.out_of_time():
            self.work = 0
        needed, held, price = self.stops[at]
        for choice in _choices(runs[0], needed, held, jokers, self.rooms[at][jokers]):
            if self.work > 0 and (total := cost + choice.left * price) < self.to_beat:
                self.path.append(choice)
                after = (*runs[1:], choice.runs)
                self._visit(
                    at + 1,
                    after,
                    jokers - choice.jokers,
                    grouped + choice.grouped,
                    twice or choice.grouped == 2,
                    total,
                )
                self.path.pop()

    def _layout(self, path: list[Choice]) -> Layout:
        melds: list[list[str]] = []
        open_runs: list[list[list[str]]] = [[[], []] for _ in range(4)]
        groups: list[list[str]] = [[], []]
        for at, (tile, choice) in enumerate(zip(self.tiles, path, strict=True)):
            copies = [tile] * (sum(choice.going_on) + choice.grouped - choice.jokers) + [
                JOKER
            ] * choice.jokers
            runs = sorted(open_runs[at % 4], key=len)
            melds += [run for run, on in zip(runs, choice.going_on, strict=True) if not on]
            open_runs[at % 4] = [
                [*run, copies.pop()] if on else [] for run, on in zip(runs, choice.going_on, strict=True)
            ]
            for group in sorted(groups, key=len)[: choice.grouped]:
                group.append(copies.pop())
            if at % 4 == 3:
                melds += groups if len(groups[0] + groups[1]) >= 6 else [groups[0] + groups[1]]
                groups = [[], []]
        melds += [run for runs in open_runs for run in runs]
        return tuple(arrange(meld) for meld in melds if meld)
