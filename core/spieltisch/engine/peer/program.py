"""From the page's first message to a running peer: a new host, a new guest, or either from its journal."""

import asyncio
import logging
import secrets
from collections.abc import Callable

import msgspec

from spieltisch.api.errors import SpieltischError
from spieltisch.engine.bots import Bots
from spieltisch.engine.peer.driver import WorkerPeerDriver, wall
from spieltisch.engine.peer.journal import ListedTable, StoredJournal, delete_old_journals, kept_until
from spieltisch.engine.peer.messages import Begin, Failed, Signal, read_signal
from spieltisch.engine.worker import Worker
from spieltisch.peers.chain.documents import write
from spieltisch.peers.dialer import HostAddress
from spieltisch.peers.errors import CannotPlay
from spieltisch.peers.guest import GuestPeer
from spieltisch.peers.host import HostPeer
from spieltisch.peers.journal import Begun, Journal
from spieltisch.peers.peer import Peer, PeerSettings
from spieltisch.peers.plan import Wishes, plan_of
from spieltisch.peers.table_link import TableLink
from spieltisch.protocol.nicks import clean_nick
from spieltisch.referee.masking import encode

log = logging.getLogger(__name__)


def start(worker: Worker) -> Callable[[bytes], None]:
    return PeerProgram(worker).receive


class PeerProgram:
    """It sits at one table. After a `Failed`, the page may begin again."""

    def __init__(self, worker: Worker) -> None:
        self.driver: WorkerPeerDriver | None = None
        self._worker = worker
        self._task: asyncio.Task[None] | None = None

    def receive(self, frame: bytes) -> None:
        try:
            signal = read_signal(frame)
        except msgspec.ValidationError as error:
            # The wishes come from the page's address. All else is the page's own.
            self._send(Failed.of(CannotPlay("bad_link", str(error))))
            return
        if isinstance(signal, Begin):
            self._task = self._task or asyncio.ensure_future(self._run(signal))
        elif self.driver:
            self.driver.receive(signal)

    def _send(self, signal: Signal) -> None:
        self._worker.send(encode(signal))

    async def _run(self, begin: Begin) -> None:
        try:
            await delete_old_journals(self._worker, wall())
            self.driver = await (self._open(begin, begin.wishes) if begin.wishes else self._follow(begin))
            await self.driver.run()
        except Exception as error:
            if not isinstance(error, SpieltischError):
                log.exception("the peer has failed")
            self.driver = self._task = None
            self._send(Failed.of(error))

    async def _open(self, begin: Begin, wishes: Wishes) -> WorkerPeerDriver:
        listing, items = _new_table(begin.nick, wishes.game, wishes=wishes)
        peer = await self._peer(begin, listing, items)
        assert isinstance(peer, HostPeer)
        journal = StoredJournal(self._worker, peer.listener.admission.words)
        await journal.take_over()
        await journal.add([(at, write(item)) for at, item in items], listing)
        return WorkerPeerDriver(peer, journal, listing, self._send)

    async def _follow(self, begin: Begin) -> WorkerPeerDriver:
        link = TableLink.read(begin.address).through(begin.relay)
        journal = StoredJournal(self._worker, link.code.words)
        found = await journal.take_over()
        listing, items = found or _new_table(begin.nick, link.game, link=str(link))
        peer = await self._peer(begin, listing, items)
        if not found:
            await journal.add([(at, write(item)) for at, item in items], listing)
        return WorkerPeerDriver(peer, journal, listing, self._send)

    async def _peer(self, begin: Begin, listing: ListedTable, items: Journal) -> Peer:
        await self._worker.load_game(listing.game)
        registry = self._worker.registry
        settings = PeerSettings(
            registry,
            secrets.token_bytes,
            Bots(registry).react,
            listing.nick,
            stays=not listing.closed,
            awaits_host=True,
            data_channels=begin.data_channels,
            accepts_keeper=begin.accepts_keeper,
        )
        if listing.wishes:
            page = begin.address.partition("#")[0]
            return HostPeer(items, settings, plan_of(settings, listing.wishes, begin.relay, page))
        code = TableLink.read(listing.link).code
        return GuestPeer(items, settings, code.words, [HostAddress(begin.relay, code.channel)])


def _new_table(
    nick: str, game: str, link: str = "", wishes: Wishes | None = None
) -> tuple[ListedTable, Journal]:
    listing = ListedTable(clean_nick(nick), game, link, wishes, kept_until=kept_until(wall()))
    return listing, [(wall(), Begun(game, secrets.token_bytes(32)))]
