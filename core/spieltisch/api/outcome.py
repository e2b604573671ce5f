"""How a match ended."""

from collections.abc import Sequence
from typing import Literal, Self

from msgspec import Struct

from spieltisch.api.text import Text


class Outcome(Struct, frozen=True, omit_defaults=True):
    """Ranks and scores by seat. Rank 1 is best, and seats that tie share a rank.

    A seat that plays alone has rank 1 if it won and rank 2 if it did not.
    """

    ranks: tuple[int, ...]
    scores: tuple[int | float, ...]
    reason: Text | None = None

    @classmethod
    def by_scores(
        cls,
        scores: Sequence[float],
        *,
        lowest: bool = False,
        gone: Sequence[int] = (),
        reason: Text | None = None,
    ) -> Self:
        """The highest score wins, or the lowest. The seats that are `gone` come last, as in `ranked`."""
        return cls(ranked([score if lowest else -score for score in scores], gone), tuple(scores), reason)

    @classmethod
    def won_by(cls, winner: int | None, seats: int, reason: Text | None = None) -> Self:
        """One point for the winner. With None it is a draw or, alone, a loss."""
        if winner is None and seats == 1:
            return cls((2,), (0,), reason)
        return cls.by_scores([int(seat == winner) for seat in range(seats)], reason=reason)


class Feat(Struct, frozen=True):
    """What a lone player has achieved, for one of the game's leaderboards.

    The board's text is `board.BOARD`, else `level.BOARD`. The shortest time or the most points lead it.
    """

    board: str
    value: int
    unit: Literal["ms", "points"] = "ms"
    ranked: bool = True
    """An unranked feat is remembered, for `admit`, and shown on no board."""


def ranked(keys: Sequence[float] | Sequence[tuple[float, ...]], gone: Sequence[int] = ()) -> tuple[int, ...]:
    """Ranks such as 1, 2, 2, 4 for keys of which the lowest is best.

    The seats that are `gone`, in the order of their leaving, come last: the earlier, the lower.
    """
    places = [(len(gone) - gone.index(seat) if seat in gone else 0, key) for seat, key in enumerate(keys)]
    order = sorted(places)
    return tuple(order.index(place) + 1 for place in places)
