"""Passes sealed frames between a peer who hosts and its guests. It stores nothing.

One `Relay` serves a server: each websocket at `/relay` is given to `converse`.
"""

import hmac
import secrets
from dataclasses import dataclass, field
from itertools import count

import trio

from spieltisch.api.errors import Refusal
from spieltisch.protocol.relay import (
    CallChannel,
    Carry,
    Connected,
    Denied,
    HangUp,
    OpenChannel,
    RelayFrame,
    read_frame,
    write_frame,
)
from spieltisch.server.allowance import Allowance
from spieltisch.server.net.websocket import Socket
from spieltisch.server.settings import RelayLimits

FIRST_FRAME_SECONDS = 10
BURST_SECONDS = 4
LEAST_CHARGE = 128
"""A frame counts as at least so many bytes, which also limits their number."""


@dataclass(eq=False)
class _End:
    socket: Socket
    listening: trio.CancelScope


@dataclass
class _Channel:
    host: _End
    claim: bytes
    guests: dict[int, _End] = field(default_factory=dict)
    paid_until: float = float("-inf")


class Relay:
    def __init__(self, limits: RelayLimits) -> None:
        self._limits = limits
        self._calls = Allowance(limits.calls_a_minute, 60 / limits.calls_a_minute)
        self._callers = count(1)
        self.channels: dict[int, _Channel] = {}

    async def converse(self, socket: Socket) -> None:
        try:
            with trio.move_on_after(FIRST_FRAME_SECONDS) as listening:
                # Before any refusal, which a caller who is still sending would miss.
                first = await self._next(socket)
                self._admit(socket)
                listening.deadline = float("inf")
                match first:
                    case OpenChannel():
                        await self._serve_host(_End(socket, listening), first)
                    case CallChannel(number):
                        await self._serve_guest(_End(socket, listening), number)
                    case _:
                        raise Refusal("bad_frame", message="the first frame must open or call a channel")
        except Refusal as refusal:
            socket.send(write_frame(Denied(refusal.code, refusal.message)))
        await socket.close()

    def _admit(self, socket: Socket) -> None:
        if not self._limits.enabled:
            raise Refusal("no_relay", message="this server does not relay")
        self._calls.tidy()
        if not self._calls.take(socket.address):
            raise Refusal("too_fast", message="too many calls have come from this address")

    async def _next(self, socket: Socket) -> RelayFrame | None:
        frame = await socket.receive()
        return None if frame is None else read_frame(frame, self._limits.frame_bytes)

    async def _serve_host(self, host: _End, wish: OpenChannel) -> None:
        number = self._number_for(wish, host.socket.address)
        channel = self.channels[number] = _Channel(host, wish.claim)
        host.socket.send(write_frame(Connected(number, self._limits.frame_bytes)))
        try:
            with trio.move_on_after(self._limits.channel_minutes * 60):
                while frame := await self._next(host.socket):
                    await self._charge(channel, frame)
                    if isinstance(frame, Carry) and (guest := channel.guests.get(frame.caller)):
                        guest.socket.send(write_frame(Carry(frame.data)))
                    elif isinstance(frame, HangUp) and (guest := channel.guests.get(frame.caller)):
                        guest.listening.cancel()
                return
            minutes = self._limits.channel_minutes
            raise Refusal("expired", message=f"a channel is kept for {minutes} minutes at most")
        finally:
            if self.channels.get(number) is channel:
                del self.channels[number]
            for guest in channel.guests.values():
                guest.listening.cancel()

    def _number_for(self, wish: OpenChannel, address: str) -> int:
        if wish.channel and (held := self.channels.get(wish.channel)):
            if not hmac.compare_digest(held.claim, wish.claim):
                raise Refusal("taken", message=f"channel {wish.channel} is in use")
            self.channels.pop(wish.channel).host.listening.cancel()
        own = sum(channel.host.socket.address == address for channel in self.channels.values())
        if len(self.channels) >= self._limits.channels or own >= self._limits.channels_per_address:
            raise Refusal("full", message="the relay has no more channels to give")
        number = wish.channel
        while number is None or number in self.channels:
            # Short enough to read aloud, and sparse enough that a host finds it free after a restart.
            number = 100 + secrets.randbelow(min(999_900, 900 + 20 * len(self.channels)))
        return number

    async def _serve_guest(self, guest: _End, number: int) -> None:
        if (channel := self.channels.get(number)) is None:
            raise Refusal("no_channel", message=f"nobody hosts on channel {number}")
        if len(channel.guests) >= self._limits.guests_per_channel:
            raise Refusal("full", message=f"channel {number} has too many guests")
        channel.guests[caller := next(self._callers)] = guest
        guest.socket.send(write_frame(Connected(number, self._limits.frame_bytes)))
        try:
            while isinstance(frame := await self._next(guest.socket), Carry):
                await self._charge(channel, frame)
                channel.host.socket.send(write_frame(Carry(frame.data, caller)))
        finally:
            del channel.guests[caller]
            channel.host.socket.send(write_frame(HangUp(caller)))

    async def _charge(self, channel: _Channel, frame: RelayFrame) -> None:
        """While a frame waits, its sender is not read, so nothing piles up here."""
        now, size = trio.current_time(), len(frame.data) if isinstance(frame, Carry) else 0
        cost = max(size, LEAST_CHARGE) / self._limits.bytes_a_second
        channel.paid_until = max(channel.paid_until, now - BURST_SECONDS) + cost
        if channel.paid_until > now:
            await trio.sleep_until(channel.paid_until)
