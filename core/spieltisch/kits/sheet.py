"""The score sheet of a game of several rounds."""

from collections.abc import Sequence

from spieltisch.api.text import Text, t
from spieltisch.scene import Row, Sheet

__all__ = ["head_row", "score_sheet", "totals"]

Rounds = Sequence[Sequence[int]]
"""For each round that was played, the points of each seat."""


def totals(rounds: Rounds, seats: int) -> tuple[int, ...]:
    return tuple(sum(points[seat] for points in rounds) for seat in range(seats))


def head_row(seats: int, first: Text | None = None) -> Row:
    """The nicks, after the heading of the first column, which is "Round" unless given or short of room."""
    nicks = (t("sheet.seat", seat=seat) for seat in range(seats))
    return Row("sheet.head", (first or (t("sheet.round") if seats < 5 else "#"), *nicks), "head")


def score_sheet(rounds: Rounds, seats: int) -> Sheet:
    lines = (
        Row(f"sheet.{number}", (str(number), *map(str, points))) for number, points in enumerate(rounds, 1)
    )
    total = Row("sheet.total", (t("sheet.total"), *map(str, totals(rounds, seats))), "total")
    return Sheet("sheet", (head_row(seats), *lines, total), title=t("sheet.title"))
