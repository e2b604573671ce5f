"""Hands the jobs of the server's tasks to a thread in groups, and their results back."""

import queue
import threading
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

import outcome
import trio

from spieltisch.store import Store, StoreError, Transaction
from spieltisch.store.matches import Progress
from spieltisch.store.scopes import Scope

T = TypeVar("T")

Work = Callable[[Transaction], Any] | Progress
Results = list[outcome.Outcome[Any]]


class Job(NamedTuple):
    work: Work
    scope: Scope | None
    task: trio.lowlevel.Task


class Lane:
    """A thread that runs `serve`, with a connection of its own.

    Its queue is bounded by the tasks that wait, each of which has one job in it.
    """

    def __init__(self, serve: Callable[["Lane"], None]) -> None:
        self._jobs: queue.SimpleQueue[list[Job] | None] = queue.SimpleQueue()
        self._gathered: list[Job] = []
        self._closed = False
        self._token = trio.lowlevel.current_trio_token()
        self._thread = threading.Thread(target=serve, args=(self,), name="store", daemon=True)
        self._thread.start()

    async def submit(self, work: Callable[[Transaction], T] | Progress, scope: Scope | None = None) -> T:
        self._gathered.append(Job(work, scope, trio.lowlevel.current_task()))
        if len(self._gathered) == 1:
            # The other tasks that are ready join in. Woken for each, the thread would commit tiny groups.
            await trio.lowlevel.cancel_shielded_checkpoint()
            self.put(self._gathered)
            self._gathered = []
        # Not cancellable: whoever asked must learn whether it was stored.
        result: T = await trio.lowlevel.wait_task_rescheduled(lambda _: trio.lowlevel.Abort.FAILED)
        return result

    def put(self, jobs: list[Job]) -> None:
        self._jobs.put(jobs)

    def close(self) -> None:
        self._jobs.put(None)
        self._thread.join()

    def groups(self) -> Iterator[list[Job]]:
        while not self._closed:
            if jobs := self.take():
                yield jobs

    def take(self, timeout: float | None = None) -> list[Job]:
        """All that wait, as soon as one does."""
        waiting = []
        with suppress(queue.Empty):
            waiting.append(self._jobs.get(timeout=timeout))
        while not self._jobs.empty():
            waiting.append(self._jobs.get())
        self._closed |= None in waiting
        return [job for group in waiting if group for job in group]

    def answer(self, jobs: list[Job], results: Results) -> None:
        self._token.run_sync_soon(_wake, jobs, results)


def _wake(jobs: list[Job], results: Results) -> None:
    for job, result in zip(jobs, results, strict=True):
        trio.lowlevel.reschedule(job.task, result)


def perform(work: Work, tx: Transaction) -> Any:
    return tx.matches.append(work) if isinstance(work, Progress) else work(tx)


def failures(jobs: list[Job], cause: object) -> Results:
    return [outcome.Error(StoreError(str(cause))) for _ in jobs]


class LaneStore(Store):
    def __init__(self, reader: Lane, writer: Lane, scoped_writer: Lane, urgent_writer: Lane) -> None:
        self._scoped_writer = scoped_writer
        self._urgent_writer = urgent_writer
        self._reader = reader
        self._writer = writer

    def read(self, job: Callable[[Transaction], T]) -> Awaitable[T]:
        return self._reader.submit(job)

    def write(self, job: Callable[[Transaction], T], scope: Scope | None = None) -> Awaitable[T]:
        return (self._writer if scope is None else self._scoped_writer).submit(job, scope)

    def write_urgently(self, job: Callable[[Transaction], T], scope: Scope | None = None) -> Awaitable[T]:
        return self._urgent_writer.submit(job, scope)

    def append(self, progress: Progress) -> Awaitable[None]:
        return self._writer.submit(progress)
