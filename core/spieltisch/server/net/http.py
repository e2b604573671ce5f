"""HTTP requests and responses, and their way over a connection."""

import re
from dataclasses import dataclass
from email.utils import formatdate
from http import HTTPMethod, HTTPStatus
from typing import NamedTuple
from urllib.parse import unquote

import h11
import trio

from spieltisch.server.net.stream import Stream
from spieltisch.server.net.tls import TlsStream

Header = tuple[str, str]

HEAD_BYTES = 16 * 1024
RESPONSE_SECONDS = 120

GUARDS = (
    (
        "content-security-policy",
        "default-src 'self'; img-src 'self' data:; connect-src 'self'; object-src 'none'; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    ),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "no-referrer"),
)

_AUTHORITY = re.compile(r"(?P<host>\[[\da-f:.]+\]|[\w.~%!$&'()*+,;=-]*)(:(?P<port>\d{0,5}))?", re.ASCII)
_WITHOUT_CONTENT = (HTTPStatus.NO_CONTENT, HTTPStatus.NOT_MODIFIED)


@dataclass(frozen=True)
class HttpRequest:
    method: str
    path: str
    version: str
    headers: dict[str, str]
    """By their names in lower case. A repeated header is one list."""
    host: str
    """The name that was asked for, in lower case. It is empty if HTTP/1.0 has left it out."""
    port: int | None
    """The port that was asked for, if any was named."""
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

    def without(self, name: str) -> "Response":
        return self._replace(headers=tuple(header for header in self.headers if header[0] != name))


def plain_response(status: int, *headers: Header, text: str = "") -> Response:
    body = f"{text or HTTPStatus(status).phrase}\n".encode()
    return Response(status, (("content-type", "text/plain; charset=utf-8"), *GUARDS, *headers), body)


class HttpConnection:
    """Requests and their responses, in turn. No request's body is read: its response is the last one."""

    def __init__(self, stream: Stream) -> None:
        self._stream = stream
        self._http = h11.Connection(h11.SERVER, max_incomplete_event_size=HEAD_BYTES)
        self._wants_body = True

    async def next_request(self) -> HttpRequest | None:
        """None if there is no more. One that cannot be understood is answered here."""
        http = self._http
        if http.our_state is h11.DONE and http.their_state is h11.DONE:
            http.start_next_cycle()
        if http.our_state is not h11.IDLE:
            return None
        self._wants_body = True
        try:
            while (event := http.next_event()) is h11.NEED_DATA:
                http.receive_data(await self._stream.read())
            if not isinstance(event, h11.Request):
                return None
            self._wants_body = event.method != b"HEAD"
            request = _understand(event, self._stream)
            if "transfer-encoding" not in request.headers and not int(
                request.headers.get("content-length", 0)
            ):
                http.next_event()
            return request
        except h11.RemoteProtocolError as error:
            await self.respond(plain_response(error.error_status_hint))
            return None

    async def respond(self, response: Response) -> None:
        unread = self._http.their_state in (h11.SEND_BODY, h11.ERROR)
        if response.status not in _WITHOUT_CONTENT:
            response = response.adding(("content-length", str(len(response.body))))
        head = _head(h11.Response, response.adding(("connection", "close")) if unread else response)
        content = [h11.Data(response.body)] if self._wants_body and response.body else []
        self._stream.put(
            b"".join(self._http.send(part) or b"" for part in (head, *content, h11.EndOfMessage()))
        )
        with trio.fail_after(RESPONSE_SECONDS):
            await self._stream.flush()
        if unread:
            await self._stream.finish(linger=True)

    def switch(self, response: Response) -> bytes:
        """Leave HTTP with this 101, and give what has come behind the request."""
        self._stream.put(self._http.send(_head(h11.InformationalResponse, response)) or b"")
        return self._http.trailing_data[0]


def _head(kind: type[h11.Response | h11.InformationalResponse], response: Response) -> h11.Event:
    headers = [("date", formatdate(usegmt=True)), *response.headers]
    return kind(status_code=response.status, headers=headers, reason=HTTPStatus(response.status).phrase)


def _understand(head: h11.Request, stream: Stream) -> HttpRequest:
    method, target, version = head.method.decode(), head.target.decode(), head.http_version.decode()
    if not version.startswith("1."):
        raise h11.RemoteProtocolError("unknown version", HTTPStatus.HTTP_VERSION_NOT_SUPPORTED)
    if method not in HTTPMethod.__members__:
        raise h11.RemoteProtocolError("unknown method", HTTPStatus.NOT_IMPLEMENTED)
    headers: dict[str, str] = {}
    for name, value in head.headers:
        key, text = name.decode(), value.decode("latin-1")
        headers[key] = f"{headers[key]}{'; ' if key == 'cookie' else ', '}{text}" if key in headers else text
    if not target.startswith("/") and method not in ("OPTIONS", "CONNECT"):
        # A whole URL, whose host overrides the header (RFC 9112, 3.2.2).
        if not (url := re.fullmatch(r"https?://([^/?]+)(.*)", target, re.IGNORECASE)):
            raise h11.RemoteProtocolError("bad target")
        headers["host"], target = url[1], "/" + url[2].removeprefix("/")
    if not (site := split_authority(headers.get("host", ""))):
        raise h11.RemoteProtocolError("bad host")
    path = unquote(target.partition("?")[0])
    return HttpRequest(
        method, path, f"HTTP/{version}", headers, *site, stream.own_port, isinstance(stream, TlsStream)
    )


def split_authority(text: str) -> tuple[str, int | None] | None:
    """The host and the port in `example.org:80` or `[::1]`."""
    if not (found := _AUTHORITY.fullmatch(text.lower())):
        return None
    return found["host"].strip("[]").removesuffix("."), int(found["port"]) if found["port"] else None
