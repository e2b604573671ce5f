"""A websocket to which anyone can send at once, without waiting for its reader."""

import math
import os
from contextlib import AbstractContextManager
from http import HTTPStatus
from statistics import median_low
from typing import cast

import trio
import websockets
from websockets.extensions.permessage_deflate import PerMessageDeflate, ServerPerMessageDeflateFactory
from websockets.frames import BINARY, CLOSE, CONT, PING, PONG, TEXT, CloseCode, Frame
from websockets.protocol import OPEN, SERVER, Protocol
from websockets.server import ServerProtocol

from spieltisch.server.allowance import RateLimit
from spieltisch.server.net import frames
from spieltisch.server.net.frames import BadMessage, Deflater
from spieltisch.server.net.http import HttpRequest, Response, plain_response
from spieltisch.server.net.stream import LINGER_SECONDS, Stream

MOST_FRAGMENTS = 4096
"""Of one message. Empty ones would never reach its limit of size."""

_CONTROLS_AT_ONCE, _CONTROLS_A_SECOND = 1000, 100
_ROUND_TRIPS_KEPT = 5
_DEFLATE = ServerPerMessageDeflateFactory(client_no_context_takeover=True, compress_settings={"memLevel": 1})
_MARK_DEFLATED = frames.MarkDeflated()


def handshake(request: HttpRequest) -> tuple[Response, Deflater | None]:
    """The answer, which is 101 if the request was one for a websocket, and the compression agreed in it."""
    protocol = ServerProtocol(extensions=[_DEFLATE])
    headers = websockets.Headers(item for item in request.headers.items() if item[1].isprintable())
    answer = protocol.accept(
        websockets.Request(request.path, headers, method=request.method, protocol=request.version)
    )
    _untie(protocol)
    kept = [(name, value) for name, value in answer.headers.items() if name.startswith(("sec-", "allow"))]
    kept += [("upgrade", "websocket"), ("connection", "upgrade")]
    if answer.status_code != HTTPStatus.SWITCHING_PROTOCOLS:
        cause = answer.body.decode().partition("\n")[0]
        return plain_response(answer.status_code, *kept, ("sec-websocket-version", "13"), text=cause), None
    deflater = None
    if protocol.extensions and isinstance(agreed := protocol.extensions[0], PerMessageDeflate):
        deflater = Deflater(agreed.local_max_window_bits, not agreed.local_no_context_takeover)
    return Response(answer.status_code, tuple(kept)), deflater


def _untie(protocol: Protocol) -> None:
    """Its parser and its last errors refer to it, which would leave it to the garbage collector."""
    protocol.parser.close()
    protocol.parser_exc = protocol.handshake_exc = None


class _Work:
    """Times a connection's requests. It is entered for each move, for which a generator costs too much."""

    __slots__ = ("_now", "ended", "since")

    def __init__(self) -> None:
        self._now = trio.lowlevel.current_clock().current_time
        self.since: float | None = None
        self.ended = -math.inf

    def __enter__(self) -> None:
        self.since = self._now()

    def __exit__(self, *_: object) -> None:
        self.since, self.ended = None, self._now()


