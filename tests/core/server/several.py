"""Several servers inside the test's own trio run, on one store and one bus."""

from contextlib import asynccontextmanager

import trio

from spieltisch.bus.joined import SILENT_BEATS, join
from spieltisch.server.app import serve_on
from spieltisch.store import StoreError
from spieltisch.store.sqlite.writer import open_store
from tests.core.bus.hub import Hub
from tests.core.server.harness import Harness
from tests.core.server.scoped import held_to


class StoreLine:
    """One server's way to the common store."""

    def __init__(self, store):
        self.store, self.up = store, True

    def __getattr__(self, name):
        async def fail(*_):
            await trio.lowlevel.cancel_shielded_checkpoint()
            raise StoreError("the database is out of reach")

        def write(job, scope=None):
            return getattr(self.store, name)(held_to(scope, job), scope)

        if not self.up:
            return fail
        return write if name in ("write", "write_urgently") else getattr(self.store, name)


class OneOfSeveral(Harness):
    """`wire.cut()` and `wire.mend()` take its bus away and give it back, and `line.up` its store."""

    def __init__(self, several):
        super().__init__(several.nursery, several.folder, several.clock)
        self.several = several

    async def serve(self, registry, task_status):
        self.line, self.wire = StoreLine(self.several.store), self.several.new_wire()
        async with join(self.wire) as self.bus:
            await serve_on(self.line, self.bus, self.settings, registry, task_status=task_status)

    async def settle(self):
        await self.several.settle()

    async def stop(self):
        """As on SIGTERM."""
        await self.running.drain()
        await self._end()

    async def kill(self):
        """It has no last word for the store or the others."""
        self.line.up = False
        self.wire.cut()
        await self._end()

    async def _end(self):
        self.clients.clear()
        self.scope.cancel()
        await self.stopped.wait()


class Several:
    def __init__(self, nursery, folder, clock, store):
        self.nursery, self.folder, self.clock, self.store = nursery, folder, clock, store
        self.new_wire = Hub().wire
        self.servers = []

    @property
    def running(self):
        return [server for server in self.servers if not server.stopped.is_set()]

    async def start(self, count, *games, **settings):
        """So many more servers, which it gives."""
        new = [OneOfSeveral(self) for _ in range(count)]
        for server in new:
            await server.start(*games, **settings)
            self.servers.append(server)
        await self.settle()
        return new

    def cut_bus(self):
        """As if Valkey were away."""
        for server in self.running:
            server.wire.cut()

    def mend_bus(self):
        for server in self.running:
            server.wire.mend()

    async def settle(self):
        """Let all that is under way pass through the bus and the store, and reach the clients."""
        for _ in range(3):
            for server in self.running:
                await server.bus.catch_up()
            await self.store.read(lambda tx: None)
            await self.store.write(lambda tx: None)
        for server in self.running:
            await Harness.settle(server)

    async def pass_seconds(self, seconds=SILENT_BEATS + 1):
        """One by one, as the bus counts them. By default, until a dead server is given up."""
        assert trio.lowlevel.current_clock() is self.clock, "the test itself must ask for the `clock` fixture"
        await self.settle()
        for _ in range(seconds):
            self.clock.jump(1)
            await self.settle()

    async def pass_until(self, condition, most=30):
        for _ in range(most):
            if condition():
                return
            await self.pass_seconds(1)
        raise AssertionError("it never came to that")


@asynccontextmanager
async def open_servers(folder, clock):
    async with open_store(folder / "test.db") as store, trio.open_nursery() as nursery:
        try:
            yield Several(nursery, folder, clock, store)
        finally:
            nursery.cancel_scope.cancel()
