"""Limits by address and by person, and the relay, on several servers."""

import pytest
from trio_websocket import ConnectionClosed

from spieltisch.protocol.relay import CallChannel, Carry, Connected, HangUp, OpenChannel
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
