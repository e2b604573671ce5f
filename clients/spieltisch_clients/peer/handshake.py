"""Gives a line its keys: by the code's words the first time, and by the peers' public keys after that."""

from collections.abc import Callable, Container
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any

from nacl.exceptions import CryptoError
from nacl.public import Box, PrivateKey, PublicKey
from nacl.secret import SecretBox
from spake2 import SPAKE2_A, SPAKE2_B

from spieltisch.api.errors import SpieltischError
from spieltisch.chain.documents import PEER_PROTOCOL, Document, Garbled, read, write
from spieltisch.chain.keys import Identity, digest, is_signed
from spieltisch.protocol.codec import Limits
from spieltisch_clients.peer.line import Line, Lost
from spieltisch_clients.peer.messages import Answer, Knock, Proof, Turned

SECONDS = 20
TRIES = 3
"""Each handshake with words lets the other side test one guess, so both sides count them."""

_LIMITS = Limits(size=1024, items=16, depth=4)
_NAMES = {"idA": b"spieltisch host", "idB": b"spieltisch guest"}


class TurnedAway(SpieltischError):
    def __init__(self, turned: Turned) -> None:
        self.why = turned.why
        super().__init__(
            {
                "protocol": f"the host speaks another peer protocol; install spieltisch {turned.release}",
                "wrong_code": f"the code is wrong; the host takes {TRIES} tries in all",
                "retired": "the code is no longer valid: the table is full, or it was mistyped too often",
                "stranger": "the host does not know this peer",
            }[turned.why]
        )


@dataclass(frozen=True)
class Met:
    key: bytes
    """The other side's public key."""
    line_keys: tuple[bytes, bytes]


@dataclass
class Lock:
    """The words at the host."""

    words: str
    is_open: Callable[[], bool]
    on_failure: Callable[[], None]


class _Secret:
    """What both sides have if they have seen the same frames, and have the same words."""

    def __init__(self, knock: bytes, answer: bytes, own: PrivateKey, theirs: bytes, by_words: bytes) -> None:
        try:
            shared = Box(own, PublicKey(theirs)).shared_key()
        except CryptoError:
            raise Lost("the other side is no peer") from None
        self._secret = digest("handshake", knock, answer, shared, by_words)

    def key(self, purpose: str) -> bytes:
        return digest(purpose, self._secret)

    def proof(self, side: str, identity: Identity) -> Proof:
        signature = identity.sign(self.key("context"), side.encode())
        return Proof(bytes(SecretBox(self.key(f"proof {side}")).encrypt(identity.key + signature)))

    def proven(self, side: str, proof: Proof) -> bytes | None:
        try:
            content = SecretBox(self.key(f"proof {side}")).decrypt(proof.box)
        except CryptoError:
            return None
        key, signature = content[:32], content[32:]
        return key if is_signed(key, self.key("context"), side.encode(), signature) else None


async def knock(line: Line, identity: Identity, words: str | None, on_try: Callable[[], None]) -> Met:
    """Without words, the caller must compare the host's key with the one that it knows."""
    own, spake = PrivateKey.generate(), words and SPAKE2_B(words.encode(), **_NAMES)
    sent = write(Knock(PEER_PROTOCOL, bytes(own.public_key), spake.start() if spake else b""))
    await line.write_frame(sent)
    frame, answer = await _next(line, Answer | Turned)
    secret = _Secret(sent, frame, own, answer.ephemeral, _finish(spake, answer.spake))
    if words:
        on_try()
    await line.write_frame(write(secret.proof("guest", identity)))
    _, proof = await _next(line, Proof | Turned)
    if (key := secret.proven("host", proof)) is None:
        raise TurnedAway(Turned("wrong_code" if words else "stranger"))
    return Met(key, (secret.key("to host"), secret.key("to guest")))


async def answer(line: Line, identity: Identity, lock: Lock, known: Container[bytes]) -> Met | None:
    """The guest proves itself first, so nobody can test a guess without being counted."""

    async def reply(message: Document) -> None:
        await line.write_frame(write(message))

    frame, knocked = await _next(line, Knock)
    if knocked.protocol != PEER_PROTOCOL:
        await reply(Turned("protocol", version("spieltisch")))
        return None
    if knocked.spake and not lock.is_open():
        await reply(Turned("retired"))
        return None
    own, spake = PrivateKey.generate(), knocked.spake and SPAKE2_A(lock.words.encode(), **_NAMES)
    sent = write(Answer(bytes(own.public_key), spake.start() if spake else b""))
    secret = _Secret(frame, sent, own, knocked.ephemeral, _finish(spake, knocked.spake))
    await line.write_frame(sent)
    key = secret.proven("guest", (await _next(line, Proof))[1])
    if spake and not lock.is_open():
        # Of many handshakes at once, none after the last allowed one may learn how its guess was.
        await reply(Turned("retired"))
    elif spake and key is None:
        lock.on_failure()
        await reply(Turned("wrong_code"))
    elif key is None or not (spake or key in known):
        await reply(Turned("stranger"))
    else:
        await reply(secret.proof("host", identity))
        return Met(key, (secret.key("to guest"), secret.key("to host")))
    return None


def _finish(spake: Any, theirs: bytes) -> bytes:
    try:
        return bytes(spake.finish(theirs)) if spake else b""
    except Exception:
        # The library raises errors of many kinds for bytes that are no point of the curve.
        raise Lost("the other side is no peer") from None


async def _next(line: Line, kinds: Any) -> tuple[bytes, Any]:
    frame = await line.read_frame(_LIMITS.size)
    try:
        message = read(frame, kinds, _LIMITS)
    except Garbled:
        raise Lost("the other side is no peer") from None
    if isinstance(message, Turned):
        raise TurnedAway(message)
    return frame, message
