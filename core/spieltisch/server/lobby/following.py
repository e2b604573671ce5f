"""Lists that are sent to the connections that follow them, whenever they change."""

import logging
from collections.abc import Awaitable, Callable, Mapping

import trio

from spieltisch.bus import Bus, Message, OwnTableFrame
from spieltisch.protocol import requests
from spieltisch.protocol.lists import OwnTables
from spieltisch.protocol.replies import Reply
from spieltisch.referee.masking import encode
from spieltisch.server.accounts.channels import person_topic
from spieltisch.server.accounts.people import Link
from spieltisch.server.routing import answers
from spieltisch.server.tables.listing import Listing

log = logging.getLogger(__name__)

LEAST_PAUSE = 0.25
BYTES_A_SECOND = 2_000_000
"""Of one list to all its followers. With many of them, it is sent less often."""
SENT_AT_ONCE = 50


class Feed:
    """One list that is the same for everybody."""

    def __init__(self, make: Callable[[], Awaitable[Reply]]) -> None:
        self._make = make
        self._followers: set[Link] = set()
        self._changed = trio.Event()
        self._frame: bytes | None = None

    def changed(self) -> None:
        self._changed.set()
        if not self._followers:
            self._frame = None

    async def add(self, link: Link) -> None:
        if self._frame is None:
            self._frame = encode(await self._make())
            # It may have changed while it was made.
            self._changed.set()
        self._followers.add(link)
        link.send(self._frame)

    def remove(self, link: Link) -> None:
        self._followers.discard(link)
        if not self._followers:
            self._frame = None

    async def run(self) -> None:
        while True:
            await self._changed.wait()
            self._changed = trio.Event()
            try:
                sent = await self._send() if self._followers else 0
            except Exception:
                log.exception("a list could not be sent")
                sent = 0
            await trio.sleep(LEAST_PAUSE + sent / BYTES_A_SECOND)

    async def _send(self) -> int:
        frame = encode(await self._make())
        if frame == self._frame or not self._followers:
            return 0
        self._frame = frame
        for number, link in enumerate(list(self._followers), 1):
            if link in self._followers:
                link.send(frame)
            if number % SENT_AT_ONCE == 0:
                await trio.lowlevel.checkpoint()
        return len(frame) * len(self._followers)


class Following:
    def __init__(self, bus: Bus, listing: Listing, feeds: Mapping[requests.ListName, Feed]) -> None:
        self._bus = bus
        self._listing = listing
        self._feeds = feeds

    @answers(requests.Follow)
    async def follow(self, link: Link, request: requests.Follow) -> None:
        wanted, before = set(request.lists), set(link.follows)
        if "mine" in wanted - before:
            await self._send_own(link)
        link.follows = tuple(wanted)
        for name, feed in self._feeds.items():
            if name not in wanted:
                feed.remove(link)
            elif name not in before:
                await feed.add(link)

    async def renew(self, link: Link) -> None:
        if link.signed_in and "mine" in link.follows:
            await self._send_own(link)

    async def _send_own(self, link: Link) -> None:
        """What changes while the list is read is sent after it."""
        meanwhile, topic = list[Message](), person_topic(link.person.id)
        self._bus.subscribe(topic, note := lambda message: meanwhile.append(message))
        try:
            link.send(encode(OwnTables(tuple(await self._listing.mine(link)))))
        finally:
            self._bus.unsubscribe(topic, note)
        for message in meanwhile:
            if isinstance(message, OwnTableFrame):
                link.send(message.data)

    async def connect(self, link: Link) -> None:
        """A new connection follows nothing."""

    async def disconnect(self, link: Link) -> None:
        for feed in self._feeds.values():
            feed.remove(link)
