"""How the throws of three dice rank, and how many discs each is worth."""

from collections.abc import Sequence
from typing import NamedTuple

from spieltisch import Text, t

DISCS = 13
PLAIN, STRAIGHT, GENERAL, SCHOCK, SCHOCK_OUT = range(5)


class Throw(NamedTuple):
    """The better throw is the greater."""

    kind: int
    pips: tuple[int, ...]
    """From high to low."""

    @classmethod
    def of(cls, values: Sequence[int]) -> "Throw":
        high, middle, low = pips = tuple(sorted(values, reverse=True))
        if middle == 1:
            return cls(SCHOCK_OUT if high == 1 else SCHOCK, pips)
        if high == low:
            return cls(GENERAL, pips)
        return cls(STRAIGHT if high - middle == middle - low == 1 else PLAIN, pips)

    @property
    def discs(self) -> int:
        return (1, 2, 3, self.pips[0], DISCS)[self.kind]

    @property
    def name(self) -> Text:
        key = ("plain", "straight", "general", "schock", "out")[self.kind]
        pips = self.pips[::-1] if self.kind == STRAIGHT else self.pips
        return t(f"throw.{key}", high=self.pips[0], pips="-".join(map(str, pips)))
