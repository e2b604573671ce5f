"""Work that a server does again and again, whatever came of it the last time."""

import logging
from collections.abc import Awaitable, Callable

import trio

from spieltisch.store import StoreError

log = logging.getLogger(__name__)


class Chore:
    """However long the store is away, the `complaint` is logged once."""

    def __init__(self, seconds: float, work: Callable[[], Awaitable[None]], complaint: str) -> None:
        self._seconds = seconds
        self._work = work
        self._complaint = complaint
        self._hurried = trio.Event()

    def hurry(self) -> None:
        """Have the work done now, or once more if it is under way."""
        self._hurried.set()

    async def run(self) -> None:
        """The seconds count from the work's beginning, so slow work does not put the next off."""
        due, failing = trio.current_time() + self._seconds, False
        while True:
            with trio.move_on_at(due):
                await self._hurried.wait()
            due, self._hurried = trio.current_time() + self._seconds, trio.Event()
            try:
                await self._work()
                failing = False
            except StoreError as error:
                if not failing:
                    log.warning("%s: %s", self._complaint, error)
                failing = True
            except (Exception, SystemExit):
                log.exception(self._complaint)