class Socket:
    def __init__(
        self,
        stream: Stream,
        address: str,
        browser: str,
        largest: int,
        deflater: Deflater | None,
        early: bytes,
    ) -> None:
        """A message past `largest` bytes closes it. `early` is what was read behind the handshake."""
        self.address = address
        self.browser = browser
        """The id that a browser keeps in a cookie. Other clients have none."""
        self._stream = stream
        self._largest = largest
        self._deflater = deflater
        self._protocol = Protocol(SERVER, max_size=largest)
        self._protocol.extensions += [_MARK_DEFLATED] if deflater else []
        self._frames: list[Frame] = []
        """Parsed and not yet taken. The next is the last."""
        self._partial = 0
        """The bytes of a frame that has not come whole yet."""
        self._begun: Frame | None = None
        self._fragments = 0
        self._controls = RateLimit(_CONTROLS_AT_ONCE, 1 / _CONTROLS_A_SECOND)
        self._open = True
        self._round_trips: tuple[int, ...] = ()
        self._timed_ping: tuple[bytes, float] | None = None
        self._work = _Work()
        self._parse(early)

    def __del__(self) -> None:
        _untie(self._protocol)

    async def receive(self) -> bytes | str | None:
        """The next message, or None when the connection has closed. Pings and pongs are seen to meanwhile."""
        if self._frames:
            # Or a client that sends many messages at once would hold everybody else up.
            await trio.lowlevel.checkpoint()
        while True:
            try:
                while self._frames:
                    if (message := self._take(self._frames.pop())) is not None:
                        return message
                # Only here, so that the messages that came before a close are answered before it.
                if self._protocol.writes:
                    self._put_controls()
                if self._protocol.eof_sent:
                    return None
                data = await self._stream.read()
                if not (self._partial or self._begun) and frames.is_short_message(data, bool(self._deflater)):
                    return frames.read_short_message(data, self._largest)
                if data:
                    self._parse(data)
                else:
                    self._protocol.receive_eof()
            except BadMessage as bad:
                self._frames.clear()
                self._protocol.fail(*bad.args)

    def _parse(self, data: bytes) -> None:
        self._protocol.receive_data(data)
        self._frames = cast("list[Frame]", self._protocol.events_received())[::-1]
        self._partial += len(data) - sum(map(frames.least_size, self._frames))

    def _take(self, frame: Frame) -> bytes | str | None:
        """The message that this frame completes."""
        if frame.opcode is CONT and self._begun:
            self._begun.data = bytes(self._begun.data) + frame.data
            self._fragments += 1
            if self._fragments > MOST_FRAGMENTS:
                raise BadMessage(CloseCode.POLICY_VIOLATION, f"at most {MOST_FRAGMENTS} fragments a message")
        elif frame.opcode is BINARY or frame.opcode is TEXT:
            self._begun, self._fragments = frame, 1
        else:
            self._heed(frame)
            return None
        if not frame.fin:
            return None
        whole, self._begun = self._begun, None
        data = bytes(whole.data)
        if type(whole) is frames.DeflatedFrame:
            data = frames.inflate(data, self._largest)
        try:
            return data.decode() if whole.opcode is TEXT else data
        except UnicodeDecodeError:
            raise BadMessage(CloseCode.INVALID_DATA, "the text is not UTF-8") from None

    def _heed(self, control: Frame) -> None:
        if control.opcode is not CLOSE and not self._controls.take():
            raise BadMessage(CloseCode.POLICY_VIOLATION, "too many pings and pongs")
        if control.opcode is PONG and self._timed_ping and control.data == self._timed_ping[0]:
            taken = round((trio.current_time() - self._timed_ping[1]) * 1000)
            self._round_trips = (*self._round_trips, taken)[-_ROUND_TRIPS_KEPT:]
            self._timed_ping = None

    @property
    def lag(self) -> int:
        """The usual round trip of late, in milliseconds. It is 0 until one has been measured."""
        return median_low(self._round_trips) if self._round_trips else 0

    def measure_lag(self) -> None:
        """Time a websocket ping, unless one is under way."""
        if self._timed_ping is None:
            self._timed_ping = os.urandom(4), trio.current_time()
            self.ping(self._timed_ping[0])

    @property
    def silent_for(self) -> float:
        return trio.current_time() - max(self._stream.heard_at, self._work.ended)

    @property
    def working_for(self) -> float | None:
        """How long the request under way has taken, if there is one."""
        return None if self._work.since is None else trio.current_time() - self._work.since

    def working(self) -> AbstractContextManager[None]:
        """Nothing is read during a request, so that time is not the client's silence."""
        return self._work

    def send(self, message: bytes) -> None:
        if self._open:
            self._stream.put(frames.frame(message))

    async def answer(self, message: bytes) -> None:
        """Send the answer to a request. A large one is waited for, so that nobody can pile them up."""
        self.send(message)
        if len(message) > self._stream.limit // 16:
            await self._stream.flush()

    def show(self, state: bytes) -> None:
        """Send a match's state, compressed if the client can read that.

        Nothing else is compressed: beside a stranger's words, a token or a private line shows in the size.
        """
        if self._open:
            self._stream.put(self._deflater.frame(state) if self._deflater else frames.frame(state))

    def ping(self, payload: bytes = b"") -> None:
        """Any answer counts as a sign of life."""
        if self._open:
            self._stream.put(frames.frame(payload, PING))

    def drop(self) -> None:
        self._stream.drop()

    async def close(self, code: int = CloseCode.NORMAL_CLOSURE) -> None:
        with trio.move_on_after(LINGER_SECONDS):
            if self._protocol.state is OPEN:
                self._protocol.send_close(code)
            self._put_controls()
            while await self.receive() is not None:
                pass
            await self._stream.finish(linger=self._protocol.close_rcvd is None)

    def _put_controls(self) -> None:
        if controls := b"".join(self._protocol.data_to_send()):
            self._stream.put(controls)
        self._open = self._protocol.state is OPEN
