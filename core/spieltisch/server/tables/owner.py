"""The one owner of a table's state."""

from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import outcome
import trio

T = TypeVar("T")


class Owner:
    """Does a table's jobs one after another, in a task that exists only while there are any.

    A job is seen through even if whoever asked for it is cancelled, so none is ever half done.
    """

    __slots__ = ("_jobs", "nursery")

    def __init__(self, nursery: trio.Nursery) -> None:
        self.nursery = nursery
        self._jobs: (
            deque[tuple[Callable[..., Awaitable[Any]], tuple[Any, ...], trio.lowlevel.Task]] | None
        ) = None

    @property
    def idle(self) -> bool:
        return self._jobs is None

    async def run(self, job: Callable[..., Awaitable[T]], *arguments: Any) -> T:
        """What the job returns or raises. A job must not call this, or it waits for itself."""
        if self._jobs is None:
            self._jobs = deque()
            self.nursery.start_soon(self._work, name="table")
        self._jobs.append((job, arguments, trio.lowlevel.current_task()))
        result: T = await trio.lowlevel.wait_task_rescheduled(lambda _: trio.lowlevel.Abort.FAILED)
        return result

    async def _work(self) -> None:
        with trio.CancelScope(shield=True):
            while self._jobs:
                job, arguments, asker = self._jobs.popleft()
                trio.lowlevel.reschedule(asker, await outcome.acapture(job, *arguments))
        self._jobs = None
