"""HTTP requests and responses, and their way over a connection."""

from dataclasses import dataclass
from http import HTTPStatus
from typing import NamedTuple

from spieltisch.server.visitors import Address

Header = tuple[str, str]

GUARDS = (
    (
        "content-security-policy",
        "default-src 'self'; img-src 'self' data:; connect-src 'self'; object-src 'none'; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    ),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "no-referrer"),
)


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    headers: dict[str, str]
    """By their names in lower case. A repeated header is one list."""
    host: str
    """The name that was asked for, in lower case. It is empty if HTTP/1.0 has left it out."""
    port: int | None
    """The port that was asked for, if any was named."""
    peer: Address
    own_port: int
    encrypted: bool

    @property
    def bearer(self) -> str:
        scheme, _, token = self.headers.get("authorization", "").partition(" ")
        return token.strip() if scheme.lower() == "bearer" else ""


class Response(NamedTuple):
    status: int
    headers: tuple[Header, ...]
    body: bytes = b""

    def adding(self, *headers: Header) -> "Response":
        return self._replace(headers=(*self.headers, *headers))


def plain_response(status: int, *headers: Header, text: str = "") -> Response:
    body = f"{text or HTTPStatus(status).phrase}\n".encode()
    return Response(status, (("content-type", "text/plain; charset=utf-8"), *GUARDS, *headers), body)
