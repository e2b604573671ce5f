"""The contract of `spieltisch.bus`. Only the fixture `bus` knows an implementation."""

import pytest

from spieltisch.bus import ChatFrame, Dismissal, Frame, RoomChange
from spieltisch.bus.memory import MemoryBus

MESSAGES = [Frame(b"\0"), ChatFrame(b"hi", 1, 2, (3,)), RoomChange(None), Dismissal("revoked", but="device")]


@pytest.fixture(params=[MemoryBus])
def bus(request):
    return request.param()


async def publish(bus, topic, *messages):
    for message in messages:
        bus.publish(topic, message)
    # All is done in order, so once a read is answered, the messages have arrived.
    await bus.get("map", "key")


async def test_each_subscriber_of_a_topic_gets_its_messages_once_and_in_order(bus):
    first, twice, other = [], [], []
    for topic, got in (("a", first), ("a", twice), ("a", twice), ("b", other)):
        bus.subscribe(topic, got.append)
    await publish(bus, "a", *MESSAGES)
    assert (first, twice, other) == (MESSAGES, MESSAGES, [])


async def test_nothing_is_kept_for_those_who_come_later_or_have_gone(bus):
    got = []
    await publish(bus, "a", Frame(b"before"))
    bus.subscribe("a", got.append)
    await publish(bus, "a", Frame(b"during"))
    for _ in range(2):
        bus.unsubscribe("a", got.append)
    await publish(bus, "a", Frame(b"after"))
    assert got == [Frame(b"during")]


async def test_a_subscriber_may_go_when_it_gets_a_message(bus):
    leaving, staying = [], []

    def leave(message):
        leaving.append(message)
        bus.unsubscribe("a", leave)

    bus.subscribe("a", leave)
    bus.subscribe("a", staying.append)
    await publish(bus, "a", *MESSAGES)
    assert (leaving, staying) == (MESSAGES[:1], MESSAGES)


async def test_a_map_has_the_last_values_in_the_order_in_which_its_keys_came(bus):
    for key, value in ("c1", "a2", "b3", "c4"):
        bus.put("map", key, value)
    bus.remove("map", "a")
    bus.put("map", "a", "5")
    assert list((await bus.items("map")).items()) == [("c", "4"), ("b", "3"), ("a", "5")]
    assert (await bus.get("map", "c"), await bus.get("map", "d")) == ("4", None)


async def test_maps_are_apart_and_are_read_as_copies(bus):
    bus.put("map", "a", "1")
    bus.remove("other", "a")
    (await bus.items("map")).clear()
    assert (await bus.items("map"), await bus.items("other")) == ({"a": "1"}, {})
