"""The score sheet of a game of several rounds."""

from collections.abc import Sequence

from spieltisch.api.text import t
from spieltisch.scene import Row, Sheet

Rounds = Sequence[Sequence[int]]
"""For each round that was played, the points of each seat."""


def totals(rounds: Rounds, seats: int) -> tuple[int, ...]:
    return tuple(sum(points[seat] for points in rounds) for seat in range(seats))


def score_sheet(rounds: Rounds, seats: int) -> Sheet:
    head = Row(
        "sheet.head", (t("sheet.round"), *(t("sheet.seat", seat=seat) for seat in range(seats))), "head"
    )
    lines = (
        Row(f"sheet.{number}", (str(number), *map(str, points))) for number, points in enumerate(rounds, 1)
    )
    total = Row("sheet.total", (t("sheet.total"), *map(str, totals(rounds, seats))), "total")
    return Sheet("sheet", (head, *lines, total), title=t("sheet.title"))
