"""numba as every generator uses it."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    # Without the GIL, a cluster's worker goes on answering its scheduler.
    try:
        return cast(Function, numba.njit(cache=True, nogil=True)(function))
    except RuntimeError:
        # Neither the package's folder nor the user's cache can be written: each process compiles for itself.
        return cast(Function, numba.njit(nogil=True)(function))
