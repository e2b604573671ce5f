"""Shares a number of worker processes fairly between people, and between each person's tables."""

from collections import Counter
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager
from typing import NamedTuple
from weakref import WeakValueDictionary

import trio


class Asker(NamedTuple):
    """For whom a job is done."""

    person: int | None = None
    table: str | None = None


ANYBODY = Asker()
"""Where all jobs are one person's, as in a peer."""


class WorkerQueue:
    """People take turns, however many jobs each of them has."""

    def __init__(self, workers: int) -> None:
        self._workers = trio.CapacityLimiter(workers)
        self._jobs = Counter[int | None]()
        """By person: those that wait and those that run."""
        self._queues = WeakValueDictionary[Hashable, trio.Lock]()

    @asynccontextmanager
    async def turn(self, asker: Asker) -> AsyncIterator[float]:
        """Waits for a worker. It gives the job's fair share of all workers, such as 0.5 for half of one."""
        person = asker.person
        self._jobs[person] += 1
        try:
            # Each of the three serves in order of arrival, and passes one job at a time on to the next.
            async with self._queue(asker), self._queue(person):
                await self._workers.acquire()
            try:
                yield self._workers.total_tokens / len(self._jobs) / self._jobs[person]
            finally:
                self._workers.release()
        finally:
            self._jobs[person] -= 1
            if not self._jobs[person]:
                del self._jobs[person]

    def _queue(self, key: Hashable) -> trio.Lock:
        return self._queues.setdefault(key, trio.Lock())
