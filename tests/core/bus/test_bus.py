"""The contract of `spieltisch.bus`. Only the fixture `back_end` knows an implementation."""

import pytest

from spieltisch.bus import ChatFrame, Dismissal, Frame, RoomChange
from spieltisch.bus.joined import join
from spieltisch.bus.opening import open_bus
from tests.core.bus.hub import Hub

MESSAGES = [Frame(b"\0"), ChatFrame(b"hi", 1, 2, (3,)), RoomChange(None), Dismissal("revoked", but="device")]


@pytest.fixture(params=["memory", "hub", "valkey"])
def back_end(request):
    if request.param == "hub":
        hub = Hub()
        return lambda: join(hub.wire())
    url = request.getfixturevalue("valkey_url") if request.param == "valkey" else ""
    return lambda: open_bus(url, "test")


@pytest.fixture
async def bus(back_end):
    async with back_end() as opened:
        yield opened


@pytest.fixture
async def other(back_end, bus):
    """Another server's end, or for a server that is alone its own."""
    async with back_end() as opened:
        await catch_up(opened, bus, opened)
        yield opened if opened.others else bus


async def catch_up(*buses):
    for bus in buses:
        await bus.catch_up()


async def publish(sender, receiver, topic, *messages):
    await receiver.catch_up()
    for message in messages:
        sender.publish(topic, message)
    await catch_up(sender, receiver)


async def test_each_subscriber_of_a_topic_gets_its_messages_once_and_in_order(bus, other):
    first, twice, elsewhere, senders = [], [], [], []
    for topic, got in (("a", first), ("a", twice), ("a", twice), ("b", elsewhere)):
        bus.subscribe(topic, got.append)
    other.subscribe("a", senders.append)
    await publish(other, bus, "a", *MESSAGES)
    assert (first, twice, elsewhere, senders) == (MESSAGES, MESSAGES, [], MESSAGES)


async def test_the_order_holds_across_topics_and_for_large_messages(bus, other):
    got, sent = (
        [],
        [Frame(bytes([number % 256]) * (300_000 if number == 7 else number)) for number in range(600)],
    )
    for topic in "ab":
        bus.subscribe(topic, got.append)
    await bus.catch_up()
    for number, message in enumerate(sent):
        other.publish("ab"[number % 2], message)
    await catch_up(other, bus)
    assert got == sent


async def test_nothing_is_kept_for_those_who_come_later_or_have_gone(bus, other):
    got = []
    await publish(other, bus, "a", Frame(b"before"))
    bus.subscribe("a", got.append)
    await publish(other, bus, "a", Frame(b"during"))
    for _ in range(2):
        bus.unsubscribe("a", got.append)
    await publish(other, bus, "a", Frame(b"after"))
    assert got == [Frame(b"during")]


async def test_a_subscriber_may_go_when_it_gets_a_message(bus, other):
    leaving, staying = [], []

    def leave(message):
        leaving.append(message)
        bus.unsubscribe("a", leave)

    bus.subscribe("a", leave)
    bus.subscribe("a", staying.append)
    await publish(other, bus, "a", *MESSAGES)
    await publish(other, bus, "a", *MESSAGES)
    assert (leaving, staying) == (MESSAGES[:1], 2 * MESSAGES)


async def test_a_map_has_the_last_values_in_the_order_in_which_its_keys_came(bus, other):
    for key, value in zip("cabc", ("1", "2", 0, b"4"), strict=True):
        other.put("map", key, value)
    other.remove("map", "a")
    other.put("map", "a", "5")
    await catch_up(other, bus)
    assert list(bus.items("map").items()) == [("c", b"4"), ("b", 0), ("a", "5")]
    assert (bus.values("map", "c"), bus.values("map", "d")) == ({other.name: b"4"}, {})


async def test_maps_are_apart_and_are_read_as_copies(bus, other):
    other.put("map", "a", "1")
    other.remove("another", "a")
    await catch_up(other, bus)
    bus.items("map").clear()
    assert (bus.items("map"), bus.items("another")) == ({"a": "1"}, {})
