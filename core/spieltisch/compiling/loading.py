"""Loads a bot's compiled code, so that no table waits for the compiler."""

from importlib import import_module
from importlib.util import find_spec
from threading import Thread
from typing import Any

from spieltisch.api.sight import Sight
from spieltisch.compiling.sources import watch_sources

PATIENCE = 2.5
"""The seconds for which the first live move of a process waits. Loading from the cache takes less."""


class CompiledCode:
    """The subpackage `compiled` of a package. No browser is sent that folder.

    Its `warm_up()` calls each function that the bot uses once, with arguments of the same types.
    """

    def __init__(self, package: str) -> None:
        watch_sources(package)
        self._name = f"{package}.compiled"
        self._loaded = False
        self._loader: Thread | None = None

    def is_ready(self, sight: Sight[Any] | None = None) -> bool:
        """Whether the code can be imported and run at once. Never without numba.

        For a live table it is compiled in the background, and is not ready meanwhile. Any other caller
        waits for the compiler, so that its results repeat.
        """
        if self._loaded or not find_spec("numba"):
            return self._loaded
        if not (sight and sight.live):
            self._load()
        elif not self._loader:
            self._loader = Thread(target=self._load, name=self._name, daemon=True)
            self._loader.start()
            self._loader.join(PATIENCE)
        return self._loaded

    def _load(self) -> None:
        from spieltisch.compiling.jit import COMPILES, one_process_compiles

        if not COMPILES:
            # numba is broken, or was installed after this process had looked for it.
            return
        code = import_module(self._name)
        with one_process_compiles(self._name):
            code.warm_up()
        self._loaded = True
