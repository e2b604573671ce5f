import pytest

from spieltisch.server.tables.bots import BotPool
from tests.core.server.cups import Boast


@pytest.fixture
async def server(server, monkeypatch):
    # A worker process costs a second, and only a stand-in's level or a planner would need one.
    monkeypatch.setattr(BotPool, "usual_level", lambda *_: "random")
    await server.start(Boast)
    return server
