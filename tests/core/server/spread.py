"""With `--servers 3`, the `server` fixture is three, and each connection goes to the next."""

import math
from dataclasses import fields, replace
from itertools import count

import trio

from spieltisch.server.cluster import membership, uptime
from spieltisch.store.opening import open_store
from tests.core.server.harness import Harness, registry_of, until
from tests.core.server.several import Several
from tests.core.toys import Race


class Spread(Harness):
    """`parts` and `running` are the first server's."""

    def __init__(self, nursery, folder, clock, size, monkeypatch):
        super().__init__(nursery, folder, clock)
        self.folder, self.size = folder, size
        # Or each jump of the clock would be taken for a freeze, and given back.
        monkeypatch.setattr(uptime, "TRUSTED_SECONDS", math.inf)
        monkeypatch.setattr(membership, "LEASE_MS", 2**50)

    async def start(self, *games, registry=None, down=0, **settings):
        if self.scope:
            self.scope.cancel()
            await self.stopped.wait()
        self.clock.jump(down)
        self.settings = replace(self.settings, **settings)
        self.scope, self.stopped, self.clients, self.turns = trio.CancelScope(), trio.Event(), [], count()
        await self.nursery.start(self._run, registry or registry_of(*games or [Race]))
        self.running, self.parts = self.several.servers[0].running, self.several.servers[0].parts

    async def _run(self, registry, task_status):
        with self.scope:
            async with (
                open_store(self.settings.database, alone=False) as store,
                trio.open_nursery() as nursery,
            ):
                await store.write(lambda tx: tx.leases.forget_servers(every=True))
                self.several = Several(nursery, self.folder, self.clock, store)
                settings = {field.name: getattr(self.settings, field.name) for field in fields(self.settings)}
                await self.several.start(self.size, registry=registry, **settings)
                task_status.started()
        self.stopped.set()

    @property
    def port(self):
        return self.several.servers[next(self.turns) % self.size].port

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    async def hang_up(self, client):
        def links():
            return sum(len(server.running.conversations) for server in self.several.servers)

        before = links()
        self.clients.remove(client)
        client.done.set()
        await until(lambda: links() < before)
        await self.settle()

    async def settle(self):
        await self.several.settle()
        await super().settle()
