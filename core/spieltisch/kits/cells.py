"""A board as a string with one character for each cell, which is quick to copy, count and compare."""

__all__ = ["EMPTY", "placed", "swapped", "tags"]

EMPTY = "."


def placed(cells: str, cell: int, sign: str) -> str:
    """`cells` with `sign` on that cell."""
    return f"{cells[:cell]}{sign}{cells[cell + 1 :]}"


def swapped(cells: str, one: int, other: int) -> str:
    """`cells` with the contents of two different cells exchanged. That moves a piece to an empty cell."""
    if one > other:
        one, other = other, one
    return f"{cells[:one]}{cells[other]}{cells[one + 1 : other]}{cells[one]}{cells[other + 1 :]}"


def tags(count: int) -> str:
    """A different character for each cell. Swap them as the pieces move, and each piece keeps its node id."""
    return "".join(map(chr, range(ord("0"), ord("0") + count)))
