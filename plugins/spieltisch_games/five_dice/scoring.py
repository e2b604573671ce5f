"""What a throw is worth in each row, and what a column adds up to."""

from collections.abc import Sequence

from msgspec import Struct

UPPER = ("ones", "twos", "threes", "fours", "fives", "sixes")
LOWER = (
    "three-alike",
    "four-alike",
    "full-house",
    "small-straight",
    "large-straight",
    "five-alike",
    "chance",
)
ROWS = UPPER + LOWER
FIVE_ALIKE = ROWS.index("five-alike")
BONUS, BONUS_FROM = 35, 63


def points(values: Sequence[int], joker: bool = False) -> tuple[int, ...]:
    """By row. A joker passes for a full house and for both straights."""
    counts, pips, faces = [values.count(face) for face in range(1, 7)], sum(values), set(values)

    def run(length: int) -> bool:
        return any(faces.issuperset(range(low, low + length)) for low in range(1, 8 - length))

    return (
        *(face * count for face, count in enumerate(counts, 1)),
        pips * (max(counts) >= 3),
        pips * (max(counts) >= 4),
        25 * (joker or (3 in counts and 2 in counts)),
        30 * (joker or run(4)),
        40 * (joker or run(5)),
        50 * (5 in counts),
        pips,
    )


class Column(Struct, frozen=True):
    entries: tuple[int | None, ...] = (None,) * len(ROWS)
    """None is free, and 0 is struck."""
    extra: int = 0
    """For further fives of a kind."""

    @property
    def free(self) -> list[int]:
        return [row for row, entry in enumerate(self.entries) if entry is None]

    @property
    def upper(self) -> int:
        return sum(filter(None, self.entries[: len(UPPER)]))

    @property
    def bonus(self) -> int:
        return BONUS if self.upper >= BONUS_FROM else 0

    @property
    def lead(self) -> int:
        """How far the filled upper rows are ahead of three dice each, which just earns the bonus."""
        upper = enumerate(self.entries[: len(UPPER)], 1)
        return sum(entry - 3 * face for face, entry in upper if entry is not None)

    @property
    def total(self) -> int:
        return sum(filter(None, self.entries)) + self.bonus + self.extra
