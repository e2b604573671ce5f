"""Lets the moves of a busy server gather, since a commit to PostgreSQL costs more than a move does.

Otherwise the groups shrink with each server that shares the load, and every move costs more.
"""

import threading
from collections.abc import Callable, Iterator

from spieltisch.store.lanes import Job, Lane
from spieltisch.store.matches import Progress

GATHERING_SECONDS = 0.05
"""Between two commits of moves."""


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
            yield jobs
            matches = {job.work.match for job in jobs if isinstance(job.work, Progress)}
            if matches and len(matches | before) > 1:
                self._hurried.wait(GATHERING_SECONDS)
            before = matches
