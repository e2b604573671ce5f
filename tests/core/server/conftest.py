import math

import argon2
import pytest
from trio.testing import MockClock

from spieltisch import hookimpl
from spieltisch.packs import choosing
from spieltisch.packs.stock import Stock
from spieltisch.server.cluster import membership
from tests.core.server.harness import Harness, registry_of
from tests.core.server.several import open_servers
from tests.core.server.spread import Spread
from tests.core.server.traffic import watch_traffic
from tests.plugins.puzzle_tables import load_unpublished


@pytest.fixture
def clock():
    # It only creeps: `autojump_clock` would fire time-outs while the store's thread is working.
    return MockClock(rate=0.001)


@pytest.fixture
def cheap_and_checked(monkeypatch):
    cheap = argon2.PasswordHasher.from_parameters(argon2.profiles.CHEAPEST)
    monkeypatch.setattr(argon2, "PasswordHasher", lambda: cheap)
    monkeypatch.setattr(Stock, "note", lambda *_: None)
    monkeypatch.setattr(choosing, "load_starter", load_unpublished)
    mismatches = watch_traffic(monkeypatch)
    yield
    assert not mismatches, "the schema does not allow these; scripts/write-schema renews it"


@pytest.fixture
async def server(nursery, tmp_path, clock, cheap_and_checked, server_database, monkeypatch, request):
    size = request.config.getoption("servers")
    if size and request.node.get_closest_marker("one_server"):
        pytest.skip("it is about one process")
    harness = (
        Spread(nursery, tmp_path, clock, size, monkeypatch) if size else Harness(nursery, tmp_path, clock)
    )
    await harness.start(database=server_database)
    return harness


@pytest.fixture
async def servers(tmp_path, clock, cheap_and_checked):
    """None runs until `await servers.start(3)`."""
    async with open_servers(tmp_path, clock) as several:
        yield several


@pytest.fixture
def staying(monkeypatch):
    """A server that alone lacks the bus keeps its connections, as it does when all lack it."""
    monkeypatch.setattr(membership, "DEAF_SECONDS", math.inf)


@pytest.fixture
async def web_root(server, tmp_path):
    root = tmp_path / "web"
    root.mkdir()

    class Web:
        @hookimpl
        def spieltisch_web_root(self):
            return root

    registry = registry_of()
    registry.add("web", Web)
    await server.start(registry=registry)
    return root
