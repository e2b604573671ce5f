"""Puts the server together and runs it."""

import logging
import os
from dataclasses import dataclass
from functools import partial

import trio

from spieltisch.api.errors import SpieltischError
from spieltisch.packs.stock import Stock
from spieltisch.registry import Registry
from spieltisch.server.catalogue import Catalogue
from spieltisch.server.front import Converse, Front
from spieltisch.server.metrics import Metrics
from spieltisch.server.pages import Pages
from spieltisch.server.relay import Relay
from spieltisch.server.services import Services
from spieltisch.server.session import Session
from spieltisch.server.settings import Settings
from spieltisch.server.sittings import House
from spieltisch.server.transport import Socket
from spieltisch.store.writer import open_store
from spieltisch.table.host import Surroundings
from spieltisch.table.workers import Workers

log = logging.getLogger(__name__)

ROUND_SECONDS = 5


@dataclass(frozen=True)
class Running:
    port: int
    services: Services


async def serve(
    settings: Settings,
    registry: Registry,
    *,
    task_status: trio.TaskStatus[Running] = trio.TASK_STATUS_IGNORED,
) -> None:
    """Serve until cancelled."""
    async with open_store(settings.database) as store, trio.open_nursery() as nursery:
        metrics, stock = Metrics(), Stock(store, registry)
        pages = Pages(registry.web_roots(), registry.games, metrics.render)
        catalogue = Catalogue(registry, pages.asset_urls, settings.dev)
        surroundings = Surroundings(nursery, Workers(registry), settings.bot_pause, metrics.lateness.observe)
        services = Services(House(store, registry, catalogue, stock, surroundings), metrics, settings.limits)
        relay = Relay(settings.relay)
        sockets: set[Socket] = set()
        metrics.connections.set_function(lambda: len(sockets))
        metrics.tables.set_function(lambda: len(services.tables.loaded))
        metrics.channels.set_function(lambda: len(relay.channels))

        async def watched(converse: Converse, socket: Socket) -> None:
            sockets.add(socket)
            try:
                await converse(socket)
            finally:
                sockets.remove(socket)

        play = partial(watched, lambda socket: Session(socket, services).run())
        front = Front(settings, pages, metrics, play, partial(watched, relay.converse))
        listeners = await _listen(settings)
        nursery.start_soon(stock.run)
        await nursery.start(trio.serve_listeners, front.handle, listeners)
        task_status.started(Running(listeners[0].socket.getsockname()[1], services))
        while True:
            await trio.sleep(ROUND_SECONDS)
            _check_for_life(sockets, settings)
            try:
                await services.tidy(settings)
            except Exception:
                log.exception("deserted tables could not be tidied")


async def _listen(settings: Settings) -> list[trio.SocketListener]:
    try:
        return await trio.open_tcp_listeners(settings.port, host=settings.host)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror or error
        raise SpieltischError(f"cannot listen on {settings.host}, port {settings.port}: {cause}") from None


def _check_for_life(sockets: set[Socket], settings: Settings) -> None:
    for socket in sockets:
        if socket.silent_for > settings.silence_seconds:
            socket.drop()
        elif socket.silent_for > settings.ping_after:
            socket.ping()
