"""What the buses of several servers make of each other's coming, going and silence."""

import pytest
import trio
from trio.testing import wait_all_tasks_blocked

from spieltisch.bus import Frame
from spieltisch.bus.joined import join
from tests.core.bus.hub import Hub


@pytest.fixture
def hub():
    return Hub()


@pytest.fixture
async def pair(hub):
    """Each has `changes` and `losses`, and a value for "key" in "map"."""
    async with join(hub.wire()) as first, join(hub.wire()) as second:
        for bus in (first, second):
            bus.put("map", "key", bus.name)
        await trio.sleep(5.5)
        for bus in (first, second):
            bus.changes, bus.losses = [], []
            bus.watch("ma", lambda *change, bus=bus: bus.changes.append(change))
            bus.on_loss(bus.losses.append)
        yield first, second


async def test_each_server_has_its_own_value_and_hears_of_the_others_changes(pair, autojump_clock):
    first, second = pair
    assert list(first.values("map", "key")) == [first.name, second.name]
    assert second.items("map") == {"key": second.name}
    first.remove("map", "key")
    first.put("unwatched", "key", 1)
    await second.catch_up()
    assert first.values("map", "key") == second.values("map", "key") == {second.name: second.name}
    assert (first.changes, second.changes) == ([], [("map", "key")])


async def test_a_server_learns_all_when_it_comes_and_takes_its_share_when_it_goes(pair, autojump_clock, hub):
    first, second = pair
    async with join(hub.wire()) as third:
        third.put("map", "own", 1)
        await wait_all_tasks_blocked()
        assert set(third.values("map", "key")) == set(third.others) == {first.name, second.name}
        assert first.items("map")["own"] == 1
        assert first.complete and not third.complete
    await first.catch_up()
    assert (first.changes, first.losses, list(first.others)) == (2 * [("map", "own")], [], [second.name])


async def test_a_silent_servers_share_goes_within_15_seconds_and_returns_with_it(pair, autojump_clock, hub):
    first, second = pair
    hub.wires[1].cut()
    second.subscribe("topic", (got := []).append)
    second.publish("topic", Frame(b"local"))
    await trio.sleep(9)
    assert first.others and not second.complete
    await trio.sleep(3)
    assert (list(first.values("map", "key")), first.losses) == ([first.name], [second.name])
    second.put("map", "meanwhile", 1)
    hub.wires[1].mend()
    first.publish("topic", Frame(b"remote"))
    await wait_all_tasks_blocked()
    assert first.items("map").keys() == {"key", "meanwhile"} and len(second.values("map", "key")) == 2
    assert (first.losses, second.losses) == (2 * [second.name], 2 * [first.name])
    assert got == [Frame(b"local"), Frame(b"remote")]


async def test_one_that_was_taken_for_dead_with_its_wire_up_is_asked_for_its_share(
    pair, autojump_clock, hub, monkeypatch
):
    first, second = pair
    with monkeypatch.context() as frozen:
        frozen.setattr(second, "_beat", lambda: None)
        await trio.sleep(60)
    assert not first.others and second.others
    await trio.sleep(1)
    assert len(first.values("map", "key")) == 2
    assert second.losses == [first.name]


async def test_a_subscribers_fault_and_a_strange_message_end_nothing(pair, autojump_clock, hub, caplog):
    first, second = pair
    second.subscribe("topic", lambda message: 1 / 0)
    second.subscribe("topic", (got := []).append)
    hub.wires[0].send("topic", b"of a later release")
    first.publish("topic", Frame(b""))
    await second.catch_up()
    assert got == [Frame(b"")]
    assert "not understood" in caplog.text and "ZeroDivisionError" in caplog.text
