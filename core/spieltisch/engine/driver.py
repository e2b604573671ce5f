"""Drives a runner under asyncio: stores its commits, sends its frames, wakes it, and asks its bots."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Protocol

from spieltisch.api.errors import Refusal
from spieltisch.engine.bots import Bots
from spieltisch.table import commands
from spieltisch.table.effects import AskBot, AskHint, Commit, Send, Stopped, WakeAt, Withdraw
from spieltisch.table.runner import Runner

log = logging.getLogger(__name__)

Job = Callable[[], Awaitable[object]]


class DriverOwner(Protocol):
    def show(self, frame: bytes) -> None: ...
    async def store(self, commit: Commit) -> None: ...
    def enqueue(self, job: Job) -> None:
        """Run it when the jobs before it are done."""


def now() -> int:
    return int(asyncio.get_running_loop().time() * 1000)


class RunnerDriver:
    """`run` is awaited only in jobs of its owner, so one commit is answered before the next command."""

    def __init__(self, runner: Runner, bots: Bots, owner: DriverOwner) -> None:
        self.runner = runner
        self._bots, self._owner = bots, owner
        self._timer: asyncio.TimerHandle | None = None
        self._asking: set[AskBot | AskHint] = set()
        self._closed = False

    async def run(self, command: commands.Command) -> None:
        """Give a command, and store what it leads to. Either may raise a `Refusal`."""
        failure = None
        for commit in self._tell(command):
            try:
                await self._owner.store(commit)
            except Refusal as refusal:
                failure = refusal
            self._tell(commands.NotStored(commit) if failure else commands.Stored(commit))
        if failure:
            raise failure
        if self.runner.stopped and isinstance(command, commands.OfPlayer):
            raise Refusal("stopped")

    def close(self) -> None:
        self._closed = True
        self._asking.clear()
        self._set_timer(None)

    def _tell(self, command: commands.Command) -> list[Commit]:
        commits = []
        for effect in () if self._closed else self.runner.handle(command, now()):
            match effect:
                case Send():
                    self._owner.show(effect.frame)
                case Commit():
                    commits.append(effect)
                case WakeAt(time):
                    self._set_timer(time)
                case AskBot() | AskHint():
                    self._asking.add(effect)
                    self._owner.enqueue(partial(self._ask, effect))
                case Withdraw(asked):
                    self._asking.discard(asked)
                case Stopped(error):
                    game = self.runner.position.game.id
                    log.error("a match of %s is stopped by a fault in the game", game, exc_info=error)
        return commits

    def _set_timer(self, time: int | None) -> None:
        if self._timer:
            self._timer.cancel()
        if time is not None:
            wake = partial(self.run, commands.Wake())
            delay = max(time - now(), 0) / 1000
            self._timer = asyncio.get_running_loop().call_later(delay, self._owner.enqueue, wake)

    async def _ask(self, asked: AskBot | AskHint) -> None:
        if asked in self._asking:
            self._asking.remove(asked)
            await self.run(commands.Answer(asked, self._bots.answer(asked)))
