"""The one owner of a table's state."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import trio

from spieltisch.store import StoreError

T = TypeVar("T")

PATIENCE_SECONDS = 15
"""How long a request waits for a table whose server is out of reach."""


class Unreachable(StoreError):
    """The table is another server's, which has not answered."""

    def __init__(self) -> None:
        super().__init__("the server of a table is out of reach")


class Interrupted(Unreachable):
    """Touch was lost while the job was under way, so it may have been done. It can be asked for again."""


class Owner:
    """Takes a table's jobs one after another, in the order of asking.

    Each runs in the task that asks for it. A task of the table's own would cost each move two more switches.
    """

    __slots__ = ("_waiting", "idle", "nursery")

    def __init__(self, nursery: trio.Nursery) -> None:
        self.nursery = nursery
        self.idle = True
        self._waiting: list[trio.lowlevel.Task] = []

    async def run(self, job: Callable[..., Awaitable[T]], *arguments: Any) -> T:
        """What the job returns or raises. A job must not call this, or it waits for itself."""
        if not self.idle:
            self._waiting.append(trio.lowlevel.current_task())
            # Not cancellable: a move that has come is made, even if its connection has dropped since.
            await trio.lowlevel.wait_task_rescheduled(lambda _: trio.lowlevel.Abort.FAILED)
        self.idle = False
        try:
            return await job(*arguments)
        finally:
            if self._waiting:
                trio.lowlevel.reschedule(self._waiting.pop(0))
            else:
                self.idle = True
