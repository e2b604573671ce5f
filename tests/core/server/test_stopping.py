"""The drain before the server stops."""

import msgpack
import pytest
import trio
from trio.testing import MockClock, wait_all_tasks_blocked
from trio_websocket import ConnectionClosed

from spieltisch.server.accounts.people import Person
from spieltisch.store.lanes import LaneStore
from tests.core.server.test_real_time import Recorder, stored_ticks, ticks


@pytest.fixture
def clock():
    return MockClock()


@pytest.mark.one_server
async def test_a_move_under_way_is_answered_and_then_the_server_is_going_away(server, nursery, monkeypatch):
    storing, stored, append = trio.Event(), trio.Event(), LaneStore.append

    async def slow(*arguments):
        storing.set()
        with trio.CancelScope(shield=True):
            await stored.wait()
        return await append(*arguments)

    async with server.raw("ada") as raw:
        table = (await raw.ask({"type": "open", "game": "race"}))["result"]
        await raw.ask({"type": "start", "table": table})
        prompt = server.parts.tables.loaded[table].driver.runner.position.ledger.prompts[0]
        monkeypatch.setattr(LaneStore, "append", slow)
        move = {"type": "move", "id": "last", "table": table, "prompt": prompt, "move": "up"}
        await raw.socket.send_message(msgpack.packb(move))
        await storing.wait()
        nursery.start_soon(server.running.drain)
        await wait_all_tasks_blocked()
        with pytest.raises(OSError):
            await trio.open_tcp_stream("127.0.0.1", server.port)
        stored.set()
        while (answer := await raw.receive()).get("id") != "last":
            pass
        with pytest.raises(ConnectionClosed) as closed:
            while True:
                await raw.receive()
    assert (answer["type"] != "error", closed.value.reason.code) == (True, 1001)
    assert server.sql("SELECT count(*) FROM entries") == [(2,)]


async def test_the_ticks_since_the_last_checkpoint_are_stored(server, clock):
    await server.start(Recorder)
    await server.match("recorder", await server.guest("ada"))
    await wait_all_tasks_blocked()
    await ticks(clock, 5)
    assert await stored_ticks(server) == 0
    await server.running.drain()
    assert await stored_ticks(server) == 5


async def test_nobody_is_told_of_the_others_departures(server, monkeypatch):
    await server.match("race", *await server.guests("ada", "bob", "cy"))
    told = []
    monkeypatch.setattr(Person, "publish", lambda person, frame: told.append(frame))
    await server.running.drain()
    assert (told, len(server.running.conversations)) == ([], 0)
