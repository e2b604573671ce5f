"""Gives a connection its keys: by the code's words the first time, and by the peers' public keys after that.

Each side is a generator. It writes its own frames, and is sent the other's wherever it yields.
"""

from collections.abc import Callable, Generator
from dataclasses import dataclass, field
from importlib.metadata import version
from typing import Any, NamedTuple, NoReturn

from spieltisch.api.errors import SpieltischError
from spieltisch.peers import crypto
from spieltisch.peers.chain.documents import PEER_PROTOCOL, Garbled, read, write
from spieltisch.peers.chain.keys import Identity, digest, is_signed
from spieltisch.peers.crypto import NONCE_BYTES, Entropy, ExchangeKey
from spieltisch.peers.crypto.spake import Spake
from spieltisch.peers.errors import CannotPlay
from spieltisch.peers.messages import KeyProof, Knock, KnockReply, Rejected
from spieltisch.protocol.codec import FrameLimits

TRIES = 3
"""Each handshake with words lets the other side test one guess, so both sides count them."""
LIMITS = FrameLimits(size=1024, items=16, depth=4)

_NO_PEER = "the other side is no peer"


class Lost(SpieltischError):
    """The other side cannot be reached just now."""


class TurnedAway(CannotPlay):
    def __init__(self, rejected: Rejected) -> None:
        super().__init__(
            rejected.why,
            {
                "protocol": f"the host speaks another peer protocol; install spieltisch {rejected.release}",
                "wrong_code": f"the code is wrong; the host takes {TRIES} tries in all",
                "retired": "the code is no longer valid: the table is full, or it was mistyped too often",
                "stranger": "the host does not know this peer",
                "closed": "the host has closed the table",
            }[rejected.why],
        )


class SessionKeys(NamedTuple):
    theirs: bytes
    """The other side's public key."""
    sending: bytes
    receiving: bytes


WriteFrame = Callable[[bytes], None]
Handshake = Generator[None, bytes, SessionKeys]


@dataclass
class Admission:
    """Whom a host lets in."""

    words: str
    protocol: int
    on_failure: Callable[[], None]
    failures: int = 0
    full: bool = False
    known: set[bytes] = field(default_factory=set)

    @property
    def takes_words(self) -> bool:
        return not self.full and self.failures < TRIES


class _SharedSecret:
    """What both sides have if they have seen the same frames, and have the same words."""

    def __init__(self, knock: bytes, reply: bytes, by_keys: bytes | None, by_words: bytes | None) -> None:
        if by_keys is None or by_words is None:
            raise Lost(_NO_PEER)
        self._secret = digest("handshake", knock, reply, by_keys, by_words)

    def key(self, purpose: str) -> bytes:
        return digest(purpose, self._secret)

    def proof(self, side: str, identity: Identity, nonce: bytes) -> bytes:
        content = identity.key + identity.sign(self.key("context"), side.encode())
        return write(KeyProof(nonce + crypto.seal(self.key(f"proof {side}"), nonce, content)))

    def proven(self, side: str, proof: KeyProof) -> bytes | None:
        nonce, sealed = proof.box[:NONCE_BYTES], proof.box[NONCE_BYTES:]
        content = crypto.unseal(self.key(f"proof {side}"), nonce, sealed) or b""
        key, signature = content[:32], content[32:]
        return key if is_signed(key, self.key("context"), side.encode(), signature) else None


def knock(
    send: WriteFrame, identity: Identity, entropy: Entropy, words: str | None, on_try: Callable[[], None]
) -> Handshake:
    """Without words, the caller must compare the host's key with the one that it knows."""
    own, spake = ExchangeKey(entropy(32)), Spake(words, entropy(64), is_host=False) if words else None
    send(sent := write(Knock(1, own.public, spake.message if spake else b"", PEER_PROTOCOL)))
    reply = _read(frame := (yield), KnockReply | Rejected)
    by_words = spake.finish(reply.spake) if spake else b""
    secret = _SharedSecret(sent, frame, own.shared_with(reply.ephemeral), by_words)
    if words:
        on_try()
    send(secret.proof("guest", identity, entropy(NONCE_BYTES)))
    if (key := secret.proven("host", _read((yield), KeyProof | Rejected))) is None:
        raise TurnedAway(Rejected("wrong_code" if words else "stranger"))
    return SessionKeys(key, secret.key("to host"), secret.key("to guest"))


def admit(send: WriteFrame, identity: Identity, entropy: Entropy, admission: Admission) -> Handshake:
    """The guest proves itself first, so nobody can test a guess without being counted."""

    def reject(rejected: Rejected) -> NoReturn:
        send(write(rejected))
        raise Lost(rejected.why)

    knocked = _read(frame := (yield), Knock)
    if not knocked.protocol <= admission.protocol <= knocked.newest:
        reject(Rejected("protocol", version("spieltisch")))
    if knocked.spake and not admission.takes_words:
        reject(Rejected("retired"))
    own = ExchangeKey(entropy(32))
    spake = Spake(admission.words, entropy(64), is_host=True) if knocked.spake else None
    sent = write(KnockReply(own.public, spake.message if spake else b""))
    by_words = spake.finish(knocked.spake) if spake else b""
    secret = _SharedSecret(frame, sent, own.shared_with(knocked.ephemeral), by_words)
    send(sent)
    key = secret.proven("guest", _read((yield), KeyProof))
    if spake and not admission.takes_words:
        # Of many handshakes at once, none after the last allowed one may learn how its guess was.
        reject(Rejected("retired"))
    if spake and key is None:
        admission.failures += 1
        admission.on_failure()
        reject(Rejected("wrong_code"))
    if key is None or not (spake or key in admission.known):
        reject(Rejected("stranger"))
    send(secret.proof("host", identity, entropy(NONCE_BYTES)))
    return SessionKeys(key, secret.key("to guest"), secret.key("to host"))


def _read(frame: bytes, kinds: Any) -> Any:
    try:
        message = read(frame, kinds, LIMITS)
    except Garbled:
        raise Lost(_NO_PEER) from None
    if isinstance(message, Rejected):
        raise TurnedAway(message)
    return message
