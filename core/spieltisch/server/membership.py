"""A server's place among those of its database. This one is alone, and `cluster` has that of several."""

from collections.abc import Callable
from typing import Any

from spieltisch.protocol.answers import English
from spieltisch.server.tables.directory import Tables
from spieltisch.server.tables.looking import Looking
from spieltisch.server.tables.uptime import Uptime
from spieltisch.store import Store


class Membership:
    tables: Tables

    def __init__(self, store: Store, uptime: Uptime) -> None:
        self.uptime = uptime
        self._store = store

    def make_tables(self, *arguments: Any) -> Tables:
        """The `arguments` are those of `Tables`."""
        self.tables = Tables(*arguments)
        return self.tables

    def offer(self, looking: Looking, english: English, *parts: object) -> None:
        """Other servers may have these parts work at our tables."""

    async def join(self, on_cut_off: Callable[[bool], None]) -> None:
        """`on_cut_off` is told whether connections should go to other servers, as only those work."""
        await self._store.write(lambda tx: tx.leases.forget_servers(every=True))

    async def leave(self) -> None:
        """Stop every table, with all of it stored."""
        await self.tables.suspend()
        await self.uptime.save()
