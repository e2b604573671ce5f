"""Lets the moves of a busy server gather, since a commit to PostgreSQL costs more than a move does.

Otherwise the groups shrink with each server that shares the load, and every move costs more.
"""

import threading
import time
from collections.abc import Callable, Iterator

from spieltisch.store.lanes import Job, Lane
from spieltisch.store.matches import Progress

TIMES_THE_COMMIT = 3
"""The next group gathers so many times as long as the last one took. That is brief on an idle server."""
LONGEST_SECONDS = 0.05


class GatheringLane(Lane):
    """Any other job ends the wait. A match that is the only one to move has none."""

    def __init__(self, serve: Callable[[Lane], None]) -> None:
        self._hurried = threading.Event()
        super().__init__(serve)

    def put(self, jobs: list[Job]) -> None:
        super().put(jobs)
        if not all(isinstance(job.work, Progress) for job in jobs):
            self._hurried.set()

    def groups(self) -> Iterator[list[Job]]:
        before: set[int] = set()
        for jobs in super().groups():
            self._hurried.clear()
            began = time.monotonic()
            yield jobs
            matches = {job.work.match for job in jobs if isinstance(job.work, Progress)}
            if matches and len(matches | before) > 1:
                self._hurried.wait(min(TIMES_THE_COMMIT * (time.monotonic() - began), LONGEST_SECONDS))
            before = matches
