"""Keeps a nick from being given away in the moment in which its holder comes back."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import trio


class Naming:
    def __init__(self) -> None:
        self._turn = trio.Lock()
        self._givers = trio.Lock()
        """They queue here, so that whoever comes back waits for one of them at most."""
        self._returns: set[trio.Event] = set()

    @asynccontextmanager
    async def giving(self) -> AsyncIterator[None]:
        """One at a time, from the look at who is online under a nick until that nick is given."""
        async with self._givers, self._turn:
            for done in list(self._returns):
                await done.wait()
            yield

    @asynccontextmanager
    async def returning(self) -> AsyncIterator[None]:
        """Any number at once, so that the players of a lost server share their commits."""
        async with self._turn:
            self._returns.add(done := trio.Event())
        try:
            yield
        finally:
            self._returns.remove(done)
            done.set()
