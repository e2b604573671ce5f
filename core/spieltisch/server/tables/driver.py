"""Drives a runner under trio: stores its commits, sends its frames, wakes it, and asks its bots."""

import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import trio

from spieltisch.api.errors import IllegalMove, Refusal
from spieltisch.api.moves import tokens
from spieltisch.protocol import requests
from spieltisch.referee.inputs import Input
from spieltisch.referee.referee import Transition
from spieltisch.server.tables.owner import Owner
from spieltisch.server.tables.uptime import Uptime
from spieltisch.server.tables.visits import Visit
from spieltisch.store import StoreError
from spieltisch.table import commands
from spieltisch.table.audience import Recipient
from spieltisch.table.effects import AskBot, AskHint, Changed, Commit, Send, Stopped, Ticked, WakeAt, Withdraw
from spieltisch.table.runner import Runner

log = logging.getLogger(__name__)

SLOW_COMMIT_MS = 1000
"""A commit that takes longer is charged to nobody, as nobody could move meanwhile."""


class Driver:
    """Its coroutines are jobs of the table's owner."""

    def __init__(
        self,
        runner: Runner,
        owner: Owner,
        uptime: Uptime,
        answer: Callable[[AskBot | AskHint], Awaitable[Any]],
        store: Callable[[Commit], Awaitable[None]],
        on_tick: Callable[[float], None],
    ) -> None:
        """`on_tick` is told how many ticks late each tick was sent."""
        self.runner = runner
        self.on_change: Callable[[Transition | None], None] | None = None
        """Is called with each transition before its frames go, and with None when a fault stops the match."""
        self._owner = owner
        self._uptime = uptime
        self._answer = answer
        self._store = store
        self._on_tick = on_tick
        self._recipients: dict[Visit, Recipient] = {}
        self._visits: dict[Recipient, Visit] = {}
        self._timer: trio.CancelScope | None = None
        self._asking: dict[AskBot | AskHint, trio.CancelScope] = {}
        self._checkpoint: trio.Event | None = None
        self._closed = False

    def attach(self, visit: Visit, seats: tuple[int, ...]) -> None:
        self.detach(visit)
        recipient = self._recipients[visit] = Recipient(visit.wants, seats)
        self._visits[recipient] = visit
        self.tell(commands.Attach(recipient))

    def detach(self, visit: Visit) -> None:
        if recipient := self._recipients.pop(visit, None):
            del self._visits[recipient]
            self.tell(commands.Detach(recipient))

    def hold(self, visit: Visit, request: requests.Hold) -> None:
        if recipient := self._recipients.get(visit):
            self.tell(commands.HoldKeys(recipient, request.keys, request.lease))

    @contextmanager
    def guard(self) -> Iterator[None]:
        """For calls of the game outside its runner. Its fault stops the match, and is raised as that."""
        try:
            yield
        except IllegalMove:
            raise
        except (Exception, SystemExit) as error:
            self.tell(commands.Fail(error))
            raise IllegalMove("stopped") from None

    def play(self, visit: Visit, request: requests.Play, lag: int) -> Awaitable[None]:
        """Have the owner make a player's move, and answer it."""
        return self._owner.run(self._play, visit, request, lag)

    def _play(self, visit: Visit, request: requests.Play, lag: int) -> Awaitable[None]:
        if (recipient := self._recipients.get(visit)) is None:
            raise IllegalMove("over" if self.runner.position.outcome else "not_seated")
        return self.run(commands.MakeMove(recipient, request.id, request.prompt, tokens(request.move), lag))

    def submit(self, given: Input) -> Awaitable[None]:
        return self.run(commands.Submit(given))

    async def run(self, command: commands.Command) -> None:
        """Give a command, and store what it leads to. That may raise `StoreError` or a `Refusal`."""
        if commit := self.tell(command):
            if self._checkpoint is not None:
                with trio.CancelScope(shield=True):
                    await self._checkpoint.wait()
            began = self._uptime.now()
            try:
                await self._store(commit)
            except Exception:
                self.tell(commands.NotStored(commit))
                raise
            if (waited := self._uptime.now() - began) > SLOW_COMMIT_MS:
                self.tell(commands.GiveBack(waited))
            self.tell(commands.Stored(commit))
        if self.runner.stopped and isinstance(command, commands.OfPlayer):
            raise Refusal("stopped")

    def tell(self, command: commands.Command) -> Commit | None:
        """Give a command and carry out its effects, but for a commit that must be waited for."""
        if self._closed:
            return None
        commit, nursery = None, self._owner.nursery
        for effect in self.runner.handle(command, self._uptime.now()):
            match effect:
                case Send():
                    self._visits[effect.recipient].show(effect.frame)
                case Changed() if self.on_change:
                    self.on_change(effect.transition)
                case Commit() if not effect.background:
                    commit = effect
                case WakeAt(now):
                    self._set_timer(now)
                case AskBot() | AskHint():
                    self._asking[effect] = trio.CancelScope()
                    nursery.start_soon(self._ask, effect, self._asking[effect])
                case Withdraw(asked):
                    self._asking.pop(asked).cancel()
                case Commit():
                    self._checkpoint = trio.Event()
                    nursery.start_soon(self._store_checkpoint, effect, self._checkpoint)
                case Ticked(due):
                    self._on_tick((self._uptime.now() - due) * self.runner.position.game.tick_rate / 1000)
                case Stopped(error):
                    game = type(self.runner.position.game)
                    text = "a match of %s is stopped by a fault in the game (%s)"
                    log.error(text, game.id, game.__module__, exc_info=error)
                    if self.on_change:
                        self.on_change(None)
        return commit

    async def wake(self) -> None:
        try:
            await self.run(commands.Wake())
        except StoreError as error:
            log.warning("%s; trying again", error)
        except Exception:
            log.exception("a match could not be stored; trying again")

    async def save(self) -> None:
        """Store whatever was shown before it was stored."""
        with suppress(StoreError):
            await self.run(commands.Save())

    def close(self) -> None:
        # Both refer to the table, which would leave it to the garbage collector.
        self._closed, self.on_change, self._store = True, None, _refuse
        self._recipients.clear()
        self._set_timer(None)
        for scope in self._asking.values():
            scope.cancel()

    def _set_timer(self, now: int | None) -> None:
        if now is None:
            timer, self._timer = self._timer, None
            if timer:
                timer.cancel()
        elif self._timer:
            self._timer.deadline = self._uptime.as_deadline(now)
        else:
            self._timer = trio.CancelScope(deadline=self._uptime.as_deadline(now))
            self._owner.nursery.start_soon(self._wait, self._timer)

    async def _wait(self, timer: trio.CancelScope) -> None:
        with timer:
            await trio.sleep_forever()
        if self._timer is timer:
            self._timer = None
            await self._uptime.until_running()
            if self.runner.clock.late(self.runner.time(self._uptime.now())):
                # Nobody's time is up while their move is on its way from another server, or cannot come.
                for visit in [visit for visit, recipient in self._recipients.items() if recipient.seats]:
                    await visit.catch_up()
            await self._owner.run(self.wake)

    async def _ask(self, asked: AskBot | AskHint, scope: trio.CancelScope) -> None:
        with scope:
            await trio.lowlevel.checkpoint_if_cancelled()
            answer = await self._answer(asked)
            if self._asking.pop(asked, None):
                self.tell(commands.Answer(asked, answer))

    async def _store_checkpoint(self, commit: Commit, done: trio.Event) -> None:
        try:
            await self._store(commit)
        except Exception as error:
            log.warning("%s; trying again", error)
            self.tell(commands.NotStored(commit))
        else:
            self.tell(commands.Stored(commit))
        finally:
            self._checkpoint = None
            done.set()


async def _refuse(commit: Commit) -> None:
    raise StoreError("the match is closed")
