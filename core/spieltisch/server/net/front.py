"""Admits each connection, and answers its requests as HTTP or hands it over as a websocket."""

import hmac
import logging
import socket
from collections.abc import Awaitable, Callable
from contextlib import closing
from functools import partial
from http import HTTPStatus
from typing import NamedTuple

import h11
import trio
from prometheus_client import CONTENT_TYPE_LATEST

from spieltisch.bus import Bus
from spieltisch.bus.memory import MemoryBus
from spieltisch.server.allowance import Quota
from spieltisch.server.metrics import Metrics
from spieltisch.server.net import cookies
from spieltisch.server.net.http import HttpConnection, HttpRequest, Response, plain_response
from spieltisch.server.net.pages import Pages
from spieltisch.server.net.sites import Sites
from spieltisch.server.net.stream import Stream
from spieltisch.server.net.tls import Certificate, TlsStream
from spieltisch.server.net.visitors import Address, Proxies, counted_as, parse_address
from spieltisch.server.net.websocket import Socket, handshake
from spieltisch.server.settings import Settings

log = logging.getLogger(__name__)

CLOSING_FRAMES = 4
"""A message that is too large gets an error. At so many times the limit, it closes its connection."""
EXPLAINED = 32
"""So many connections past a limit are told why, at once. Any further ones are just closed."""
EXPLAINING_SECONDS = 2

_CLIENTS_FAULT = (OSError, trio.TooSlowError, h11.ProtocolError)
_UNCACHED = ("cache-control", "no-store")
_REFUSALS = {
    "connections": (HTTPStatus.SERVICE_UNAVAILABLE, "The server is full. Der Server ist voll."),
    "connections_per_address": (
        HTTPStatus.TOO_MANY_REQUESTS,
        "Too many connections from your network. Zu viele Verbindungen aus deinem Netz.",
    ),
    "host": (
        HTTPStatus.MISDIRECTED_REQUEST,
        "This server does not answer to that name. Its operator can add the name to `hosts`, or the proxy "
        "to `proxies`.\nDieser Server hört nicht auf diesen Namen. Wer ihn betreibt, kann den Namen unter "
        "`hosts` eintragen oder den Proxy unter `proxies`.",
    ),
    "origin": (HTTPStatus.FORBIDDEN, "This origin is not among the configured `origins`."),
    "token": (HTTPStatus.FORBIDDEN, "The token is for this server's own page."),
    "metrics": (
        HTTPStatus.FORBIDDEN,
        "The metrics are not public. Set `metrics.token`, and send it as `Authorization: Bearer TOKEN`.",
    ),
}


Converse = Callable[[Socket], Awaitable[None]]


class _Route(NamedTuple):
    converse: Converse
    frame_bytes: int


class _Shares(list[tuple[Quota, str]]):
    """What was taken of quotas, until it is given back. An `ExitStack` would cost a connection 1.7 KB."""

    __slots__ = ()

    def take(self, quota: Quota, key: str = "") -> bool:
        if taken := quota.take(key):
            self.append((quota, key))
        return taken

    def close(self) -> None:
        for quota, key in self:
            quota.give_back(key)


