"""Sets and runs of numbered pieces, in which the pieces order themselves and jokers find their place.

What is missing is one of the shared texts `meld.*`.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct

from spieltisch.api.text import Text, t
from spieltisch.kits.numbered import JOKER, colour_of, number_of, spoken
from spieltisch.kits.sorting import by_number

__all__ = ["Meld", "MeldKind", "likeliest"]

Meld = tuple[str, ...]


class MeldKind(Struct, frozen=True):
    """What a meld must be. A `set` has one number, a `run` has them in a row, and a `flush` has any."""

    shape: Literal["set", "run", "flush"]
    least: int
    top: int
    """The highest number of the game."""
    colours: Literal["any", "same", "different"] = "any"

    @property
    def most(self) -> int | None:
        return self.top if self.shape == "run" else 4 if self.colours == "different" else None

    def fault(self, pieces: Sequence[str]) -> Text | None:
        """What is wrong with these pieces or missing from them, in whatever order they come."""
        real = [piece for piece in pieces if piece != JOKER]
        if odd := [piece for piece in real if not number_of(piece)]:
            return t("meld.unfit", piece=spoken(odd[0]))
        if fault := self._colour_fault(real) or self._number_fault(real, len(pieces) - len(real)):
            return fault
        if self.most and len(pieces) > self.most:
            return t("meld.long", count=self.most)
        if len(pieces) < self.least:
            return t("meld.short", count=self.least - len(pieces))
        return None if real else t("meld.only_jokers")

    def _colour_fault(self, real: list[str]) -> Text | None:
        colours = [colour_of(piece) for piece in real]
        if self.colours == "same" and len(set(colours)) > 1:
            return t("meld.one_colour")
        if self.colours == "different" and len(set(colours)) < len(colours):
            return t("meld.colour_twice", colour=Counter(colours).most_common(1)[0][0])
        return None

    def _number_fault(self, real: list[str], jokers: int) -> Text | None:
        numbers = [number_of(piece) for piece in real]
        if self.shape == "set" and len(set(numbers)) > 1:
            return t("meld.one_number")
        if self.shape == "run" and numbers:
            if len(set(numbers)) < len(numbers):
                return t("meld.number_twice", number=Counter(numbers).most_common(1)[0][0])
            gaps = [number for number in range(min(numbers), max(numbers)) if number not in numbers]
            if missing := gaps[jokers:]:
                return t("meld.gap", count=len(missing), numbers=tuple(missing))
        return None

    def arrange(self, pieces: Iterable[str]) -> Meld:
        """In order, right or not. A run's jokers fill its gaps, then its top end, then its bottom."""
        ordered = sorted(pieces, key=by_number)
        real = [piece for piece in ordered if piece != JOKER]
        if self.shape != "run" or not real:
            return tuple(ordered)
        jokers, row = len(ordered) - len(real), real[:1]
        for piece in real[1:]:
            filled = min(jokers, max(0, number_of(piece) - number_of(row[-1]) - 1))
            row += [*[JOKER] * filled, piece]
            jokers -= filled
        above = min(jokers, self.top - number_of(real[-1]))
        return (*[JOKER] * (jokers - above), *row, *[JOKER] * above)

    def numbers(self, meld: Meld) -> tuple[int, ...]:
        """What each piece of a right, arranged set or run stands for."""
        place, real = next((place, piece) for place, piece in enumerate(meld) if piece != JOKER)
        step = int(self.shape == "run")
        return tuple(number_of(real) + step * (other - place) for other in range(len(meld)))

    def worth(self, pieces: Sequence[str]) -> int:
        """The sum of a set or a run, with each joker as the piece that it stands for. A wrong one has 0."""
        return 0 if self.fault(pieces) else sum(self.numbers(self.arrange(pieces)))


def likeliest(kinds: Sequence[MeldKind], pieces: Sequence[str]) -> MeldKind:
    """The kind as which the pieces are worth most or, if they make none, the one that seems to be meant."""
    numbers = {number_of(piece) for piece in pieces if piece != JOKER}
    meant = "set" if len(numbers) * 2 <= len(pieces) - pieces.count(JOKER) + 1 else "run"
    return max(kinds, key=lambda kind: (kind.worth(pieces), kind.shape == meant))
