"""Bots and hints in worker processes, so that they hold up no table."""

import os
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import trio
import trio_parallel

from spieltisch.api.bot import Bot
from spieltisch.api.game import AnyGame, Question
from spieltisch.api.moves import Move
from spieltisch.api.text import Text
from spieltisch.bots import decide
from spieltisch.registry import Registry

T = TypeVar("T")

THINKING_SECONDS = 1.0
"""When a bot is asked to stop."""
BOT_SECONDS = 8.0
"""When its process is ended. This includes the start of a new process."""
HINT_SECONDS = 60.0
"""A generator may first have to compile its solver."""


class Workers:
    def __init__(self, registry: Registry) -> None:
        self._registry = registry
        self._bots = trio.CapacityLimiter(os.cpu_count() or 1)
        self._hints = trio.CapacityLimiter(os.cpu_count() or 1)

    async def decide(
        self, game: AnyGame, seat: int, view: Any, events: Sequence[Text], level: str, seed: bytes
    ) -> Move:
        if level == "random":
            return decide(game, seat, view, events, level, seed)
        plugin: Bot | None = self._registry.bots.get(level)
        arguments = game, seat, view, events, level, seed, THINKING_SECONDS, plugin
        return await _run(self._bots, BOT_SECONDS, decide, *arguments)

    def react(self, game: AnyGame, seat: int, view: Any, level: str, seed: bytes) -> Move:
        return decide(game, seat, view, (), level, seed, plugin=self._registry.bots.get(level))

    async def hint(self, kind: str, question: Question) -> Any:
        generator = self._registry.generator(kind)
        return await _run(self._hints, HINT_SECONDS, generator.hint, question.puzzle, question.position)


async def _run(turn: trio.CapacityLimiter, seconds: float, work: Callable[..., T], *arguments: Any) -> T:
    # The wait for a free core does not count against the limit.
    async with turn:
        with trio.fail_after(seconds):
            result: T = await trio_parallel.run_sync(
                work, *arguments, kill_on_cancel=True, limiter=trio.CapacityLimiter(1)
            )
    return result
