import time
from types import SimpleNamespace

import pytest
import trio

from spieltisch_clients.peer import guest, journal
from tests.clients.peer.company import Company
from tests.clients.peer.processes import PeerProcess


@pytest.fixture
def clock(autojump_clock):
    return autojump_clock


@pytest.fixture
async def company(tmp_path, clock, monkeypatch):
    for module in (guest, journal):
        monkeypatch.setattr(
            module, "time", SimpleNamespace(time=lambda: 1e9 + trio.current_time(), time_ns=time.time_ns)
        )
    assert trio.lowlevel.current_clock() is clock, "the test itself must ask for the `clock` fixture"
    async with trio.open_nursery() as nursery:
        yield Company(nursery, tmp_path)
        nursery.cancel_scope.cancel()


@pytest.fixture
def run_peer(tmp_path):
    started = []

    def start(nick, *arguments):
        started.append(PeerProcess(tmp_path / nick, *arguments))
        return started[-1]

    yield start
    for peer in started:
        peer.kill()
