"""The time by which all clocks go: milliseconds that the server has been up, over all its starts."""

import trio

from spieltisch.store import Store, Transaction

SAVE_SECONDS = 2.5
"""A crash gives players back at most so much, and the time that one write takes."""


class Uptime:
    def __init__(self, store: Store, started: int) -> None:
        self.started = started
        self._store = store
        self._seconds = trio.lowlevel.current_clock().current_time
        self._zero = self._seconds() - started / 1000

    @classmethod
    async def load(cls, store: Store) -> "Uptime":
        return cls(store, await store.read(lambda tx: tx.matches.uptime()))

    def now(self) -> int:
        return round((self._seconds() - self._zero) * 1000)

    def as_deadline(self, now: int) -> float:
        return self._zero + now / 1000

    async def until_running(self) -> None:
        """A server that is alone always knows the time."""

    def save_with(self, tx: Transaction, now: int) -> None:
        """For the start of a match, before which it may not have been saved for long."""
        tx.matches.set_uptime(now)

    async def save(self) -> None:
        """Without an unfinished match or a seek, the disk is left in peace."""
        if await self._store.read(lambda tx: tx.matches.any_unfinished() or bool(tx.seeks.counts())):
            now = self.now()
            await self._store.write(lambda tx: tx.matches.set_uptime(now))
