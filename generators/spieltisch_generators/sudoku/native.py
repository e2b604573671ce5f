"""The arrays that compiled code takes."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from spieltisch.compiling.jit import INT8, UINT8
from spieltisch_generators.sudoku.layout import DIGITS

Array = NDArray[Any]

COUNT = np.array([mask.bit_count() for mask in range(512)], INT8)
"""How many bits a nine-bit mask has."""

_SIGNS = f".{DIGITS}".encode()
_TO_NUMBERS = bytes.maketrans(_SIGNS, bytes(range(len(_SIGNS))))
_TO_TEXT = bytes.maketrans(bytes(range(len(_SIGNS))), _SIGNS)


def to_array(grid: str) -> Array:
    """The grid's digits, with 0 for an empty cell."""
    return np.frombuffer(grid.encode().translate(_TO_NUMBERS), np.uint8).astype(UINT8)


def to_text(grid: Array) -> str:
    return grid.astype(np.uint8).tobytes().translate(_TO_TEXT).decode()
