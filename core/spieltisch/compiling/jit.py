"""numba as generators and bots use it. Where it is not installed, the same code runs as plain Python."""

import warnings
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
from filelock import FileLock

from spieltisch.compiling import sources

try:
    import numba.extending
except ImportError:
    COMPILES = False
else:
    COMPILES = True

__all__ = ["COMPILES", "INT8", "INT16", "INT32", "UINT8", "compiled", "int64", "subroutine"]

Function = TypeVar("Function", bound=Callable[..., Any])

# Small arrays make compiled code fast. But numba computes with their elements in 64 bits, whereas numpy keeps
# to their width and overflows. So without numba they have 64 bits from the start.
INT8: Any = np.int8 if COMPILES else np.int64
UINT8: Any = np.uint8 if COMPILES else np.int64
INT16: Any = np.int16 if COMPILES else np.int64
INT32: Any = np.int32 if COMPILES else np.int64

int64 = cast(Callable[[int], int], np.int64)
"""For an argument that is a constant or a narrow number: numba would compile the callee once more for it."""


_cache_folders: dict[str, Path] = {}
"""By module."""


def compiled(function: Function) -> Function:
    """Compiles the function when it is first called. In a watched package, the result is cached on disk."""
    module = function.__module__
    package, loaded = sources.watched(module) or (module, None)
    if not COMPILES:
        # Hashes are meant to wrap around.
        warnings.filterwarnings("ignore", "overflow encountered", RuntimeWarning, package)
        return function
    # Without the GIL, a cluster's worker goes on answering its scheduler.
    if loaded and loaded == _digest_on_import(package, module):
        # Cached code includes what the function calls and its constants, but numba watches only its own file.
        # It names the cache after the function, so this gives each state of the package a cache of its own.
        function.__qualname__ += f"_{loaded}"
        # RuntimeError: neither the package's folder nor the user's cache can be written.
        with suppress(RuntimeError):
            cached = numba.njit(cache=True, nogil=True)(function)
            _cache_folders[module] = Path(str(cached.stats.cache_path))
            _remove_other_caches(_cache_folders[module], loaded)
            return cast(Function, cached)
    return cast(Function, numba.njit(nogil=True)(function))


def subroutine(function: Function) -> Function:
    """For what only compiled code calls. It needs no wrapper and no cache, and so compiles sooner."""
    if not COMPILES:
        return function
    return numba.extending.register_jitable(no_cfunc_wrapper=True)(function)


def one_process_compiles(package: str) -> AbstractContextManager[object]:
    """A lock. Those who waited for it find the package's code in the cache."""
    folders = [folder for module, folder in _cache_folders.items() if module.startswith(package)]
    return FileLock(min(folders) / "compiling.lock") if folders else nullcontext()


@cache
def _digest_on_import(package: str, module: str) -> str:
    """Taken once for each module. A process that an upgrade has overtaken holds old and new code."""
    return sources.digest(package)


@cache
def _remove_other_caches(folder: Path, digest: str) -> None:
    for file in folder.glob("*.nb[ic]"):
        if digest not in file.name:
            with suppress(OSError):
                file.unlink()
