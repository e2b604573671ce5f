"""The server's websocket frames, and their compression (RFC 7692). No I/O.

wsproto's frames belong to one connection, and its compressor holds 300 KB. These can be shared by all who
see the same.
"""

import struct
import zlib

from wsproto.frame_protocol import FrameProtocol

BINARY, CLOSE, PING, PONG = 2, 8, 9, 10
FINAL, DEFLATED = 0x80, 0x40

WINDOW_BITS = 11
AGREEMENT = "permessage-deflate; client_no_context_takeover"
FLUSH_MARK = b"\x00\x00\xff\xff"


def frame(flags: int, payload: bytes) -> bytes:
    """A server's frame that holds a whole message."""
    size = len(payload)
    if size < 126:
        return bytes((FINAL | flags, size)) + payload
    if size < 65536:
        return struct.pack("!BBH", FINAL | flags, 126, size) + payload
    return struct.pack("!BBQ", FINAL | flags, 127, size) + payload


def closing(code: int, reason: str = "") -> bytes:
    return bytes(FrameProtocol(client=False, extensions=[]).close(code, reason or None))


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
            result = frame(BINARY | DEFLATED, packed.removesuffix(FLUSH_MARK))
            recent = (self._recent + message)[-(1 << WINDOW_BITS) :]
            Deflater._last = message, self._recent, result, recent
        self._recent = recent
        return result
