"""Lets a bot use code that numba compiles. Importing this imports neither numba nor numpy."""

from spieltisch.compiling.loading import CompiledCode
from spieltisch.compiling.sources import watch_sources

__all__ = ["CompiledCode", "watch_sources"]
