"""The uptime that all servers share. It runs while any of them reaches the store."""

import trio

from spieltisch.server.tables.uptime import Uptime
from spieltisch.store import Store, Transaction

TRUSTED_SECONDS = 2
"""For so long after a beat, a server counts on by itself. Then its time stands until the next one."""
LEAP_MS = 250
"""A server that is behind by more than the usual jitter has had a late answer to an earlier beat."""


class SharedUptime(Uptime):
    """Each beat offers the store this server's count, and adopts the highest that any has offered."""

    def __init__(self, store: Store, started: int) -> None:
        super().__init__(store, started)
        self.confirmed = self._latest = started
        self._trusted_until = self._seconds()
        self._renewed = trio.Event()

    @property
    def _runs(self) -> bool:
        return self._seconds() < self._trusted_until

    def now(self) -> int:
        """It never goes back. What it has counted too much, it stands still for."""
        seconds = self._seconds()
        if seconds < self._trusted_until:
            self._latest = max(self._latest, round((seconds - self._zero) * 1000))
        return self._latest

    def offer(self) -> int:
        """Nothing after a standstill, as the store may have been away for everybody."""
        return super().now() if self._runs else 0

    def confirm(self, stored: int, asked_at: float) -> int:
        """It gives the milliseconds that have passed for the others, and that nobody here could use."""
        zero, missed = self._seconds() - stored / 1000, 0
        if self._runs:
            zero = min(zero, self._zero)
            if (leap := stored - self.now()) > LEAP_MS:
                missed = leap
        elif stored > self._latest:
            missed = stored - self.confirmed
        self.confirmed, self._zero, self._trusted_until = stored, zero, asked_at + TRUSTED_SECONDS
        self._latest = max(self._latest, stored)
        self._renewed.set()
        self._renewed = trio.Event()
        return missed

    async def until_running(self) -> None:
        while not self._runs:
            await self._renewed.wait()

    def save_with(self, tx: Transaction, now: int) -> None:
        """The beats do that."""

    async def save(self) -> None:
        """The beats do that."""
