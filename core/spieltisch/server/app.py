"""Puts the server together and runs it."""

import logging
from dataclasses import dataclass
from functools import partial

import trio

from spieltisch.packs.stock import Stock
from spieltisch.registry import Registry
from spieltisch.server.catalogue import Catalogue
from spieltisch.server.hosting.host import Surroundings
from spieltisch.server.hosting.workers import Workers
from spieltisch.server.metrics import Metrics
from spieltisch.server.net.conversations import Conversations
from spieltisch.server.net.front import Front
from spieltisch.server.net.listening import listen
from spieltisch.server.net.pages import Pages
from spieltisch.server.net.relay import Relay
from spieltisch.server.net.tls import Certificate
from spieltisch.server.services import Services
from spieltisch.server.session import Session
from spieltisch.server.settings import Settings
from spieltisch.server.sittings import House
from spieltisch.store.database import StoreError
from spieltisch.store.upkeep import sole_server
from spieltisch.store.writer import open_store

log = logging.getLogger(__name__)

ROUND_SECONDS = 5


@dataclass(frozen=True)
class Running:
    port: int
    services: Services
    conversations: Conversations
    listening: trio.CancelScope

    async def drain(self) -> None:
        """Admit nobody, answer what is under way, store what is not yet stored, and say goodbye."""
        self.listening.cancel()
        self.services.hush()
        await self.conversations.end()
        await self.services.suspend()
        await self.conversations.wait_closed()


async def serve(
    settings: Settings,
    registry: Registry,
    *,
    task_status: trio.TaskStatus[Running] = trio.TASK_STATUS_IGNORED,
) -> None:
    """Serve until cancelled."""
    certificate = Certificate(chain, settings.tls.key) if (chain := settings.tls.certificate) else None
    with sole_server(settings.database):
        async with open_store(settings.database) as store, trio.open_nursery() as nursery:
            metrics, stock = Metrics(), Stock(store, registry)
            pages = Pages(registry.web_roots(), registry.games)
            catalogue = Catalogue(registry, pages.asset_urls, settings.dev)
            surroundings = Surroundings(
                nursery, Workers(registry), settings.bot_pause, metrics.lateness.observe
            )
            services = Services(
                House(store, registry, catalogue, stock, surroundings), metrics, settings.limits
            )
            relay, conversations = Relay(settings.relay), Conversations()
            metrics.connections.set_function(lambda: len(conversations))
            metrics.tables.set_function(lambda: len(services.tables.loaded))
            metrics.channels.set_function(lambda: len(relay.channels))
            play = partial(conversations.hold, lambda socket: Session(socket, services).run())
            front = Front(
                settings, pages, metrics, play, partial(conversations.hold, relay.converse), certificate
            )
            listeners = await listen(settings.host, settings.port)
            nursery.start_soon(stock.run)
            listening = await nursery.start(_accept, front, listeners, nursery)
            task_status.started(
                Running(listeners[0].socket.getsockname()[1], services, conversations, listening)
            )
            await _make_rounds(settings, services, conversations, certificate)


async def _make_rounds(
    settings: Settings, services: Services, conversations: Conversations, certificate: Certificate | None
) -> None:
    while True:
        await trio.sleep(ROUND_SECONDS)
        conversations.check_for_life(settings.ping_after, settings.silence_seconds)
        if certificate:
            certificate.refresh()
        try:
            await services.tidy(settings)
        except StoreError as error:
            log.warning("deserted tables could not be tidied: %s", error)
        except (Exception, SystemExit):
            log.exception("deserted tables could not be tidied")


async def _accept(
    front: Front,
    listeners: list[trio.SocketListener],
    nursery: trio.Nursery,
    task_status: trio.TaskStatus[trio.CancelScope],
) -> None:
    """The scope that it gives closes the port, and leaves the connections open."""
    with trio.CancelScope() as listening:
        task_status.started(listening)
        await trio.serve_listeners(front.handle, listeners, handler_nursery=nursery)
