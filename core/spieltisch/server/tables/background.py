"""Long work that nobody at a table waits for, in processes that get only the time that others leave."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

import trio
import trio_parallel

from spieltisch.server.tables.worker_queue import Asker, WorkerQueue

T = TypeVar("T")

JOB_SECONDS = 600.0
"""When a job's process is ended. On a machine that is fully busy, a second of work takes a minute."""
IDLE_SECONDS = 30.0
EXIT_SECONDS = 0.2
"""On a busy machine, an idle process would take long even to exit, and hold a stopping server up."""


class Background:
    def __init__(self, workers: int) -> None:
        self._queue = WorkerQueue(workers)
        self._processes: trio_parallel.WorkerContext | None = None
        self._opened: trio.Event | None = None

    async def run(self, person: int | None, work: Callable[..., T], *arguments: Any) -> T:
        """People take turns job by job, so keep a job to seconds. One that hangs raises `TooSlowError`."""
        if self._opened is None:
            self._opened = trio.Event()
            trio.lowlevel.spawn_system_task(self._keep_processes, self._opened)
        await self._opened.wait()
        assert self._processes
        async with self._queue.turn(Asker(person)):
            with trio.fail_after(JOB_SECONDS):
                result: T = await self._processes.run_sync(
                    work, *arguments, kill_on_cancel=True, limiter=trio.CapacityLimiter(1)
                )
        return result

    async def _keep_processes(self, opened: trio.Event) -> None:
        """They are not those of the bots, since a process cannot get its priority back."""
        processes = trio_parallel.open_worker_context(IDLE_SECONDS, _give_way, grace_period=EXIT_SECONDS)
        # It is raised if one had to be killed.
        with suppress(trio_parallel.BrokenWorkerError):
            async with processes as self._processes:
                opened.set()
                await trio.sleep_forever()


def _give_way() -> None:
    if sys.platform != "win32":
        os.nice(19)
