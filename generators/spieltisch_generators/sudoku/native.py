"""Compiling with numba, and the arrays that compiled code takes."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])

COUNT = np.array([mask.bit_count() for mask in range(512)], np.int8)
"""How many bits a nine-bit mask has."""
LOWEST = np.array([(mask & -mask).bit_length() - 1 for mask in range(512)], np.int8)
"""The position of a nine-bit mask's lowest bit."""

_TO_NUMBERS = bytes.maketrans(b".123456789", bytes(range(10)))
_TO_TEXT = bytes.maketrans(bytes(range(10)), b".123456789")


def compiled(function: Function) -> Function:
    # Without the GIL, a cluster's worker goes on answering its scheduler.
    try:
        return cast(Function, numba.njit(cache=True, nogil=True)(function))
    except RuntimeError:
        # Neither the package's folder nor the user's cache can be written: each process compiles for itself.
        return cast(Function, numba.njit(nogil=True)(function))


def to_array(grid: str) -> Array:
    """The grid's digits, with 0 for an empty cell."""
    return np.frombuffer(bytearray(grid.encode().translate(_TO_NUMBERS)), np.uint8)


def to_text(grid: Array) -> str:
    return grid.tobytes().translate(_TO_TEXT).decode()
