import argon2
import pytest
from trio.testing import MockClock

from spieltisch.packs.stock import Stock
from tests.core.server.harness import Harness


@pytest.fixture
def clock():
    # It only creeps: `autojump_clock` would fire time-outs while the store's thread is working.
    return MockClock(rate=0.001)


@pytest.fixture
async def server(nursery, tmp_path, clock, monkeypatch):
    cheap = argon2.PasswordHasher.from_parameters(argon2.profiles.CHEAPEST)
    monkeypatch.setattr(argon2, "PasswordHasher", lambda: cheap)
    monkeypatch.setattr(Stock, "note", lambda *_: None)
    harness = Harness(nursery, tmp_path, clock)
    await harness.start()
    return harness
