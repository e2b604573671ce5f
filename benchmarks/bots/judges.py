"""The outside programs that judge our bots. None is a dependency: whoever measures installs them."""

import shutil
from importlib import import_module
from types import ModuleType

from benchmarks.wire import BenchmarkError


def library(module: str, distribution: str) -> ModuleType:
    try:
        return import_module(module)
    except ImportError:
        raise BenchmarkError(f"its judge is missing; run: pip install {distribution}") from None


def program(name: str, debian_package: str) -> str:
    """Its path. Debian keeps games outside the usual PATH."""
    if path := shutil.which(name) or shutil.which(name, path="/usr/games"):
        return path
    raise BenchmarkError(f"its judge is missing; run: sudo apt install {debian_package}")
