"""Solves guessed deals until the work is done, and sums up how they end."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from spieltisch.api.sight import Sight
from spieltisch.kits.tricks.compiled.deals import Guesser
from spieltisch.kits.tricks.compiled.layout import MOST_CARDS, MOST_SEATS
from spieltisch.kits.tricks.compiled.search import solve
from spieltisch.kits.tricks.goal import Goal
from spieltisch.kits.tricks.knowledge import Knowledge

WORK = 100_000
"""The positions that an effort of 1 looks at."""
GUESSES, MOST_SOLVED, BATCH = 400, 300, 8
"""The deals that it guesses, that it picks among those by their odds, and that it solves in one call."""
WHOLE, ENDING = 16, 9
"""A rest of up to `WHOLE` cards is searched through. Of a longer one, only the `ENDING` is."""
BLUR = 7 / 120
"""Real play ends elsewhere than the solver's: by about this share of the eyes, if all cards are to come."""
GREED = 0.05
"""What all eyes are worth for themselves, as a share of the range of the points."""
LOYALTY = 0.5
"""The standard errors by which a card must beat the habit."""


class SolvedDeals:
    """An `Outlook`. `counts` has a row for each deal and a column for each card."""

    def __init__(self, known: Knowledge, cards: Sequence[str | None], counts: Any, shares: Any) -> None:
        self._known, self._shares = known, shares / shares.sum()
        self._column = {card: column for column, card in enumerate(cards)}
        self._sign = 1 if known.attacking else -1
        if known.goal.tricks:
            self._made, self._lost_prizes, self._top, self._blur = 1 - counts, 0, 1, 0.0
        else:
            defended, self._lost_prizes = np.divmod(counts, _eye(known))
            self._made, self._top = known.all_eyes - defended, known.all_eyes
            self._blur = BLUR * known.all_eyes * (1 - len(known.view.plays()) / len(known.pack)) ** 1.5

    def points(self, card: str | None = None, goal: Goal | None = None) -> float:
        values = self._blurred(self._table(goal or self._known.goal))
        return float(self._sign * self._shares @ values[:, self._column[card]])

    def chance(self, card: str | None = None) -> float:
        won = float(self._shares @ self._wins()[:, self._column[card]])
        return min(max(won if self._known.attacking else 1 - won, 0), 1)

    def error(self, card: str, other: str) -> float:
        return float(self._beyond(self._wins(), other)[1][self._column[card]])

    def best(self, habit: str) -> str:
        table = self._table(self._known.goal)
        table += np.linspace(0, GREED * np.ptp(table), len(table))
        gains, errors = self._beyond(self._sign * (self._blurred(table) - self._lost_prizes), habit)
        margins = gains - LOYALTY * errors
        return str([*self._column][margins.argmax()]) if margins.max() > 1e-9 else habit

    def _table(self, goal: Goal) -> Any:
        return np.array([goal.points(made) for made in range(self._top + 1)], float)

    def _wins(self) -> Any:
        return self._blurred(1.0 * (self._table(self._known.goal) > 0))

    def _blurred(self, table: Any) -> Any:
        """The table's values for each deal and card."""
        if reach := int(3 * self._blur):
            bell = np.exp(-0.5 * (np.arange(-reach, reach + 1) / self._blur) ** 2)
            table = np.convolve(np.pad(table, reach, "edge"), bell / bell.sum(), "valid")
        return table[self._made]

    def _beyond(self, values: Any, card: str) -> tuple[Any, Any]:
        """Each card's mean gain over this one, and its standard error."""
        gains = values - values[:, [self._column[card]]]
        means = self._shares @ gains
        return means, np.sqrt(self._shares**2 @ (gains - means) ** 2)


def outlook(known: Knowledge, sight: Sight[Any], cards: Sequence[str], effort: float) -> SolvedDeals | None:
    if len(known.pack) > MOST_CARDS or len(known.view.players) > MOST_SEATS:
        return None
    guesser, rng = Guesser(known), np.random.default_rng(sight.rng.getrandbits(64))
    layout = guesser.layout
    _aim(layout, known, guesser.cards)
    rows, parties, odds = guesser.guess(round(effort * GUESSES) + 1, rng)
    if not odds.sum():
        return None
    picked, shares = _pick(odds, round(effort * MOST_SOLVED) + 1, rng)
    rows, parties = rows[picked], parties[picked]

    choices = np.array([guesser.bit[card] for card in cards] or [-1])
    counts = np.empty((len(rows), len(choices)), np.int64)
    work, solved = round(effort * WORK), 0
    while solved < len(rows) and (not solved or (work > 0 and not sight.out_of_time())):
        batch = slice(solved, solved := min(solved + BATCH, len(rows)))
        layout["work"] = 4 * WORK
        solve(layout, rows[batch], parties[batch], choices, counts[batch])
        work -= 4 * WORK - int(layout["work"])
    return SolvedDeals(known, cards or [None], counts[:solved], shares[:solved])


def _eye(known: Knowledge) -> int:
    """What the search counts for an eye. The prizes that are taken are counted below that."""
    return 1 + known.pack.count(known.goal.prize)


def _aim(layout: Any, known: Knowledge, cards: Sequence[str]) -> None:
    left = len(known.pack) - len(known.view.plays()) - len(known.pack) % len(known.view.players)
    layout["exact"] = left if left <= WHOLE or known.goal.tricks == "none" else ENDING
    if known.goal.tricks:
        layout["worth"], layout["enough"], layout["ducking"] = 1, 1, known.goal.tricks == "none"
    else:
        layout["worth"] *= _eye(known)
        layout["worth"][: len(cards)] += [card == known.goal.prize for card in cards]
        layout["eye"], layout["enough"] = 1 / _eye(known), layout["worth"].sum()


def _pick(odds: Any, count: int, rng: np.random.Generator) -> tuple[Any, Any]:
    """Systematic resampling: deals in random order, and how often each was picked."""
    marks = (np.arange(count) + rng.random()) * odds.sum() / count
    times = np.bincount(np.searchsorted(odds.cumsum()[:-1], marks))
    picked = rng.permutation(np.flatnonzero(times))
    return picked, times[picked]
