"""A measured figure with its 95 % interval, and what is wanted of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist, fmean, stdev
from typing import Literal, NamedTuple

from spieltisch.arena import wilson


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def mean(values: Sequence[float]) -> Estimate:
    """Of independent values."""
    middle, reach = fmean(values), NormalDist().inv_cdf(0.975) * stdev(values) / sqrt(len(values))
    return Estimate(middle, middle - reach, middle + reach)


def percentage(hits: int, tries: int) -> Estimate:
    low, high = wilson(hits, tries)
    return Estimate(100 * hits / tries, 100 * low, 100 * high)


def exactly(value: float) -> Estimate:
    """For what has no interval, such as the longest wait."""
    return Estimate(value, value, value)


class Wanted(NamedTuple):
    relation: Literal["at least", "at most", "clearly above"]
    """The last is asked of the whole interval, and the others of the value."""
    bound: float

    def is_met_by(self, estimate: Estimate) -> bool:
        return {
            "at least": estimate.value >= self.bound,
            "at most": estimate.value <= self.bound,
            "clearly above": estimate.low > self.bound,
        }[self.relation]


@dataclass(frozen=True)
class Figure:
    what: str
    """With the game, the judge and the unit."""
    sample: str
    """Such as "300 deals"."""
    estimate: Estimate
    wanted: Wanted | None = None

    @property
    def holds(self) -> bool:
        return self.wanted is None or self.wanted.is_met_by(self.estimate)
