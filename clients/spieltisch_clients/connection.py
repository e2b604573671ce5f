"""Requests and their answers over a websocket."""

import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from itertools import count
from typing import Any, cast
from urllib.parse import urlsplit

import msgspec
import trio
from trio_websocket import (
    ConnectionClosed,
    ConnectionRejected,
    HandshakeError,
    WebSocketConnection,
    wrap_client_stream,
)

from spieltisch.api.errors import IllegalMove, Refusal, SpieltischError
from spieltisch.api.text import Text
from spieltisch.protocol.codec import FROM_SERVER, unpack
from spieltisch.protocol.requests import Play, Request

CONNECT_SECONDS = 10
PING_AFTER = 20
"""Seconds of silence after which the server is pinged, and the time that it then has to answer."""
PATIENCE_SECONDS = 0.2
"""The wait after a request that went over the server's limit of messages a second."""

_TOO_LARGE = 1009
_REFUSED_MOVES = ("illegal", "not_your_turn", "late", "not_seated", "not_started", "over", "paused")

Message = dict[str, Any]


class ConnectionLost(SpieltischError, ConnectionError):
    """The server cannot be reached. A move that got no answer may or may not have been stored."""


async def open_websocket(nursery: trio.Nursery, url: str, path: str, largest: int) -> WebSocketConnection:
    try:
        parts = urlsplit(url if "://" in url else f"http://{url}")
        if not parts.hostname or parts.scheme not in ("http", "https", "ws", "wss"):
            raise ValueError("it is not an http or ws address")
        secure = parts.scheme in ("https", "wss")
        host, port = parts.hostname, parts.port or (443 if secure else 80)
        with trio.fail_after(CONNECT_SECONDS):
            stream = await _open_tls(host, port) if secure else await trio.open_tcp_stream(host, port)
            name = parts.netloc.rpartition("@")[2]
            return cast(WebSocketConnection, await nursery.start(_hold, stream, name, path, largest))
    except (OSError, ValueError, HandshakeError, trio.TooSlowError) as error:
        raise ConnectionLost(f"cannot connect to {url}: {str(error) or 'no answer'}") from None


async def _hold(
    stream: trio.SocketStream | trio.SSLStream[trio.SocketStream],
    host: str,
    path: str,
    largest: int,
    task_status: trio.TaskStatus[WebSocketConnection],
) -> None:
    """trio-websocket raises a refused handshake in its own task. A proxy refuses while its server is away."""
    try:
        async with trio.open_nursery() as nursery:
            # A pong may come behind messages, which nobody takes while we wait for it.
            websocket = await wrap_client_stream(
                nursery,
                stream,
                host,
                path,
                max_message_size=largest,
                receive_buffer_size=None,
                message_queue_size=4096,
            )
            task_status.started(websocket)
    except BaseExceptionGroup as group:
        await trio.aclose_forcefully(stream)
        if isinstance(error := group.exceptions[0], ConnectionRejected):
            raise OSError(f"it answers with status {error.status_code}") from None
        raise error from None


async def _open_tls(host: str, port: int) -> trio.SSLStream[trio.SocketStream]:
    """Left to trio-websocket, a certificate that is not trusted would look like silence."""
    stream = await trio.open_ssl_over_tcp_stream(host, port, https_compatible=True)
    try:
        await stream.do_handshake()
    except trio.BrokenResourceError as error:
        await trio.aclose_forcefully(stream)
        raise OSError(str(error.__cause__ or "the connection broke")) from None
    return stream


@dataclass
class _Unanswered:
    request: Request
    answered: trio.Event = field(default_factory=trio.Event)
    answer: Message | None = None


class ServerConnection:
    """Its reader never waits for the program, so pings are answered however long a player thinks."""

    def __init__(self, url: str, receive: Callable[[Message], None]) -> None:
        self.url = url
        self._receive = receive
        self._websocket: WebSocketConnection | None = None
        self._pending: dict[str, _Unanswered] = {}
        prefix = secrets.token_urlsafe(6)
        self._ids = (f"{prefix}{number:x}" for number in count())

    async def run(self, greet: Callable[[], Awaitable[None]]) -> None:
        """Connect, call `greet`, send the unanswered moves again, and read until the connection is lost."""
        unanswered = [pending.request for pending in self._pending.values()]
        try:
            async with trio.open_nursery() as nursery:
                websocket = await open_websocket(nursery, self.url, "/ws", FROM_SERVER.size)
                try:
                    self._websocket = websocket
                    nursery.start_soon(self._read, websocket, nursery.cancel_scope)
                    await greet()
                    for request in unanswered:
                        await self._send(request)
                    await trio.sleep_forever()
                finally:
                    self._websocket = None
                    await trio.aclose_forcefully(websocket)
        except BaseExceptionGroup as group:
            if len(group.exceptions) == 1:
                raise group.exceptions[0] from None
            raise
        finally:
            self.give_up(moves_too=False)
        raise ConnectionLost(f"the connection to {self.url} was lost")

    def give_up(self, *, moves_too: bool) -> None:
        for pending in self._pending.values():
            if moves_too or not isinstance(pending.request, Play):
                pending.answered.set()

    async def ask(self, request: Request) -> Any:
        """The result of a request. It raises `Refusal`, or `IllegalMove` for a move."""
        while True:
            try:
                return await self._ask_once(request)
            except Refusal as refusal:
                if refusal.code != "too_many_messages":
                    raise
            await trio.sleep(PATIENCE_SECONDS)

    async def _ask_once(self, request: Request) -> Any:
        request_id = next(self._ids)
        pending = self._pending[request_id] = _Unanswered(msgspec.structs.replace(request, id=request_id))
        try:
            if self._websocket is not None:
                await self._send(pending.request)
                await pending.answered.wait()
        finally:
            del self._pending[request_id]
        answer = pending.answer
        if answer is None:
            raise ConnectionLost(f"the connection to {self.url} was lost")
        if answer["type"] == "error":
            refusal = (IllegalMove if answer["code"] in _REFUSED_MOVES else Refusal)(
                answer["code"], Text(*answer["reason"]), answer["message"]
            )
            refusal.game = answer.get("game")
            raise refusal
        return answer.get("result")

    async def _send(self, request: Request) -> None:
        try:
            if self._websocket is not None:
                await self._websocket.send_message(msgspec.msgpack.encode(request))
        except ConnectionClosed:
            return  # The reader notices too, and settles every request.

    async def _read(self, websocket: WebSocketConnection, scope: trio.CancelScope) -> None:
        try:
            while True:
                frame = None
                with trio.move_on_after(PING_AFTER):
                    frame = await websocket.get_message()
                if frame is None:
                    with trio.fail_after(PING_AFTER):
                        await websocket.ping()
                    continue
                message = unpack(frame, FROM_SERVER)
                self._receive(message)
                if pending := self._pending.get(message.get("id", "")):
                    pending.answer = message
                    pending.answered.set()
        except (ConnectionClosed, trio.TooSlowError) as ending:
            why = ending.reason if isinstance(ending, ConnectionClosed) else None
            if why and why.code == _TOO_LARGE and self._pending:
                self._refuse_largest(why.reason or "the message is too large")
            scope.cancel()

    def _refuse_largest(self, why: str) -> None:
        """Sent again, it would only end the next connection too."""
        pending = max(self._pending.values(), key=lambda one: len(msgspec.msgpack.encode(one.request)))
        pending.answer = {"type": "error", "code": "bad_frame", "reason": ["error.bad_frame"], "message": why}
        pending.answered.set()
