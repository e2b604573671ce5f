"""Reads each connection's request, and answers it as HTTP or hands it over as a websocket."""

import logging
import socket
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from functools import partial
from http import HTTPStatus
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

import h11
import trio
from trio_websocket import ConnectionClosed
from wsproto.utilities import ProtocolError

from spieltisch.server import cookies
from spieltisch.server.frames import offers_deflate
from spieltisch.server.http import Request, Response, plain_response
from spieltisch.server.metrics import Metrics, may_scrape
from spieltisch.server.pages import Pages
from spieltisch.server.settings import Settings
from spieltisch.server.tls import Certificate, TlsStream
from spieltisch.server.transport import BufferedStream, Socket
from spieltisch.server.visitors import Address, Proxies, Quota, counted_as, parse_address

log = logging.getLogger(__name__)

HEAD_BYTES = 16 * 1024
RESPONSE_SECONDS = 120
CLOSING_FRAMES = 4
"""A message that is too large gets an error. At so many times the limit, it closes its connection."""
EXPLAINED = 32
"""So many connections past a limit are told why, at once. Any further ones are just closed."""
EXPLAINING_SECONDS = 2

_CLIENTS_FAULT = (
    OSError, UnicodeError, trio.BrokenResourceError, trio.ClosedResourceError, trio.TooSlowError,
    h11.ProtocolError, ProtocolError, ConnectionClosed,
)  # fmt: skip
_REFUSALS = {
    "connections": (HTTPStatus.SERVICE_UNAVAILABLE, "The server is full. Der Server ist voll."),
    "connections_per_address": (
        HTTPStatus.TOO_MANY_REQUESTS,
        "Too many connections from your network. Zu viele Verbindungen aus deinem Netz.",
    ),
    "origin": (HTTPStatus.FORBIDDEN, "This origin is not among the configured `origins`."),
    "metrics": (HTTPStatus.FORBIDDEN, "The metrics are not public; see `metrics.token`."),
}


Converse = Callable[[Socket], Awaitable[None]]


class _Route(NamedTuple):
    converse: Converse
    frame_bytes: int


