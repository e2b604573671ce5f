"""What the server needs of websocket frames beyond the `websockets` library. No I/O.

The library compresses every message or none, holds a compressor for each connection, inflates all that was
read at once, and loses what follows a final block. So it negotiates the compression, and the rest is here.
"""

import struct
import zlib

from websockets.extensions import Extension
from websockets.frames import CloseCode, Frame, Opcode, apply_mask  # type: ignore[attr-defined]

BINARY, FINAL, DEFLATED = 0x02, 0x80, 0x40
KEPT_BYTES = 2048
WINDOW_BITS = 12
"""Room for the kept bytes and for a usual message, whose end still finds its like in the one before."""
MOST_FINAL_BLOCKS = 64
"""Of one message. Each needs a new inflater."""

_MASKED, _SHORT_HEAD = 0x80, 6
_FLUSH_MARK = b"\x00\x00\xff\xff"


class BadMessage(Exception):
    """Its arguments are the code and the reason with which the connection closes."""


def frame(payload: bytes, flags: int = BINARY) -> bytes:
    """A server's frame that holds a whole message."""
    size = len(payload)
    if size < 126:
        return bytes((FINAL | flags, size)) + payload
    if size < 65536:
        return struct.pack("!BBH", FINAL | flags, 126, size) + payload
    return struct.pack("!BBQ", FINAL | flags, 127, size) + payload


def is_short_message(data: bytes, deflate: bool) -> bool:
    """Nearly every read is one short, whole message, for which the parser would add 5 % to a move's cost."""
    size = len(data) - _SHORT_HEAD
    return 0 < size < 126 and data[1] == _MASKED + size and data[0] & ~(DEFLATED * deflate) == FINAL | BINARY


def read_short_message(data: bytes, largest: int) -> bytes:
    message: bytes = apply_mask(data[_SHORT_HEAD:], data[2:_SHORT_HEAD])
    return inflate(message, largest) if data[0] & DEFLATED else message


def least_size(parsed: Frame) -> int:
    """What a client's frame took on the wire, unless it wrote its length with more bytes than it may."""
    size = len(parsed.data)
    return _SHORT_HEAD + (0 if size < 126 else 2 if size < 65536 else 8) + size


class Deflater:
    """Compresses each message against those before it. Between two, it keeps only their last 2 KiB."""

    __slots__ = ("_bits", "_recent", "_remembers")

    # Spectators get the same messages one after another, so the last result is kept for the next of them.
    _last = (b"", b"", 0, b"", b"")

    def __init__(self, most_bits: int = WINDOW_BITS, remembers: bool = True) -> None:
        self._bits = min(most_bits, WINDOW_BITS)
        self._remembers = remembers
        self._recent = b""

    def frame(self, message: bytes) -> bytes:
        last_message, last_recent, last_bits, result, recent = Deflater._last
        if message is not last_message or self._recent != last_recent or self._bits != last_bits:
            packer = zlib.compressobj(2, zlib.DEFLATED, -self._bits, 5, zlib.Z_FIXED, self._recent)
            packed = packer.compress(message) + packer.flush(zlib.Z_SYNC_FLUSH)
            result = frame(packed.removesuffix(_FLUSH_MARK), BINARY | DEFLATED)
            recent = (self._recent + message)[-KEPT_BYTES:]
            Deflater._last = message, self._recent, self._bits, result, recent
        if self._remembers:
            self._recent = recent
        return result


class DeflatedFrame(Frame):
    """The first frame of a compressed message."""


class MarkDeflated(Extension):
    """Lets a compressed message through the library's parser as it is, for `inflate`."""

    def decode(self, frame: Frame, *, max_size: int | None = None) -> Frame:
        if frame.rsv1 and frame.opcode in (Opcode.BINARY, Opcode.TEXT):
            return DeflatedFrame(frame.opcode, frame.data, frame.fin, False, frame.rsv2, frame.rsv3)
        return frame

    def encode(self, frame: Frame) -> Frame:
        return frame


def inflate(data: bytes, largest: int) -> bytes:
    """More blocks may follow a final one, and refer back to it (RFC 7692, 7.2.1)."""
    message, data = b"", data + _FLUSH_MARK
    for _ in range(MOST_FINAL_BLOCKS + 1):
        inflater = zlib.decompressobj(-zlib.MAX_WBITS, message)
        try:
            message += inflater.decompress(data, largest + 1 - len(message))
        except zlib.error:
            raise BadMessage(CloseCode.INVALID_DATA, "the message cannot be inflated") from None
        if len(message) > largest:
            raise BadMessage(CloseCode.MESSAGE_TOO_BIG, f"a message holds at most {largest} bytes")
        if not (data := inflater.unused_data):
            return message
    raise BadMessage(CloseCode.POLICY_VIOLATION, f"a message has at most {MOST_FINAL_BLOCKS} final blocks")
