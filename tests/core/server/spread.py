"""With `--servers 3`, the `server` fixture is three servers, and each `guest` connects to the next."""

import math
from collections import ChainMap
from dataclasses import fields, replace
from itertools import cycle

import trio

from spieltisch.bus import joined
from spieltisch.server.cluster import membership, uptime
from spieltisch.server.tables import public
from spieltisch.store.opening import open_store
from tests.core.server.harness import Harness, registry_of, until
from tests.core.server.several import Several
from tests.core.toys import Race


class Overlay:
    """An object with other values for some of its attributes."""

    def __init__(self, under, **over):
        vars(self).update(over, _under=under)

    def __getattr__(self, name):
        return getattr(self._under, name)


class Spread(Harness):
    """`parts` are the first server's, but with the tables and tournaments of all."""

    def __init__(self, nursery, folder, clock, size, monkeypatch):
        super().__init__(nursery, folder, clock)
        self.folder, self.size = folder, size
        # Or each jump of the clock would be taken for a freeze, and given back.
        monkeypatch.setattr(uptime, "TRUSTED_SECONDS", math.inf)
        monkeypatch.setattr(membership, "LEASE_MS", 2**50)
        # Between jumps, no time passes.
        monkeypatch.setattr(joined, "SETTLING_BEATS", 0)
        monkeypatch.setattr(public, "TELLING_SECONDS", 0)

    async def start(self, *games, registry=None, down=0, **settings):
        if self.scope:
            self.scope.cancel()
            await self.stopped.wait()
        self.clock.jump(down)
        self.settings = replace(self.settings, **settings)
        self.scope, self.stopped, self.clients = trio.CancelScope(), trio.Event(), []
        servers = await self.nursery.start(self._run, registry or registry_of(*games or [Race]))
        self.turns, first = cycle(servers), servers[0].parts
        self.port, self.url = servers[0].port, servers[0].url

        async def keep_time():
            for server in servers:
                await server.parts.keep_time()

        async def drain():
            for server in servers:
                await server.running.drain()

        self.running = Overlay(servers[0].running, drain=drain)
        self.parts = Overlay(
            first,
            tables=Overlay(first.tables, loaded=ChainMap(*(one.parts.tables.loaded for one in servers))),
            director=Overlay(
                first.director, _attended=ChainMap(*(one.parts.director._attended for one in servers))
            ),
            keep_time=keep_time,
        )

    async def _run(self, registry, task_status):
        settings = {field.name: getattr(self.settings, field.name) for field in fields(self.settings)}
        with self.scope:
            async with (
                open_store(self.settings.database, alone=False) as store,
                trio.open_nursery() as nursery,
            ):
                await store.write(lambda tx: tx.leases.forget_servers(every=True))
                self.several = Several(nursery, self.folder, self.clock, store)
                task_status.started(await self.several.start(self.size, registry=registry, **settings))
        self.stopped.set()

    async def guest(self, nick=None, **how):
        self.url = next(self.turns).url
        try:
            return await super().guest(nick, **how)
        finally:
            self.url = self.several.servers[0].url

    async def hang_up(self, client):
        def connections():
            return sum(len(server.running.conversations) for server in self.several.servers)

        before = connections()
        self.clients.remove(client)
        client.done.set()
        await until(lambda: connections() < before)
        await self.settle()

    async def settle(self):
        await self.several.settle()
        await super().settle()
