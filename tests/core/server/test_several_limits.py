"""Limits by address and by person, and the relay, on several servers."""

from functools import partial

import pytest
import trio
from trio_websocket import ConnectionClosed

from spieltisch.protocol.relay import CallChannel, Carry, Connected, HangUp, OpenChannel
from spieltisch.server.allowance import Allowance, Quota
from spieltisch.server.settings import Limits, RelayLimits
from tests.core.server.harness import PASSWORD, refused
from tests.core.server.test_relay import CLAIM, denial, end
from tests.core.server.visiting import handshake, websocket


async def test_an_address_has_its_guests_and_tables_once_and_a_dead_servers_share_is_freed(servers, clock):
    first, second = await servers.start(2, limits=Limits(guests_per_address=2, tables_per_address=1))
    ada, bob = await first.guest("ada"), await second.guest("bob")
    await ada.open_table("race")
    await servers.settle()
    with refused("too_many_guests"):
        await first.guest("cy")
    with refused("too_many_tables"):
        await bob.open_table("race")
    await first.kill()
    await servers.pass_seconds()
    await bob.open_table("race")


async def test_a_limit_holds_though_two_servers_are_asked_in_the_same_instant(servers, clock):
    buses = [server.bus for server in await servers.start(2)]
    granted = []

    async def claim(limit):
        granted.append(await limit.claim("key"))

    for pair in ([Quota(bus, "one", 1) for bus in buses], [Allowance(bus, "one", 1, 60) for bus in buses]):
        granted.clear()
        async with trio.open_nursery() as nursery:
            for limit in pair:
                nursery.start_soon(claim, limit)
        await servers.settle()
        await claim(pair[0])
        assert granted.count(True) == 1


async def test_hints_and_reads_are_counted_together(servers, clock):
    first, second = await servers.start(2)

    async def no_hint(*_):
        return None

    async def attempts(count, request, code):
        for _ in range(count):
            with refused(code):
                await request()
        await servers.settle()

    tabs = [await first.guest("ada")]
    tabs.append(await second.guest(token=tabs[0].token, table=""))
    for server, tab in zip((first, second), tabs, strict=True):
        server.parts.bots.answer = no_hint
        table = await tab.open_table("four-in-a-row")
        await table.add_bot()
        await table.start()
        await attempts(10, table.suggest, "no_hint")
        await attempts(30, partial(tab.record, 404), "no_record")
    for tab in tabs:
        await attempts(1, tab.table.suggest, "too_fast")
        await attempts(1, partial(tab.record, 404), "too_fast")


@pytest.mark.usefixtures("staying")
async def test_connections_count_by_address_on_all_servers_and_in_all_on_each(servers, clock):
    first, second = await servers.start(2, limits=Limits(connections=1, connections_per_address=2))
    (third,) = await servers.start(1, limits=Limits(connections_per_address=2))
    async with websocket(first), websocket(second):
        await servers.settle()
        assert await handshake(third) == 429
        third.wire.cut()
        await servers.pass_seconds()
        async with websocket(third), websocket(third):
            assert await handshake(third) == 429


async def test_passwords_and_chat_lines_are_counted_together(servers, clock):
    both = await servers.start(2)
    tabs = [await both[0].guest("ada", password=PASSWORD, register=True)]
    tabs.append(await both[1].guest("ada", password=PASSWORD))
    for number in range(6):
        await servers.settle()
        with refused("bad_password" if number < 5 else "too_many_attempts"):
            await both[number % 2].guest("ada", password="a wrong guess")
    for tab in tabs:
        for _ in range(10):
            await tab.say("hello")
    await servers.settle()
    for tab in tabs:
        with refused("too_fast"):
            await tab.say("hello")
    await servers.pass_seconds(1)
    await tabs[0].say("hello")


async def test_peers_on_different_servers_reach_each_other(servers, clock):
    first, second = await servers.start(2)
    async with end(first, OpenChannel(CLAIM)) as host:
        call = CallChannel(host.answer.channel)
        async with end(second, call) as guest:
            assert guest.answer == host.answer
            for data in (b"one", b"two"):
                await guest.send(Carry(data))
            one, two = await host.next(), await host.next()
            await host.send(Carry(b"three", one.caller))
            assert (one.data, two.data, await guest.next()) == (b"one", b"two", Carry(b"three"))
            await host.send(HangUp(one.caller))
            with pytest.raises(ConnectionClosed):
                await guest.next()
        assert await host.next() == HangUp(one.caller)
        async with end(second, call) as guest:
            await guest.socket.send_message("text")
            assert (await guest.next()).code == "bad_frame"
        assert isinstance(await host.next(), HangUp)
        async with end(second, call):
            pass
        assert isinstance(await host.next(), HangUp)


@pytest.mark.parametrize(
    ("limits", "first", "code"),
    [
        ({}, OpenChannel(b"x" * 16, 7), "taken"),
        ({"channels_per_address": 1}, OpenChannel(CLAIM), "full"),
        ({"guests_per_channel": 1}, CallChannel(7), "full"),
        ({"calls_a_minute": 2}, CallChannel(7), "too_fast"),
    ],
)
async def test_the_relays_limits_hold_across_servers(servers, clock, limits, first, code):
    one, other = await servers.start(2, relay=RelayLimits(**limits))
    async with end(one, OpenChannel(CLAIM, 7)), end(one, CallChannel(7)):
        await servers.settle()
        assert await denial(other, first) == code


async def test_a_host_takes_its_channel_to_another_server(servers, clock):
    first, second = await servers.start(2)
    async with end(first, OpenChannel(CLAIM, 7)) as dead, end(second, OpenChannel(CLAIM, 7)) as host:
        with pytest.raises(ConnectionClosed):
            await dead.next()
        async with end(first, CallChannel(7)) as guest:
            await guest.send(Carry(b"hello"))
            assert (await host.next()).data == b"hello"


async def test_a_guest_is_hung_up_on_rather_than_miss_a_frame(servers, clock):
    first, second = await servers.start(2)
    async with end(first, OpenChannel(CLAIM, 7)) as host, end(second, CallChannel(7)) as guest:
        await guest.send(Carry(b""))
        caller = (await host.next()).caller
        second.wire.cut()
        await host.send(Carry(b"lost", caller))
        await servers.settle()
        second.wire.mend()
        await host.send(Carry(b"after a gap", caller))
        with pytest.raises(ConnectionClosed):
            await guest.next()
        assert await host.next() == HangUp(caller)
        async with end(second, CallChannel(7)) as again:
            assert isinstance(again.answer, Connected)
