"""A hint is the reasoning that leads to one digit. It is shown a step at a time."""

from typing import Any, Literal

import msgspec
from msgspec import Struct

from spieltisch import Text, t
from spieltisch_games.sudoku.sheet import GRID


class Step(Struct, frozen=True):
    technique: str
    cells: tuple[int, ...]
    digits: tuple[int, ...]
    removed: tuple[tuple[int, int], ...]
    """Cells, each with a digit that cannot be there."""
    unit: tuple[Literal["row", "column", "box"], int] | None = None

    def words(self) -> Text:
        cells = [GRID.names[cell] for cell in self.cells]
        unit = self.unit and t(
            f"unit.{self.unit[0]}", number=self.unit[1] + 1, letter="abcdefghi"[self.unit[1]]
        )
        reason = t(f"technique.{self.technique}", cells=cells, digits=list(self.digits), unit=unit)
        if not self.removed:
            return reason
        gone = [
            t(
                "hint.gone",
                digit=digit,
                cells=[GRID.names[cell] for cell, other in self.removed if other == digit],
            )
            for digit in sorted({digit for _, digit in self.removed})
        ]
        return t("hint.rules_out", reason=reason, gone=gone)


def steps_of(answer: Any) -> tuple[Step, ...]:
    """The generator's answer. The last step places the digit."""
    return msgspec.convert(answer["steps"], tuple[Step, ...]) if answer else ()
