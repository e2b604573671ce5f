"""Passes sealed frames between a peer who hosts and its guests. It stores nothing.

One `Relay` serves a server: each websocket at `/relay` is given to `converse`. A channel lives at its host's
server, to which the other servers lead their guests through.
"""

import hashlib
import hmac
import secrets
from dataclasses import dataclass, field
from itertools import count

import msgspec
import trio
from msgspec import Struct

from spieltisch.api.errors import Refusal
from spieltisch.bus import Bus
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
from spieltisch.server.net.tunnels import TunnelEnd, Tunnels
from spieltisch.server.net.websocket import Socket
from spieltisch.server.settings import RelayLimits

FIRST_FRAME_SECONDS = 10
BURST_SECONDS = 4
LEAST_CHARGE = 128
"""A frame counts as at least so many bytes, which also limits their number."""

_CHANNELS = "channels"


class _ChannelEntry(Struct, array_like=True):
    """What all servers know of a channel."""

    takeovers: int
    address: str
    claim: bytes
    """Its hash."""


_decode = msgspec.msgpack.Decoder(_ChannelEntry).decode


@dataclass(eq=False)
class _End:
    socket: Socket | TunnelEnd
    listening: trio.CancelScope


@dataclass
class _Channel:
    host: _End
    guests: dict[int, _End] = field(default_factory=dict)
    paid_until: float = float("-inf")


class Relay:
    def __init__(self, nursery: trio.Nursery, bus: Bus, limits: RelayLimits) -> None:
        self._bus = bus
        self._limits = limits
        self._calls = Allowance(bus, "relay", limits.calls_a_minute, 60 / limits.calls_a_minute)
        self._callers = count(1)
        self.channels: dict[int, _Channel] = {}
        self._tunnels = Tunnels(nursery, bus, self._serve_tunnel)
        bus.watch(_CHANNELS, self._give_way)

    async def converse(self, socket: Socket) -> None:
        try:
            with trio.move_on_after(FIRST_FRAME_SECONDS) as listening:
                # Before any refusal, which a caller who is still sending would miss.
                first = await self._next(socket)
                self._admit(socket)
                listening.deadline = float("inf")
                await self._bus.catch_up()
                match first:
                    case OpenChannel():
                        await self._serve_host(_End(socket, listening), socket.address, first)
                    case CallChannel(number) if (server := self._server_of(number)) != self._bus.name:
                        await self._tunnels.lead(socket, server, b"%d" % number)
                    case CallChannel(number):
                        await self._serve_guest(_End(socket, listening), number)
                    case _:
                        raise Refusal("bad_frame", message="the first frame must open or call a channel")
        except Refusal as refusal:
            socket.send(write_frame(Denied(refusal.code, refusal.message)))
        await socket.close()

    async def _serve_tunnel(self, end: TunnelEnd, number: bytes) -> None:
        try:
            await self._serve_guest(_End(end, end.scope), int(number))
        except Refusal as refusal:
            end.send(write_frame(Denied(refusal.code, refusal.message)))

    def _entries(self, number: int) -> dict[str, _ChannelEntry]:
        return {server: _decode(entry) for server, entry in self._bus.values(_CHANNELS, str(number)).items()}

    def _server_of(self, number: int) -> str:
        """If two have the channel, all agree on one. If none has, it is this one."""
        entries = self._entries(number)
        return max(entries, key=lambda server: (entries[server].takeovers, server), default=self._bus.name)

    def _give_way(self, _: str, number: str) -> None:
        if int(number) in self.channels and self._server_of(int(number)) != self._bus.name:
            self._end(int(number))

    def _end(self, number: int) -> None:
        self._bus.remove(_CHANNELS, str(number))
        self.channels.pop(number).host.listening.cancel()

    def _admit(self, socket: Socket) -> None:
        if not self._limits.enabled:
            raise Refusal("no_relay", message="this server does not relay")
        self._calls.tidy()
        if not self._calls.take(socket.address):
            raise Refusal("too_fast", message="too many calls have come from this address")

    async def _next(self, socket: Socket | TunnelEnd) -> RelayFrame | None:
        frame = await socket.receive()
        return None if frame is None else read_frame(frame, self._limits.frame_bytes)

    async def _serve_host(self, host: _End, address: str, wish: OpenChannel) -> None:
        number = self._enter(wish, address)
        channel = self.channels[number] = _Channel(host)
        try:
            # Before anybody can know the number, all servers can.
            await self._bus.catch_up()
            host.socket.send(write_frame(Connected(number, self._limits.frame_bytes)))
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
                self._end(number)
            for guest in channel.guests.values():
                guest.listening.cancel()

    def _enter(self, wish: OpenChannel, address: str) -> int:
        """It gives the channel's number."""
        number, entry = wish.channel, _ChannelEntry(0, address, hashlib.sha256(wish.claim).digest())
        if number and (held := self._entries(number).get(self._server_of(number))):
            if not hmac.compare_digest(held.claim, entry.claim):
                raise Refusal("taken", message=f"channel {number} is in use")
            entry.takeovers = held.takeovers + 1
            if number in self.channels:
                self._end(number)
        others = self._bus.items(_CHANNELS)
        others.pop(str(number), None)
        own = sum(_decode(other).address == address for other in others.values())
        if len(others) >= self._limits.channels or own >= self._limits.channels_per_address:
            raise Refusal("full", message="the relay has no more channels to give")
        while number is None or str(number) in others:
            # Short enough to read aloud, and sparse enough that a host finds it free after a restart.
            number = 100 + secrets.randbelow(min(999_900, 900 + 20 * len(others)))
        self._bus.put(_CHANNELS, str(number), msgspec.msgpack.encode(entry))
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
