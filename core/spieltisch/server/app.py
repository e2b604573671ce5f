"""Puts the server together and runs it."""

from contextlib import closing
from dataclasses import dataclass
from functools import partial

import trio

from spieltisch.bus import Bus
from spieltisch.bus.joined import JoinedBus
from spieltisch.bus.opening import open_bus
from spieltisch.registry import Registry
from spieltisch.server.accounts.push.sender import LOOK_SECONDS
from spieltisch.server.assembly import Assembly
from spieltisch.server.branding.brand import Brand
from spieltisch.server.chores import Chore
from spieltisch.server.cluster.membership import JoinedMembership
from spieltisch.server.membership import Membership
from spieltisch.server.metrics import Metrics
from spieltisch.server.net.conversations import Conversations
from spieltisch.server.net.front import Front
from spieltisch.server.net.listening import listen
from spieltisch.server.net.pages import Pages
from spieltisch.server.net.relay import Relay
from spieltisch.server.net.tls import Certificate
from spieltisch.server.offline.files import EngineFiles
from spieltisch.server.settings import Settings
from spieltisch.server.tables.news import Newsfeed
from spieltisch.server.tables.uptime import SAVE_SECONDS, Uptime
from spieltisch.store import Store
from spieltisch.store.opening import open_store

ROUND_SECONDS = 5


@dataclass(frozen=True)
class Running:
    port: int
    parts: Assembly
    conversations: Conversations
    listening: trio.CancelScope
    news: Newsfeed

    async def drain(self) -> None:
        """Admit nobody, answer what is under way, store what is not yet stored, and say goodbye."""
        self.listening.cancel()
        self.parts.mute()
        await self.conversations.end()
        await self.parts.membership.leave()
        await self.conversations.wait_closed()
        await self.news.finish()


async def serve(
    settings: Settings,
    registry: Registry,
    *,
    task_status: trio.TaskStatus[Running] = trio.TASK_STATUS_IGNORED,
) -> None:
    """Serve until cancelled."""
    async with open_store(settings.database, alone=not settings.bus) as store:
        # The name tells a database from a copy that is tried out beside it.
        installation = await store.write(lambda tx: tx.leases.installation()) if settings.bus else ""
        async with open_bus(settings.bus, f"{installation} {settings.database.name}") as bus:
            await serve_on(store, bus, settings, registry, task_status=task_status)


async def serve_on(
    store: Store, bus: Bus, settings: Settings, registry: Registry, *, task_status: trio.TaskStatus[Running]
) -> None:
    certificate = Certificate(chain, settings.tls.key) if (chain := settings.tls.certificate) else None
    brand = Brand(settings.site)
    async with trio.open_nursery() as nursery:
        news = await nursery.start(_keep_newsfeed, registry)
        metrics, uptime = Metrics(), await Uptime.load(store)
        membership = (
            JoinedMembership(nursery, store, bus, uptime.started)
            if isinstance(bus, JoinedBus)
            else Membership(store, uptime)
        )
        engine = EngineFiles(registry, relaying=settings.relay, brand=brand)
        pages = Pages(registry.web_roots(), registry.games, engine, brand)
        parts = Assembly(settings, registry, store, bus, membership, metrics, news, pages.asset_urls, nursery)
        await parts.matchmaking.sweep()
        relay, conversations = Relay(nursery, bus, settings.relay), Conversations()
        metrics.connections.set_function(lambda: len(conversations))
        metrics.tables.set_function(lambda: len(parts.tables.loaded))
        metrics.servers.set_function(lambda: 1 + len(bus.others))
        metrics.channels.set_function(lambda: len(relay.channels))
        play = partial(conversations.hold, parts.sessions.run)
        front = Front(
            settings,
            pages,
            metrics,
            play,
            partial(conversations.hold, relay.converse),
            certificate,
            bus=bus,
            is_cut_off=lambda: conversations.turning_away,
        )
        await membership.join(conversations.turn_away)
        listeners = await listen(settings.host, settings.port)
        nursery.start_soon(parts.stock.run)
        nursery.start_soon(Chore(SAVE_SECONDS, parts.keep_time, "the clocks could not be kept").run)
        nursery.start_soon(Chore(ROUND_SECONDS, parts.tidy, "deserted tables could not be tidied").run)
        nursery.start_soon(Chore(LOOK_SECONDS, parts.sender.send_due, "calls could not be sent").run)
        listening = await nursery.start(_accept, front, listeners, nursery)
        task_status.started(
            Running(listeners[0].socket.getsockname()[1], parts, conversations, listening, news)
        )
        while True:
            await conversations.check_for_life(ROUND_SECONDS, settings.ping_after, settings.silence_seconds)
            if certificate:
                certificate.refresh()


async def _keep_newsfeed(registry: Registry, task_status: trio.TaskStatus[Newsfeed]) -> None:
    with closing(Newsfeed(registry.news_hooks())) as news:
        task_status.started(news)
        await trio.sleep_forever()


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
