"""One websocket: reads its requests in order, and gives each exactly one answer."""

import logging
from collections.abc import Mapping
from dataclasses import replace

import trio

from spieltisch.api.errors import Refusal
from spieltisch.protocol import requests
from spieltisch.protocol.answers import decode_request, error_frame, ok_frame
from spieltisch.protocol.codec import FROM_CLIENT, id_of_unread
from spieltisch.protocol.requests import Request
from spieltisch.server.accounts.people import Link
from spieltisch.server.allowance import RateLimit
from spieltisch.server.lobby.arrivals import Arrivals
from spieltisch.server.lobby.catalogue import Catalogue
from spieltisch.server.metrics import Metrics
from spieltisch.server.net.websocket import Socket
from spieltisch.server.routing import Route
from spieltisch.server.settings import Limits
from spieltisch.server.tables.owner import Unreachable
from spieltisch.server.tables.playing import Playing
from spieltisch.store import StoreError

log = logging.getLogger(__name__)

BURST_SECONDS = 10
"""So many seconds' worth of messages may come at once."""
COMPLAINTS_A_MINUTE = 6
"""In an outage every request fails alike. The metrics count them all."""


class Sessions:
    def __init__(
        self,
        routes: Mapping[type[Request], Route],
        playing: Playing,
        arrivals: Arrivals,
        catalogue: Catalogue,
        metrics: Metrics,
        limits: Limits,
    ) -> None:
        self._routes = routes
        self._playing = playing
        self._arrivals = arrivals
        self._catalogue = catalogue
        self._metrics = metrics
        self._complaints = RateLimit(COMPLAINTS_A_MINUTE, 60 / COMPLAINTS_A_MINUTE)
        self._frames = replace(FROM_CLIENT, size=limits.frame_bytes, depth=limits.nesting)
        self._rate = BURST_SECONDS * limits.messages_a_second, 1 / limits.messages_a_second

    async def run(self, socket: Socket) -> None:
        listening, allowed, excess = trio.CancelScope(), RateLimit(*self._rate), RateLimit(*self._rate)
        link = Link(socket.send, socket.show, listening.cancel, socket.address, socket.browser)
        try:
            with listening:
                while (frame := await socket.receive()) is not None:
                    in_time = allowed.take()
                    if not (in_time or excess.take()):
                        # Refusing costs time too, so there is a limit to that.
                        self._metrics.turned_away.labels("flood").inc()
                        break
                    if answer := await self._answer(socket, link, frame, in_time):
                        await socket.answer(answer)
        finally:
            with trio.CancelScope(shield=True):
                await self._arrivals.sign_out(link)
        await socket.close()

    async def _answer(self, socket: Socket, link: Link, frame: bytes | str, in_time: bool) -> bytes | None:
        """None for a move that was made, as the state that shows it is its answer."""
        try:
            if not in_time:
                raise Refusal("too_many_messages")
            request = decode_request(frame, self._frames)
            if isinstance(request, requests.Play):
                with socket.working():
                    credits_lag = await self._playing.play(link, request, socket.lag)
                self._metrics.moves.inc()
                if credits_lag:
                    # Only now, as the answer would have had to wait for the commit.
                    socket.measure_lag()
                return None
            # Like a move, it is seen through even if its connection drops, so that none is half done.
            with trio.CancelScope(shield=True), socket.working():
                result = await self._result(link, request)
            return ok_frame(request.id, result)
        except Refusal as refusal:
            return self._error(refusal, frame)
        except StoreError as error:
            if self._complaints.take():
                log.warning("%s", error)
            return self._error(Refusal("table_away" if isinstance(error, Unreachable) else "store"), frame)
        except (Exception, SystemExit):
            log.exception("a request failed")
            return self._error(Refusal("internal"), frame)

    async def _result(self, link: Link, request: Request) -> object:
        route = self._routes[type(request)]
        if not (link.signed_in or route.before_hello):
            raise Refusal("no_hello")
        return await route.answer(link, request)

    def _error(self, refusal: Refusal, frame: bytes | str) -> bytes:
        self._metrics.refusals.labels(refusal.code).inc()
        return error_frame(refusal, id_of_unread(frame), self._catalogue.english)
