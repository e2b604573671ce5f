"""Reads each connection's request, and answers it as HTTP or hands it over as a websocket."""

import logging
import socket
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from urllib.parse import unquote, urlsplit

import h11
import trio
from trio_websocket import ConnectionClosed, wrap_server_stream
from wsproto.utilities import ProtocolError

from spieltisch.server.pages import Pages, Response, plain_response
from spieltisch.server.settings import Settings
from spieltisch.server.transport import BufferedStream, Socket

log = logging.getLogger(__name__)

HEAD_BYTES = 16 * 1024
MESSAGE_BYTES = 64 * 1024
RESPONSE_SECONDS = 120

_CLIENTS_FAULT = (
    OSError, UnicodeError, trio.BrokenResourceError, trio.ClosedResourceError, trio.TooSlowError,
    h11.ProtocolError, ProtocolError, ConnectionClosed,
)  # fmt: skip


class Front:
    def __init__(
        self, settings: Settings, pages: Pages, converse: Callable[[Socket], Awaitable[None]]
    ) -> None:
        self._settings = settings
        self._pages = pages
        self._converse = converse

    async def handle(self, accepted: trio.SocketStream) -> None:
        """Serve one connection. Nothing that happens to it gets out, or it would end the server."""
        try:
            with socket.socket(fileno=accepted.socket.detach()) as raw:
                address = raw.getpeername()[0]
                async with trio.open_nursery() as nursery:
                    stream = BufferedStream(raw, nursery, self._settings.unread_bytes)
                    await self._serve(stream, nursery, address)
                    await stream.aclose()
                    nursery.cancel_scope.cancel()
        except* _CLIENTS_FAULT as faults:
            log.debug("a connection ended: %r", faults.exceptions)
        except* Exception:
            log.exception("a connection failed")

    async def _serve(self, stream: BufferedStream, nursery: trio.Nursery, address: str) -> None:
        http = h11.Connection(h11.SERVER, max_incomplete_event_size=HEAD_BYTES)
        while True:
            try:
                with trio.fail_after(self._settings.head_seconds):
                    request, received = await _read_head(http, stream)
            except h11.RemoteProtocolError as error:
                return await _respond(http, stream, plain_response(error.error_status_hint))
            if request is None:
                return None
            headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in request.headers}
            path = unquote(request.target.decode("latin-1").partition("?")[0])
            if path == "/ws" and headers.get("upgrade", "").lower() == "websocket":
                if not _same_origin(headers):
                    return await _respond(http, stream, plain_response(HTTPStatus.FORBIDDEN))
                stream.unread(received)
                return await self._upgrade(stream, nursery, address)
            if request.method in (b"GET", b"HEAD"):
                response = await self._pages.get(path, headers, address)
            else:
                response = plain_response(HTTPStatus.METHOD_NOT_ALLOWED, ("allow", "GET, HEAD"))
            await _respond(http, stream, response, body=request.method != b"HEAD")
            if type(http.next_event()) is not h11.EndOfMessage or http.states != dict.fromkeys(
                http.states, h11.DONE
            ):
                return None
            http.start_next_cycle()

    async def _upgrade(self, stream: BufferedStream, nursery: trio.Nursery, address: str) -> None:
        with trio.fail_after(self._settings.head_seconds):
            request = await wrap_server_stream(
                nursery, stream, message_queue_size=4, max_message_size=MESSAGE_BYTES
            )
            websocket = await request.accept()
        await self._converse(Socket(websocket, stream, address))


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
    headers = [*response.headers, ("content-length", str(len(response.body)))]
    head = h11.Response(
        status_code=response.status, headers=headers, reason=HTTPStatus(response.status).phrase
    )
    content = [h11.Data(response.body)] if body and response.body else []
    stream.put(b"".join(http.send(event) or b"" for event in (head, *content, h11.EndOfMessage())))
    with trio.fail_after(RESPONSE_SECONDS):
        await stream.wait_send_all_might_not_block()


def _same_origin(headers: dict[str, str]) -> bool:
    """A page of another site must not reach a server in somebody's home through their browser."""
    try:
        return (
            "origin" not in headers
            or urlsplit(headers["origin"]).netloc.lower() == headers.get("host", "").lower()
        )
    except ValueError:
        return False