class Front:
    def __init__(
        self,
        settings: Settings,
        pages: Pages,
        metrics: Metrics,
        converse: Converse,
        relay: Converse | None = None,
        certificate: Certificate | None = None,
        *,
        bus: Bus | None = None,
        sets_cookies: bool = True,
        is_cut_off: Callable[[], bool] = lambda: False,
    ) -> None:
        self._is_cut_off = is_cut_off
        self._settings = settings
        self._pages = pages
        self._metrics = metrics
        self._routes = {"/ws": _Route(converse, settings.limits.frame_bytes)}
        if relay:
            self._routes["/relay"] = _Route(relay, settings.relay.frame_bytes)
        self._certificate = certificate
        self._sets_cookies = sets_cookies
        self._told_of_proxy = False
        self._proxies = Proxies(settings.proxies)
        self._sites = Sites(settings, certificate)
        alone = MemoryBus()
        self._by_address = Quota(bus or alone, "connections", settings.limits.connections_per_address)
        # These two guard this process, whatever other servers hold.
        self._in_all = Quota(alone, "in all", settings.limits.connections)
        self._explaining = Quota(alone, "explaining", EXPLAINED)

    async def handle(self, accepted: trio.SocketStream) -> None:
        """Serve one connection. Nothing that happens to it gets out, or it would end the server."""
        try:
            with socket.socket(fileno=accepted.socket.detach()) as raw, closing(_Shares()) as held:
                raw.setblocking(False)
                peer = parse_address(raw.getpeername()[0])
                refusal = self._admit(peer, held)
                if refusal and not held.take(self._explaining):
                    return
                async with trio.open_nursery() as nursery:
                    stream = self._stream(raw, nursery)
                    if refusal:
                        nursery.cancel_scope.relative_deadline = EXPLAINING_SECONDS
                    # A websocket stays for hours, so it talks outside `_serve`, which holds its request.
                    if converse := await self._serve(stream, peer, refusal, held):
                        await converse()
                    await stream.finish()
                    nursery.cancel_scope.cancel()
        except* _CLIENTS_FAULT as faults:
            # Their messages quote the request, which may hold a reset link or a token.
            log.debug(
                "a connection ended", extra={"faults": [type(one).__name__ for one in faults.exceptions]}
            )
        except* Exception:
            log.exception("a connection failed")

    def _stream(self, raw: socket.socket, nursery: trio.Nursery) -> Stream:
        if self._certificate:
            return TlsStream(raw, nursery, self._settings.unread_bytes, self._certificate.context)
        return Stream(raw, nursery, self._settings.unread_bytes)

    def _client(self, peer: Address, request: HttpRequest) -> str:
        """What the limits count this request under."""
        forwarded = request.headers.get("x-forwarded-for", "")
        if forwarded and peer.is_loopback and peer not in self._proxies and not self._told_of_proxy:
            self._told_of_proxy = True
            log.warning("all visitors of the proxy at %s count as one, until `proxies` names it", peer)
        return counted_as(self._proxies.client(peer, forwarded))

    def _admit(self, peer: Address, held: _Shares) -> Response | None:
        """Count a connection, or give its refusal. A proxy's are counted once they name their client."""
        if peer not in self._proxies and not held.take(self._by_address, counted_as(peer)):
            return self._refusal("connections_per_address")
        return None if held.take(self._in_all) else self._refusal("connections")

    def _refusal(self, reason: str) -> Response:
        self._metrics.turned_away.labels(reason).inc()
        log.debug("a connection is turned away", extra={"reason": reason})
        status, text = _REFUSALS[reason]
        return plain_response(status, ("connection", "close"), text=text)

    async def _serve(
        self, stream: Stream, peer: Address, refusal: Response | None, lasting: _Shares
    ) -> Callable[[], Awaitable[None]] | None:
        """Answer requests until the connection ends, or is a websocket whose conversation can begin."""
        http = HttpConnection(stream)
        while True:
            with trio.fail_after(self._settings.head_seconds):
                request = await http.next_request()
            if request is None:
                return None
            client = self._client(peer, request)
            with closing(_Shares()) as held:
                if refusal:
                    response = refusal
                elif peer in self._proxies and not held.take(self._by_address, client):
                    response = self._refusal("connections_per_address")
                elif not (self._may_scrape(request) or await self._sites.serves_host(request, peer)):
                    response = self._refusal("host")
                elif not (route := self._routes.get(request.path)):
                    response = await self._answer(request, peer)
                elif not self._sites.admits_origin(request, peer):
                    response = self._refusal("origin")
                else:
                    response, deflater = handshake(request)
                    if response.status == HTTPStatus.SWITCHING_PROTOCOLS:
                        browser, response = cookies.identify_browser(request, response)
                        early, largest = (
                            http.switch(self._filtered(response)),
                            CLOSING_FRAMES * route.frame_bytes,
                        )
                        if peer in self._proxies:
                            lasting.append(held.pop())
                        return partial(
                            route.converse, Socket(stream, client, browser, largest, deflater, early)
                        )
                await http.respond(self._filtered(response))

    async def _answer(self, request: HttpRequest, peer: Address) -> Response:
        if request.path == cookies.TOKEN_PATH:
            own = self._sites.is_same_origin(request, peer)
            return cookies.answer_token(request) if own else self._refusal("token")
        if request.method not in ("GET", "HEAD"):
            return plain_response(HTTPStatus.METHOD_NOT_ALLOWED, ("allow", "GET, HEAD"))
        if request.path == "/healthz" and self._is_cut_off():
            return plain_response(
                HTTPStatus.SERVICE_UNAVAILABLE, _UNCACHED, text="cut off from the other servers"
            )
        if request.path == "/healthz":
            return plain_response(HTTPStatus.OK, _UNCACHED, text="ok")
        if self._may_scrape(request):
            return Response(
                HTTPStatus.OK, (("content-type", CONTENT_TYPE_LATEST), _UNCACHED), self._metrics.render()
            )
        if request.path == "/metrics":
            return self._refusal("metrics")
        return cookies.mark_browser(request, await self._pages.get(request))

    def _may_scrape(self, request: HttpRequest) -> bool:
        """Only a secret will do: what a proxy passes on can look just like a request from this machine."""
        token = self._settings.metrics.token.encode()
        return (
            request.path == "/metrics" and bool(token) and hmac.compare_digest(request.bearer.encode(), token)
        )

    def _filtered(self, response: Response) -> Response:
        return response if self._sets_cookies else response.without("set-cookie")
