"""TLS beneath the stream to which anyone can write at once. trio's `SSLStream` would make them wait."""

import logging
import socket
import ssl
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

import trio

from spieltisch.api.errors import SpieltischError
from spieltisch.server.net.stream import READ_BYTES, Stream

log = logging.getLogger(__name__)

_NOT_PLAIN = (
    b"HTTP/1.1 400 Bad Request\r\ncontent-type: text/plain\r\nconnection: close\r\n\r\n"
    b"This address begins with https://. Diese Adresse beginnt mit https://.\n"
)


class Certificate:
    """The operator's certificate, which may be renewed while the server runs."""

    def __init__(self, chain: Path, key: Path | None) -> None:
        self._chain, self._key = chain, key or chain
        self._seen = self._read()
        self.context, self.names = self._load(), self._read_names()

    def refresh(self) -> None:
        """Files that are missing or do not fit each other leave the last certificate in use."""
        try:
            before, self._seen = self._seen, None
            self._seen = self._read()
            if self._seen != before:
                self.context, self.names = self._load(), self._read_names()
                log.info("the certificate was renewed")
        except SpieltischError as error:
            if self._seen != before:
                log.warning("the last certificate stays in use: %s", error)

    def _read(self) -> int | None:
        try:
            return hash((self._chain.read_bytes(), self._key.read_bytes()))
        except OSError as error:
            raise SpieltischError(f"tls: cannot read {error.filename}: {error.strerror}") from None

    def _load(self) -> ssl.SSLContext:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.minimum_version = ssl.TLSVersion.TLSv1_2
        # So that writing never has to wait for the other side.
        context.options |= ssl.OP_NO_RENEGOTIATION
        try:
            context.load_cert_chain(self._chain, self._key, self._no_passphrase)
        except OSError as error:
            if getattr(error, "reason", None) in ("KEY_VALUES_MISMATCH", "NO_CERTIFICATE_ASSIGNED"):
                raise SpieltischError(f"tls: {self._key} is not the key of {self._chain}") from None
            raise SpieltischError(
                f"tls: expected a certificate in {self._chain} and its key in {self._key}, both as PEM"
            ) from None
        return context

    def _read_names(self) -> tuple[str, ...]:
        # It takes megabytes, and most servers have no certificate.
        from cryptography import x509

        try:
            extensions = x509.load_pem_x509_certificate(self._chain.read_bytes()).extensions
            names = extensions.get_extension_for_class(x509.SubjectAlternativeName).value
        except (OSError, ValueError, x509.ExtensionNotFound):
            return ()
        return tuple(name.lower() for name in names.get_values_for_type(x509.DNSName))

    def _no_passphrase(self) -> NoReturn:
        raise SpieltischError(f"tls: {self._key} has a passphrase; `openssl pkey` writes it without one")


class TlsStream(Stream):
    """The handshake happens within the first read."""

    def __init__(
        self, raw: socket.socket, nursery: trio.Nursery, limit: int, context: ssl.SSLContext
    ) -> None:
        super().__init__(raw, nursery, limit)
        self._heard, self._sealed = ssl.MemoryBIO(), ssl.MemoryBIO()
        self._tls = context.wrap_bio(self._heard, self._sealed, server_side=True)

    def put(self, data: bytes) -> None:
        try:
            self._tls.write(data)
        except ssl.SSLError:
            self.drop()
        self._flush()

    def _flush(self) -> None:
        if self._sealed.pending:
            super().put(self._sealed.read())

    async def read(self) -> bytes:
        await trio.lowlevel.checkpoint()
        while True:
            try:
                return self._tls.read(READ_BYTES)
            except ssl.SSLWantReadError:
                pass
            except ssl.SSLZeroReturnError:
                return b""
            except ssl.SSLError as error:
                if error.reason == "HTTP_REQUEST":
                    super().put(_NOT_PLAIN)
                return b""
            finally:
                self._flush()
            if not (sealed := await super().read()):
                return b""
            self._heard.write(sealed)

    async def finish(self, *, linger: bool = False) -> None:
        # Our farewell is written at once. The error says that theirs has not come, which we do not need.
        with suppress(ssl.SSLError):
            self._tls.unwrap()
        self._flush()
        await super().finish(linger=linger)
