"""Reads a client's websocket frames with wsproto, under limits. No I/O.

wsproto's own decompression keeps 300 KB for each connection and has no limit, so ours takes its place.
"""

import zlib
from typing import Any, NamedTuple, cast

from wsproto.extensions import Extension
from wsproto.frame_protocol import CloseReason, FrameDecoder, FrameProtocol, Opcode, ParseFailed, RsvBits

from spieltisch.server.frames import BINARY, DEFLATED, FINAL, FLUSH_MARK

MOST_FRAGMENTS = 4096
"""Of one message. Empty ones would never reach its limit of size."""

_MASKED = 0x80
_WHOLE = {False: (FINAL | BINARY,), True: (FINAL | BINARY, FINAL | DEFLATED | BINARY)}
_PLAIN, _COMPRESSED = RsvBits(False, False, False), RsvBits(True, False, False)


class Control(NamedTuple):
    """A ping or pong with its bytes, or a close with its code and reason."""

    opcode: int
    payload: Any


def _check(size: int, largest: int) -> None:
    if size > largest:
        raise ParseFailed(f"a message holds at most {largest} bytes", CloseReason.MESSAGE_TOO_BIG)


def _inflate(inflater: "zlib._Decompress", data: bytes, so_far: int, largest: int) -> bytes:
    try:
        data = inflater.decompress(data, largest + 1 - so_far)
    except zlib.error:
        raise ParseFailed("the message cannot be inflated", CloseReason.INVALID_FRAME_PAYLOAD_DATA) from None
    _check(so_far + len(data), largest)
    return data


class _Limit(Extension):
    """Holds each message to `largest` bytes, before and after inflating."""

    def __init__(self, largest: int, deflate: bool) -> None:
        self._largest = largest
        self._deflate = deflate
        self._received = self._inflated = 0
        self._inflater: zlib._Decompress | None = None
        self._in_control = False
        self.unread = False
        """Whether bytes came after the last whole frame."""

    def enabled(self) -> bool:
        return True

    def offer(self) -> bool:
        return False

    def frame_inbound_header(
        self, proto: object, opcode: Opcode, rsv: RsvBits, payload_length: int
    ) -> RsvBits:
        self._in_control = opcode.iscontrol()
        if self._in_control:
            return _PLAIN
        if first := opcode is not Opcode.CONTINUATION:
            self._received = self._inflated = 0
            self._inflater = zlib.decompressobj(-15) if rsv.rsv1 and self._deflate else None
        _check(self._received + payload_length, self._largest)
        return _COMPRESSED if first and self._inflater else _PLAIN

    def frame_inbound_payload_data(self, proto: object, data: bytes) -> bytes:
        if self._in_control:
            return data
        self._received += len(data)
        if self._inflater:
            data = _inflate(self._inflater, data, self._inflated, self._largest)
            self._inflated += len(data)
        return data

    def frame_inbound_complete(self, proto: FrameDecoder | FrameProtocol, fin: bool) -> bytes | None:
        self.unread = not isinstance(proto, FrameDecoder) or len(proto.buffer) > 0
        if self._inflater and fin and not self._in_control:
            return _inflate(self._inflater, FLUSH_MARK, self._inflated, self._largest)
        return None


class Unframer:
    """Puts a client's messages together. A frame that is too large is refused before its payload has come."""

    __slots__ = ("_begun", "_deflate", "_fragments", "_largest", "_reader", "_short")

    def __init__(self, largest: int, deflate: bool) -> None:
        self._largest = largest
        self._deflate = deflate
        self._short = b""
        self._reader: tuple[FrameProtocol, _Limit] | None = None
        """None between messages, so that an idle connection holds nothing."""
        self._begun: Any = None
        self._fragments = 0

    def feed(self, data: bytes) -> None:
        """Only once `next` has given None."""
        if self._reader is None:
            # Nearly every read is one short, whole message, on which wsproto would spend a tenth of a move.
            size = len(data) - 6
            if 0 < size < 126 and data[1] == _MASKED + size and data[0] in _WHOLE[self._deflate]:
                self._short = data
                return
            limit = _Limit(self._largest, self._deflate)
            self._reader = FrameProtocol(client=False, extensions=[limit]), limit
        self._reader[0].receive_bytes(data)

    def next(self) -> bytes | str | Control | None:
        """None until more is fed. It raises `ParseFailed`, with the code to close with."""
        if self._short:
            return self._take_short()
        if self._reader is None:
            return None
        protocol, limit = self._reader
        for opcode, payload, frame_finished, message_finished in protocol.received_frames():
            if opcode.iscontrol():
                found: bytes | str | Control = Control(opcode, payload)
            elif message_finished:
                found = cast("bytes | str", payload) if self._begun is None else self._begun + payload
                self._begun, self._fragments = None, 0
            else:
                self._keep(payload, frame_finished)
                continue
            if self._begun is None and not limit.unread:
                self._reader = None
            return found
        return None

    def _keep(self, part: Any, ends_fragment: bool) -> None:
        self._begun = part if self._begun is None else self._begun + part
        self._fragments += ends_fragment
        if self._fragments >= MOST_FRAGMENTS:
            raise ParseFailed(
                f"a message has at most {MOST_FRAGMENTS} fragments", CloseReason.POLICY_VIOLATION
            )

    def _take_short(self) -> bytes:
        data, size, self._short = self._short, len(self._short) - 6, b""
        _check(size, self._largest)
        message = (int.from_bytes(data[6:]) ^ int.from_bytes((data[2:6] * 32)[:size])).to_bytes(size)
        if data[0] & DEFLATED:
            return _inflate(zlib.decompressobj(-15), message + FLUSH_MARK, 0, self._largest)
        return message
