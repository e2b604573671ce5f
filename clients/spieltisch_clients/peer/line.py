"""Messages over a stream of bytes: framed and, once there are keys, sealed."""

from collections import deque
from collections.abc import Callable
from itertools import count

import trio
from nacl.exceptions import CryptoError
from nacl.secret import SecretBox

from spieltisch.api.errors import SpieltischError
from spieltisch.chain.documents import Document, write

PING_SECONDS = 5
SILENCE_SECONDS = 30
UNSENT_BYTES = 128 * 2**20
BLOCK = 256
"""A message is padded to a multiple of this, so that its length does not tell one move from another."""

_BROKEN = (trio.BrokenResourceError, trio.ClosedResourceError, trio.TooSlowError)


class Lost(SpieltischError):
    """The other side cannot be reached just now."""


class Line:
    def __init__(self, stream: trio.abc.Stream) -> None:
        self._stream = stream
        self._received = bytearray()
        self._unsent: deque[bytes] = deque()
        self._unsent_bytes = 0
        self._work = trio.Event()
        self._scope = trio.CancelScope()
        self._closing = False

    async def write_frame(self, frame: bytes) -> None:
        try:
            await self._stream.send_all(len(frame).to_bytes(4) + frame)
        except _BROKEN:
            raise Lost("the connection was lost") from None

    async def read_frame(self, most: int) -> bytes:
        size = int.from_bytes(await self._read(4))
        if size > most:
            raise Lost("the other side is no peer, or sends more than a peer may")
        return await self._read(size)

    async def _read(self, size: int) -> bytes:
        await trio.lowlevel.checkpoint()
        while len(self._received) < size:
            try:
                with trio.fail_after(SILENCE_SECONDS):
                    data = await self._stream.receive_some()
            except _BROKEN:
                data = b""
            if not data:
                raise Lost("the connection was lost")
            self._received += data
        taken = bytes(self._received[:size])
        del self._received[:size]
        return taken

    def send(self, message: Document) -> None:
        """It never waits. What a lost line has not delivered is made up for on the next."""
        self._unsent.append(data := write(message))
        self._unsent_bytes += len(data)
        self._work.set()
        if self._unsent_bytes > UNSENT_BYTES:
            self.drop()

    def drop(self) -> None:
        self._scope.cancel()

    def hang_up(self) -> None:
        """Send what is left, and give the other side a moment to close first, so that all of it arrives."""
        self._closing = True
        self._scope.relative_deadline = PING_SECONDS

    async def run(self, keys: tuple[bytes, bytes], most: int, receive: Callable[[bytes], None]) -> None:
        """Send with the first key and receive with the second, until the line is lost or dropped."""
        with self._scope:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._keep_sending, SecretBox(keys[0]))
                box = SecretBox(keys[1])
                for number in count():
                    try:
                        frame = await self.read_frame(most + BLOCK + box.MACBYTES)
                        message = box.decrypt(frame, _nonce(number)).rstrip(b"\0")[:-1]
                    except (Lost, CryptoError):
                        self.drop()
                        return
                    if message and not self._closing:
                        receive(message)

    async def _keep_sending(self, box: SecretBox) -> None:
        for number in count():
            if not self._unsent:
                self._work = trio.Event()
                with trio.move_on_after(PING_SECONDS):
                    await self._work.wait()
            message = self._unsent.popleft() if self._unsent else b""
            self._unsent_bytes -= len(message)
            padded = message + b"\1" + bytes(-(len(message) + 1) % BLOCK)
            try:
                await self.write_frame(box.encrypt(padded, _nonce(number)).ciphertext)
            except Lost:
                # What has already arrived is still read, and the reader ends the line.
                return


def _nonce(number: int) -> bytes:
    """Counting makes a frame fail that is repeated, dropped or moved."""
    return number.to_bytes(SecretBox.NONCE_SIZE)
