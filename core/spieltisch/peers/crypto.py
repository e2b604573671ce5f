"""All the cryptography that `hashlib` lacks: libsodium's primitives, and SPAKE2.

Every key and nonce is handed in. Where PyNaCl cannot run, this is the one module to replace.
"""

from collections.abc import Callable

from nacl import bindings
from nacl.exceptions import CryptoError
from spake2 import SPAKE2_A, SPAKE2_B

Entropy = Callable[[int], bytes]
"""So many bytes that nobody can guess."""

NONCE_BYTES = 24
MAC_BYTES = 16


class SigningKey:
    """Ed25519."""

    def __init__(self, seed: bytes) -> None:
        self.public, self._secret = bindings.crypto_sign_seed_keypair(seed)

    def sign(self, message: bytes) -> bytes:
        return bindings.crypto_sign(message, self._secret)[:64]


def verify(key: bytes, message: bytes, signature: bytes) -> bool:
    if (len(key), len(signature)) != (32, 64):
        return False
    try:
        bindings.crypto_sign_open(signature + message, key)
    except CryptoError:
        return False
    return True


class ExchangeKey:
    """X25519."""

    def __init__(self, secret: bytes) -> None:
        self.public, self._secret = bindings.crypto_scalarmult_base(secret), secret

    def shared_with(self, theirs: bytes) -> bytes | None:
        try:
            return bindings.crypto_box_beforenm(theirs, self._secret)
        except CryptoError:
            return None


def seal(key: bytes, nonce: bytes, message: bytes) -> bytes:
    """XSalsa20-Poly1305."""
    return bindings.crypto_secretbox_easy(message, nonce, key)


def unseal(key: bytes, nonce: bytes, sealed: bytes) -> bytes | None:
    try:
        return bindings.crypto_secretbox_open_easy(sealed, nonce, key)
    except CryptoError:
        return None


class Spake:
    """Both sides come to the same key if they have the same words. Each run tests one guess at most."""

    def __init__(self, words: str, entropy: Entropy, *, is_host: bool) -> None:
        side = SPAKE2_A if is_host else SPAKE2_B
        self._state = side(words.encode(), b"spieltisch host", b"spieltisch guest", entropy_f=entropy)
        self.message = bytes(self._state.start())

    def finish(self, theirs: bytes) -> bytes | None:
        try:
            return bytes(self._state.finish(theirs))
        except Exception:
            # The library raises errors of many kinds for bytes that are no point of the curve.
            return None
