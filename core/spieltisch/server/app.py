"""Puts the server together and runs it."""

import logging
import secrets
from collections.abc import Awaitable, Callable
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
from spieltisch.server.cluster.membership import Membership
from spieltisch.server.cluster.uptime import SharedUptime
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
from spieltisch.store import Store, StoreError, Transaction
from spieltisch.store.opening import open_store

log = logging.getLogger(__name__)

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
        await self.parts.suspend()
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
        installation = f"{await store.write(_mark)} {settings.database.name}" if settings.bus else ""
        async with open_bus(settings.bus, installation) as bus:
            await serve_on(store, bus, settings, registry, task_status=task_status)


async def serve_on(
    store: Store, bus: Bus, settings: Settings, registry: Registry, *, task_status: trio.TaskStatus[Running]
) -> None:
    certificate = Certificate(chain, settings.tls.key) if (chain := settings.tls.certificate) else None
    brand = Brand(settings.site)
    async with trio.open_nursery() as nursery:
        news = await nursery.start(_keep_newsfeed, registry)
        metrics, membership, uptime = Metrics(), None, await Uptime.load(store)
        if isinstance(bus, JoinedBus):
            uptime = SharedUptime(store, uptime.started)
            membership = Membership(nursery, store, bus, uptime)
        else:
            await store.write(lambda tx: tx.leases.forget_servers(every=True))
        engine = EngineFiles(registry, relaying=settings.relay, brand=brand)
        pages = Pages(registry.web_roots(), registry.games, engine, brand)
        parts = Assembly(
            settings, registry, store, bus, uptime, membership, metrics, news, pages.asset_urls, nursery
        )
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
        if membership:
            membership.on_cut_off = conversations.turn_away
            await membership.join()
        listeners = await listen(settings.host, settings.port)
        nursery.start_soon(parts.stock.run)
        nursery.start_soon(_repeat, SAVE_SECONDS, parts.keep_time, "the clocks could not be kept")
        nursery.start_soon(_repeat, ROUND_SECONDS, parts.tidy, "deserted tables could not be tidied")
        nursery.start_soon(_repeat, LOOK_SECONDS, parts.sender.send_due, "calls could not be sent")
        listening = await nursery.start(_accept, front, listeners, nursery)
        task_status.started(
            Running(listeners[0].socket.getsockname()[1], parts, conversations, listening, news)
        )
        while True:
            await trio.sleep(ROUND_SECONDS)
            conversations.check_for_life(settings.ping_after, settings.silence_seconds)
            if certificate:
                certificate.refresh()


def _mark(tx: Transaction) -> str:
    """By which the servers of one database know each other on a bus."""
    if "mark" not in tx.house_rules.every():
        tx.house_rules.put("mark", secrets.token_hex(8))
    return tx.house_rules.every()["mark"]


async def _keep_newsfeed(registry: Registry, task_status: trio.TaskStatus[Newsfeed]) -> None:
    with closing(Newsfeed(registry.news_hooks())) as news:
        task_status.started(news)
        await trio.sleep_forever()


async def _repeat(seconds: float, chore: Callable[[], Awaitable[None]], complaint: str) -> None:
    """The seconds count from the chore's beginning, so a slow one does not put the next off."""
    due, failing = trio.current_time() + seconds, False
    while True:
        await trio.sleep_until(due)
        due = trio.current_time() + seconds
        try:
            await chore()
            failing = False
        except StoreError as error:
            if not failing:
                log.warning("%s: %s", complaint, error)
            failing = True
        except (Exception, SystemExit):
            log.exception(complaint)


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
