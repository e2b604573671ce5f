"""Bots and hints in worker processes, so that they hold up no table."""

import logging
import math
import os
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

import trio
import trio_parallel

from spieltisch.api.game import AnyGame
from spieltisch.api.moves import Move
from spieltisch.bots import bot_name, decide, levels_for
from spieltisch.referee.masking import plain
from spieltisch.registry import Registry
from spieltisch.server.tables.background import Background
from spieltisch.server.tables.worker_queue import ANYBODY, Asker, WorkerQueue
from spieltisch.table.effects import AskBot, AskHint

log = logging.getLogger(__name__)

T = TypeVar("T")

OWN_SEAT = "me"
"""With `--dev`: the level of a "bot" whose seat the host plays."""
THINKING_SECONDS = 1.0
"""When a bot is asked to stop, unless the workers are too few for all."""
ROUND_SECONDS = 2.0
"""Then each bot gets its share of this time, so that it plays worse and not much later."""
LEAST_THINKING_SECONDS = 0.05
BOT_SECONDS = 8.0
"""When its process is ended. This includes the start of a new process."""
SPARE_SECONDS = 30.0
"""How often a crowded pool makes sure of a process to spare."""
HINT_SECONDS = 60.0
"""A generator may first have to compile its solver."""


class BotPool:
    def __init__(self, registry: Registry, pause: float = 0.7, *, dev: bool = False) -> None:
        self.pause = pause
        """The least seconds that a bot takes, so that people can follow it."""
        self._registry = registry
        self._dev = dev
        cores = os.cpu_count() or 1
        half = (cores + 1) // 2
        # Each kind of work has workers of its own, so that none waits behind a dearer one.
        self._queues = {"easy": WorkerQueue(half), "normal": WorkerQueue(cores), "strong": WorkerQueue(cores)}
        self._plugins, self._hints = WorkerQueue(cores), WorkerQueue(cores)
        self._spare_due = -math.inf
        self.background = Background(half)
        self._failed_in_ticks: set[tuple[str, str]] = set()

    def levels(self, game: type[AnyGame]) -> tuple[str, ...]:
        own = (OWN_SEAT,) if self._dev and game.seats[1] > 1 and not game.room else ()
        return levels_for(game, self._registry.bots) + own

    def usual_level(self, game: type[AnyGame]) -> str:
        return "normal" if "normal" in self.levels(game) else "random"

    async def answer(self, asked: AskBot | AskHint, asker: Asker = ANYBODY) -> Any:
        """A bot's move or a hint, or None if that fails."""
        try:
            if isinstance(asked, AskHint):
                return await self._hint(asked, asker)
            return await self._decide(asked, asker)
        except (Exception, SystemExit) as error:
            if isinstance(asked, AskHint):
                log.warning("a hint for %s failed: %r", asked.kind, error)
            else:
                text = "the bot %r of %s failed, so on turn its timeout move is made: %r"
                log.warning(text, asked.level, asked.game.id, error)
            return None

    def react(self, game: AnyGame, seat: int, view: Any, level: str, seed: bytes) -> Move:
        """The keys that a bot holds in one tick."""
        try:
            return decide(game, seat, view, (), level, seed, plugin=self._registry.bots.get(level))
        except Exception as error:
            if (game.id, level) not in self._failed_in_ticks:
                self._failed_in_ticks.add((game.id, level))
                log.warning("the bot %r of %s failed, so it holds no key: %r", level, game.id, error)
            return ()

    async def _decide(self, asked: AskBot, asker: Asker) -> Move:
        arguments = asked.game, asked.seat, asked.view, asked.events, asked.level, asked.seed
        if asked.level == "random":
            return decide(*arguments)
        plugin = self._registry.bots.get(asked.level)
        async with self._queues.get(asked.level, self._plugins).turn(asker) as share:
            if share < 1 and trio.current_time() >= self._spare_due:
                self._spare_due = trio.current_time() + SPARE_SECONDS
                trio.lowlevel.spawn_system_task(_start_spare)
            seconds = min(max(ROUND_SECONDS * share, LEAST_THINKING_SECONDS), THINKING_SECONDS)
            return await _run(BOT_SECONDS, decide, *arguments, seconds, plugin)

    async def _hint(self, asked: AskHint, asker: Asker) -> Any:
        hint, question = self._registry.generator(asked.kind).hint, asked.question
        async with self._hints.turn(asker):
            return plain(await _run(HINT_SECONDS, hint, question.puzzle, question.position))


async def _start_spare() -> None:
    """A trifle of a job leaves one more process than are busy. So a cheap level waits for no start."""
    with suppress(Exception):
        await _run(BOT_SECONDS, bot_name, ())


async def _run(seconds: float, work: Callable[..., T], *arguments: Any) -> T:
    with trio.fail_after(seconds):
        result: T = await trio_parallel.run_sync(
            work, *arguments, kill_on_cancel=True, limiter=trio.CapacityLimiter(1)
        )
    return result
