from contextlib import asynccontextmanager

import pytest
import trio
from trio_websocket import ConnectionClosed

from spieltisch.protocol.relay import (
    CallChannel,
    Carry,
    Connected,
    Denied,
    HangUp,
    OpenChannel,
    read_frame,
    write_frame,
)
from spieltisch.server.settings import RelayLimits
from tests.core.server.visiting import websocket

CLAIM = bytes(16)


class End:
    def __init__(self, socket):
        self.socket = socket

    async def send(self, frame):
        await self.socket.send_message(write_frame(frame))

    async def next(self):
        return read_frame(await self.socket.get_message())


@asynccontextmanager
async def end(server, first):
    async with websocket(server, "/relay") as socket:
        await (made := End(socket)).send(first)
        made.answer = await made.next()
        yield made


async def denial(server, first):
    async with end(server, first) as refused:
        assert isinstance(refused.answer, Denied)
        return refused.answer.code


async def test_frames_go_between_a_host_and_the_guest_that_they_are_for(server):
    async with end(server, OpenChannel(CLAIM)) as host:
        call = CallChannel(host.answer.channel)
        async with end(server, call) as one, end(server, call) as other:
            callers = []
            for guest in (one, other):
                await guest.send(Carry(b"hello", caller=99))
                callers.append((await host.next()).caller)
            for caller, data in zip(callers, (b"one", b"other"), strict=True):
                await host.send(Carry(data, caller))
            assert (await one.next(), await other.next()) == (Carry(b"one"), Carry(b"other"))
            await host.send(HangUp(callers[0]))
            with pytest.raises(ConnectionClosed):
                await one.next()


async def test_only_its_own_claim_takes_a_channel_over(server):
    async with end(server, OpenChannel(CLAIM, 7)) as dead:
        assert await denial(server, OpenChannel(b"x" * 16, 7)) == "taken"
        async with end(server, OpenChannel(CLAIM, 7)) as again:
            assert isinstance(again.answer, Connected)
            with pytest.raises(ConnectionClosed):
                await dead.next()


@pytest.mark.parametrize(
    ("limits", "first", "code"),
    [
        ({}, CallChannel(8), "no_channel"),
        ({}, Carry(b""), "bad_frame"),
        ({"channels": 1}, OpenChannel(CLAIM), "full"),
        ({"channels_per_address": 1}, OpenChannel(CLAIM), "full"),
        ({"guests_per_channel": 1}, CallChannel(7), "full"),
        ({"calls_a_minute": 2}, CallChannel(7), "too_fast"),
    ],
)
async def test_limits_of_number(server, limits, first, code):
    await server.start(relay=RelayLimits(**limits))
    async with end(server, OpenChannel(CLAIM, 7)), end(server, CallChannel(7)):
        assert await denial(server, first) == code


async def test_an_operator_can_turn_it_off(server):
    await server.start(relay=RelayLimits(enabled=False))
    assert await denial(server, OpenChannel(CLAIM)) == "no_relay"


async def test_a_frame_that_is_too_large_ends_its_connection(server):
    await server.start(relay=RelayLimits(frame_bytes=1024))
    async with end(server, OpenChannel(CLAIM)) as host:
        await host.send(Carry(bytes(1024)))
        assert "larger than 1024" in (await host.next()).message


async def test_frames_beyond_the_rate_wait(server, clock):
    await server.start(relay=RelayLimits(bytes_a_second=1000))
    async with end(server, OpenChannel(CLAIM, 7)) as host, end(server, CallChannel(7)) as guest:
        await guest.send(Carry(bytes(3900)))
        await host.next()
        await guest.send(Carry(bytes(3000)))
        began = trio.current_time()
        clock.rate = 20
        await host.next()
        assert trio.current_time() - began > 2.5


async def test_a_channel_expires(server, clock):
    await server.start(relay=RelayLimits(channel_minutes=1))
    async with end(server, OpenChannel(CLAIM)) as host:
        clock.jump(61)
        assert (await host.next()).code == "expired"