class Front:
    def __init__(
        self,
        settings: Settings,
        pages: Pages,
        metrics: Metrics,
        converse: Converse,
        relay: Converse | None = None,
        certificate: Certificate | None = None,
    ) -> None:
        self._settings = settings
        self._pages = pages
        self._metrics = metrics
        self._routes = {"/ws": _Route(converse, settings.limits.frame_bytes)}
        if relay:
            self._routes["/relay"] = _Route(relay, settings.relay.frame_bytes)
        self._certificate = certificate
        self._told_of_proxy = False
        self._proxies = Proxies(settings.proxies)
        self._origins = {origin.lower().removesuffix("/") for origin in settings.origins}
        self._in_all = Quota(settings.limits.connections)
        self._by_address = Quota(settings.limits.connections_per_address)
        self._explaining = Quota(EXPLAINED)

    async def handle(self, accepted: trio.SocketStream) -> None:
        """Serve one connection. Nothing that happens to it gets out, or it would end the server."""
        try:
            with socket.socket(fileno=accepted.socket.detach()) as raw, ExitStack() as held:
                peer = parse_address(raw.getpeername()[0])
                refusal = self._admit(peer, held)
                if refusal and not _hold(self._explaining, "", held):
                    return
                async with trio.open_nursery() as nursery:
                    stream = self._stream(raw, nursery)
                    if refusal:
                        nursery.cancel_scope.relative_deadline = EXPLAINING_SECONDS
                    # A websocket stays for hours, so it talks outside `_serve`, which holds its request.
                    if converse := await self._serve(stream, peer, refusal, held):
                        await converse()
                    await stream.aclose()
                    nursery.cancel_scope.cancel()
        except* _CLIENTS_FAULT as faults:
            # Their messages quote the request, which may hold a reset link or a token.
            log.debug(
                "a connection ended", extra={"faults": [type(one).__name__ for one in faults.exceptions]}
            )
        except* Exception:
            log.exception("a connection failed")

    def _stream(self, raw: socket.socket, nursery: trio.Nursery) -> BufferedStream:
        if self._certificate:
            return TlsStream(raw, nursery, self._settings.unread_bytes, self._certificate.context)
        return BufferedStream(raw, nursery, self._settings.unread_bytes)

    def _client(self, peer: Address, headers: dict[str, str]) -> Address:
        forwarded = headers.get("x-forwarded-for", "")
        if forwarded and peer.is_loopback and peer not in self._proxies and not self._told_of_proxy:
            self._told_of_proxy = True
            log.warning("all visitors of the proxy at %s count as one, until `proxies` names it", peer)
        return self._proxies.client(peer, forwarded)

    def _admit(self, peer: Address, held: ExitStack) -> Response | None:
        """Count a connection, or give its refusal. A proxy's are counted once they name their client."""
        if peer not in self._proxies and not _hold(self._by_address, counted_as(peer), held):
            return self._refusal("connections_per_address")
        return None if _hold(self._in_all, "", held) else self._refusal("connections")

    def _refusal(self, reason: str) -> Response:
        self._metrics.turned_away.labels(reason).inc()
        log.debug("a connection is turned away", extra={"reason": reason})
        status, text = _REFUSALS[reason]
        return plain_response(status, ("connection", "close"), text=text)

    async def _serve(
        self,
        stream: BufferedStream,
        peer: Address,
        refusal: Response | None,
        lasting: ExitStack,
    ) -> Callable[[], Awaitable[None]] | None:
        """Answer requests until the connection ends, or is a websocket whose conversation can begin."""
        http = h11.Connection(h11.SERVER, max_incomplete_event_size=HEAD_BYTES)
        while True:
            try:
                with trio.fail_after(self._settings.head_seconds):
                    request, received = await _read_head(http, stream)
            except h11.RemoteProtocolError as error:
                await _respond(http, stream, plain_response(error.error_status_hint))
                return None
            if request is None:
                return None
            headers = _headers_of(request)
            path = unquote(request.target.decode("latin-1").partition("?")[0])
            client = self._client(peer, headers)
            try:
                site = urlsplit("//" + headers.get("host", ""))
                asked = Request(
                    request.method.decode(), path, headers, site.hostname or "", site.port,
                    peer, stream.own_port, bool(self._certificate),
                )  # fmt: skip
            except ValueError:
                await _respond(http, stream, plain_response(HTTPStatus.BAD_REQUEST))
                return None
            with ExitStack() as held:
                if refusal:
                    response = refusal
                elif peer in self._proxies and not _hold(self._by_address, counted_as(client), held):
                    response = self._refusal("connections_per_address")
                elif route := self._routes.get(path):
                    if headers.get("upgrade", "").lower() != "websocket":
                        response = plain_response(HTTPStatus.UPGRADE_REQUIRED, ("upgrade", "websocket"))
                    elif self._may_connect(headers):
                        browser, cookie = cookies.identify_browser(asked)
                        is_browser = "origin" in headers or cookies.known_browser(asked)
                        with trio.fail_after(self._settings.head_seconds):
                            websocket = await Socket.accept(
                                stream,
                                received,
                                counted_as(client),
                                browser if is_browser else "",
                                [cookie] if is_browser else [],
                                largest=CLOSING_FRAMES * route.frame_bytes,
                                deflate=offers_deflate(headers.get("sec-websocket-extensions", "")),
                            )
                        if peer in self._proxies:
                            lasting.push(held.pop_all())
                        return partial(route.converse, websocket)
                    else:
                        response = self._refusal("origin")
                elif path == cookies.TOKEN_PATH:
                    own = headers.get("sec-fetch-site", "same-origin") == "same-origin"
                    allowed = own and self._may_connect(headers)
                    response = cookies.answer_token(asked) if allowed else self._refusal("origin")
                elif path == "/metrics" and not may_scrape(self._settings.metrics.token, peer, headers):
                    response = self._refusal("metrics")
                elif request.method in (b"GET", b"HEAD"):
                    response = await self._pages.get(path, headers)
                else:
                    response = plain_response(HTTPStatus.METHOD_NOT_ALLOWED, ("allow", "GET, HEAD"))
                await _respond(http, stream, response, body=request.method != b"HEAD")
            if type(http.next_event()) is not h11.EndOfMessage or http.states != dict.fromkeys(
                http.states, h11.DONE
            ):
                return None
            http.start_next_cycle()

    def _may_connect(self, headers: dict[str, str]) -> bool:
        """A page of another site must not reach a server in somebody's home through their browser."""
        origin = headers.get("origin")
        if origin is None or origin.lower() in self._origins:
            return True
        scheme, _, site = origin.lower().partition("://")
        return scheme in ("http", "https") and site == headers.get("host", "").lower()


def _hold(quota: Quota, key: str, held: ExitStack) -> bool:
    if taken := quota.take(key):
        held.callback(quota.give_back, key)
    return taken


def _headers_of(request: h11.Request) -> dict[str, str]:
    """A repeated header is one list."""
    headers: dict[str, str] = {}
    for name, value in request.headers:
        key, text = name.decode("latin-1"), value.decode("latin-1")
        headers[key] = f"{headers[key]}, {text}" if key in headers else text
    return headers


async def _read_head(http: h11.Connection, stream: BufferedStream) -> tuple[h11.Request | None, bytes]:
    """The next request, with every byte from its start on."""
    received = http.trailing_data[0]
    while (event := http.next_event()) is h11.NEED_DATA:
        received += (data := await stream.receive_some(4096))
        http.receive_data(data)
    return event if isinstance(event, h11.Request) else None, received


async def _respond(
    http: h11.Connection, stream: BufferedStream, response: Response, body: bool = True
) -> None:
    headers = [*response.headers]
    if response.status not in (HTTPStatus.NO_CONTENT, HTTPStatus.NOT_MODIFIED):
        headers.append(("content-length", str(len(response.body))))
    head = h11.Response(
        status_code=response.status, headers=headers, reason=HTTPStatus(response.status).phrase
    )
    content = [h11.Data(response.body)] if body and response.body else []
    stream.put(b"".join(http.send(event) or b"" for event in (head, *content, h11.EndOfMessage())))
    with trio.fail_after(RESPONSE_SECONDS):
        await stream.wait_send_all_might_not_block()
