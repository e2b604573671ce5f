"""Cells as people write them."""

import re

from spieltisch.generator import PuzzleFault

BLANKS = ".0_*Xx"
_TO_DOTS = str.maketrans(dict.fromkeys(BLANKS, "."))


def checked(cells: str, count: int = 81) -> str | PuzzleFault:
    """`count` cells with a dot for each blank, or what is wrong with them."""
    cells = cells.translate(_TO_DOTS)
    if stray := re.search(r"[^1-9.]", cells):
        return PuzzleFault(f"cell {stray.start() + 1} is {stray[0]!r}, which is neither a digit nor a blank")
    if len(cells) != count:
        return PuzzleFault(
            f"too {'short' if len(cells) < count else 'long'}: {len(cells)} cells, not {count}"
        )
    return cells
