"""What a browser's worker does for the Python that runs in it."""

import json
from collections.abc import Callable, Mapping
from importlib import import_module, invalidate_caches
from importlib.metadata import EntryPoint
from typing import Any, Protocol

from spieltisch.api.errors import Refusal
from spieltisch.api.text import t
from spieltisch.generator import Puzzle
from spieltisch.registry import Registry, installed


class Worker(Protocol):
    """Storage that fails raises a `Refusal`, and so does a game that cannot be fetched."""

    registry: Registry
    """It has the games that were loaded."""

    def send(self, frame: bytes) -> None:
        """To the page."""

    async def read(self, prefix: str) -> dict[str, bytes]:
        """All that is stored under keys that begin so, in their order."""

    async def write(
        self, changes: Mapping[str, bytes | None], expected: Mapping[str, bytes] | None = None
    ) -> bool:
        """Store all or nothing. None deletes every key that begins so.

        If a key does not hold what is `expected` of it, nothing is stored, and the result is False.
        """

    async def load_game(self, name: str) -> None:
        """Put the game into the registry, with its bots and its generator."""

    async def puzzles(self, kind: str) -> list[Puzzle]:
        """Those of the packs that the site has beside the starter pack."""


class PyodideWorker:
    """`services` are the `Services` of clients/web/src/engine/worker.ts."""

    def __init__(self, services: Any) -> None:
        self.registry = installed()
        self._services, self._ffi = services, import_module("pyodide.ffi")

    def send(self, frame: bytes) -> None:
        self._services.send(self._ffi.to_js(frame))

    async def read(self, prefix: str) -> dict[str, bytes]:
        return {key: value.to_bytes() for key, value in await self._call("store", "read", prefix)}

    async def write(
        self, changes: Mapping[str, bytes | None], expected: Mapping[str, bytes] | None = None
    ) -> bool:
        return bool(await self._call("store", "write", list(changes.items()), list((expected or {}).items())))

    async def load_game(self, name: str) -> None:
        plugins = await self._call("not_kept", "loadGame", name)
        invalidate_caches()
        for plugin, value, distribution, version in plugins:
            if plugin not in self.registry.plugins:
                self.registry.add(plugin, EntryPoint(plugin, value, "spieltisch").load, distribution, version)

    async def puzzles(self, kind: str) -> list[Puzzle]:
        lines = (await self._call("not_kept", "puzzles", kind)).to_bytes().splitlines()
        return [json.loads(line) for line in lines]

    async def _call(self, failure: str, method: str, *arguments: object) -> Any:
        try:
            return await getattr(self._services, method)(*map(self._ffi.to_js, arguments))
        except self._ffi.JsException as error:
            raise Refusal(failure, t(f"ui.offline.{failure}"), str(error)) from None


def start_program(module: str, services: Any) -> Callable[[Any], None]:
    """A program is a module whose `start` takes a worker, and gives what receives the page's frames."""
    receive = import_module(module).start(PyodideWorker(services))
    return lambda frame: receive(frame.to_bytes())
