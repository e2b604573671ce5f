"""The frames of a websocket (RFC 6455), and their compression (RFC 7692). No I/O.

wsproto's own compression keeps 300 KB for each connection and inflates without a limit.
"""

import struct
import zlib
from typing import NamedTuple

CONTINUATION, TEXT, BINARY, CLOSE, PING, PONG = 0, 1, 2, 8, 9, 10
FINAL, DEFLATED = 0x80, 0x40
PROTOCOL_ERROR, BAD_DATA, TOO_MANY, TOO_LARGE = 1002, 1007, 1008, 1009

MOST_FRAGMENTS = 4096
"""Of one message. Empty ones would never reach its limit of size."""

WINDOW_BITS = 11
AGREEMENT = "permessage-deflate; client_no_context_takeover"

_RESERVED, _OPCODE, _CONTROL, _MASKED = 0x30, 0x0F, 0x08, 0x80
_FLUSH_MARK = b"\x00\x00\xff\xff"


def frame(flags: int, payload: bytes) -> bytes:
    """A server's frame that holds a whole message."""
    size = len(payload)
    if size < 126:
        return bytes((FINAL | flags, size)) + payload
    if size < 65536:
        return struct.pack("!BBH", FINAL | flags, 126, size) + payload
    return struct.pack("!BBQ", FINAL | flags, 127, size) + payload


def closing(code: int, reason: str = "") -> bytes:
    return frame(CLOSE, struct.pack("!H", code) + reason.encode())


def offers_deflate(extensions: str) -> bool:
    """Whether `AGREEMENT` answers one of these offers. One that makes demands of the server is declined."""
    for offer in extensions.lower().split(","):
        name, *parameters = (part.partition("=")[0].strip() for part in offer.split(";"))
        if name == "permessage-deflate" and all(
            parameter in ("client_max_window_bits", "client_no_context_takeover") for parameter in parameters
        ):
            return True
    return False


class Deflater:
    """Compresses each message against those before it. Between two, it keeps only their last 2 KiB."""

    __slots__ = ("_recent",)

    # Spectators get the same messages one after another, so the last result is kept for the next of them.
    _last = (b"", b"", b"", b"")

    def __init__(self) -> None:
        self._recent = b""

    def frame(self, message: bytes) -> bytes:
        last_message, last_recent, result, recent = Deflater._last
        if message is not last_message or self._recent != last_recent or not result:
            packer = zlib.compressobj(3, zlib.DEFLATED, -WINDOW_BITS, 4, zlib.Z_FIXED, self._recent)
            packed = packer.compress(message) + packer.flush(zlib.Z_SYNC_FLUSH)
            result = frame(BINARY | DEFLATED, packed.removesuffix(_FLUSH_MARK))
            recent = (self._recent + message)[-(1 << WINDOW_BITS) :]
            Deflater._last = message, self._recent, result, recent
        self._recent = recent
        return result


class BadFrame(Exception):
    def __init__(self, code: int, reason: str) -> None:
        super().__init__(reason)
        self.farewell = closing(code, reason)


class Control(NamedTuple):
    """A ping, pong or close."""

    opcode: int
    payload: bytes

    def closing_answer(self) -> bytes:
        """The frame that answers a close. It repeats the code, if there is one."""
        code = int.from_bytes(self.payload[:2])
        if self.payload and not (1000 <= code <= 1003 or 1007 <= code <= 1014 or 3000 <= code <= 4999):
            return closing(PROTOCOL_ERROR, "there is no such code")
        return frame(CLOSE, self.payload[:2])


class Unframer:
    """Puts a client's messages together, of at most `largest` bytes before and after inflating."""

    __slots__ = ("_begun", "_deflate", "_fragments", "_largest", "_message", "_unread")

    def __init__(self, largest: int, deflate: bool) -> None:
        self._largest = largest
        self._deflate = deflate
        self._unread = bytearray()
        self._message = bytearray()
        self._fragments = 0
        self._begun = 0
        """The first byte of an unfinished message's first frame."""

    def feed(self, data: bytes) -> None:
        self._unread += data

    def next(self) -> bytes | str | Control | None:
        """None until more is fed. A frame that is too large is refused before its payload has come."""
        unread = self._unread
        while len(unread) >= 2:
            first, size, start = unread[0], unread[1] ^ _MASKED, 6
            self._check(first, size)
            if size >= 126:
                start += 2 if size == 126 else 8
                if len(unread) < start:
                    return None
                size = int.from_bytes(unread[2 : start - 4])
            if not first & _CONTROL and len(self._message) + size > self._largest:
                raise self._too_large()
            if len(unread) < start + size:
                return None
            mask = (unread[start - 4 : start] * (size // 4 + 1))[:size]
            payload = (int.from_bytes(unread[start : start + size]) ^ int.from_bytes(mask)).to_bytes(size)
            del unread[: start + size]
            if first & _CONTROL:
                return Control(first & _OPCODE, payload)
            self._message += payload
            self._fragments = self._fragments + 1 if self._begun else 1
            self._begun = self._begun or first
            if first & FINAL:
                return self._finish()
            if self._fragments >= MOST_FRAGMENTS:
                raise BadFrame(TOO_MANY, f"a message has at most {MOST_FRAGMENTS} fragments")
        return None

    def _check(self, first: int, size: int) -> None:
        opcode = first & _OPCODE
        if size & _MASKED:
            raise BadFrame(PROTOCOL_ERROR, "a client's frames must be masked")
        if first & _RESERVED or (first & DEFLATED and not (self._deflate and opcode in (TEXT, BINARY))):
            raise BadFrame(PROTOCOL_ERROR, "a reserved bit is set")
        if opcode & _CONTROL:
            if size >= 126 or opcode > PONG or not first & FINAL:
                raise BadFrame(
                    PROTOCOL_ERROR, "a control frame is a whole ping, pong or close of at most 125 bytes"
                )
        elif opcode > BINARY or (opcode == CONTINUATION) != bool(self._begun):
            raise BadFrame(PROTOCOL_ERROR, f"a frame of opcode {opcode} cannot come here")

    def _finish(self) -> bytes | str:
        first, self._begun, message = self._begun, 0, bytes(self._message)
        self._message.clear()
        try:
            if first & DEFLATED:
                message = zlib.decompressobj(-15).decompress(message + _FLUSH_MARK, self._largest + 1)
                if len(message) > self._largest:
                    raise self._too_large()
            return message.decode() if first & _OPCODE == TEXT else message
        except (zlib.error, UnicodeDecodeError):
            raise BadFrame(BAD_DATA, "the message cannot be decoded") from None

    def _too_large(self) -> BadFrame:
        return BadFrame(TOO_LARGE, f"a message holds at most {self._largest} bytes")
