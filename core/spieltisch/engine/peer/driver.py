"""Drives a peer under asyncio. A browser takes time to store, so all other effects wait for the journal."""

import asyncio
import time
from collections.abc import Callable, Hashable
from itertools import count

from msgspec.structs import replace

from spieltisch.engine.bots import Bots
from spieltisch.engine.driver import now
from spieltisch.engine.peer import messages
from spieltisch.engine.peer.journal import ListedTable, Row, StoredJournal, kept_until
from spieltisch.peers import effects, events
from spieltisch.peers.local_server import FromClient, LocalServer, ToClient
from spieltisch.peers.peer import Peer
from spieltisch.table.commands import Answer, Wake
from spieltisch.table.effects import AskBot, AskHint, WakeAt, Withdraw

Event = events.PeerEvent | FromClient
Effect = effects.PeerEffect | ToClient


def wall() -> int:
    return round(time.time() * 1000)


class WorkerPeerDriver:
    def __init__(
        self,
        peer: Peer,
        journal: StoredJournal,
        listing: ListedTable,
        send: Callable[[messages.Signal], None],
    ) -> None:
        self.peer = peer
        # Only its own page can reach a worker, so there is no token.
        self._server = LocalServer(peer, token="")
        self._journal, self._listing, self._send = journal, listing, send
        self._bots = Bots(peer.settings.registry)
        self._events: asyncio.Queue[Event] = asyncio.Queue()
        self._sockets: dict[Hashable, int] = {}
        self._numbers = count()
        self._asking: dict[AskBot | AskHint, asyncio.TimerHandle] = {}
        self._timer: asyncio.TimerHandle | None = None
        self._told_link = self._discarded = False

    async def run(self) -> None:
        """Until an error, after which the peer may know more than its journal, and must not say a word."""
        self._events.put_nowait(Wake())
        try:
            while True:
                waiting = [await self._events.get()]
                waiting += (self._events.get_nowait() for _ in range(self._events.qsize()))
                await self._take(waiting)
        finally:
            for timer in filter(None, (self._timer, *self._asking.values())):
                timer.cancel()

    def receive(self, signal: messages.InPlay) -> None:
        if isinstance(signal, messages.ClientFrame):
            self._events.put_nowait(FromClient("page", signal.frame))
        elif socket := next(
            (name for name, number in self._sockets.items() if number == signal.socket), None
        ):
            self._events.put_nowait(_event_of(signal, socket))

    async def _take(self, waiting: list[Event]) -> None:
        """All that has come during the last write shares the next."""
        moment = events.Moment(now(), wall())
        wanted = [effect for event in waiting for effect in self._server.handle(event, moment)]
        await self._store([(moment.wall, e.item) for e in wanted if isinstance(e, effects.AddToJournal)])
        for effect in wanted:
            self._carry_out(effect)

    async def _store(self, rows: list[Row]) -> None:
        peer, old = self.peer, self._listing
        if peer.finished and not peer.verifier:
            # Nothing was signed, and there is no table to come back to.
            if not self._discarded:
                self._discarded = True
                await self._journal.discard()
            return
        nicks = (
            [player.nick for player in peer.verifier.roster.players] if peer.verifier else peer.status.nicks
        )
        listing = replace(
            old,
            link=peer.link or old.link,
            others=tuple(nick for seat, nick in enumerate(nicks) if seat != peer.seat),
            over=peer.judged,
            closed=peer.judged and not peer.may_rematch,
        )
        if rows or listing != old:
            self._listing = replace(listing, kept_until=kept_until(wall()))
            await self._journal.add(rows, self._listing)
        if listing.link and not self._told_link:
            self._told_link = True
            self._send(messages.LinkStored(listing.link))

    def _carry_out(self, effect: Effect) -> None:
        loop, sockets = asyncio.get_running_loop(), self._sockets
        match effect:
            case ToClient(_, frame):
                self._send(messages.ClientFrame(frame))
            case effects.Write(socket, data):
                self._send(messages.SocketData(sockets[socket], data))
            case effects.Dial():
                self._send(messages.DialRelay(sockets.setdefault(effect, next(self._numbers))))
            case effects.OpenDataChannel(offer):
                self._send(messages.NewDataChannel(sockets.setdefault(effect, next(self._numbers)), offer))
            case effects.TakeAnswer(socket, answer) if socket in sockets:
                self._send(messages.Sdp(sockets[socket], answer))
            case effects.Close(socket):
                self._send(messages.SocketClosed(sockets.pop(socket)))
            case WakeAt(time):
                self._set_timer(time)
            case AskBot() | AskHint():
                self._asking[effect] = loop.call_later(0, self._ask, effect)
            case Withdraw(asked) if asked in self._asking:
                self._asking.pop(asked).cancel()
            case effects.Finished(error) if error:
                raise error

    def _set_timer(self, time: int | None) -> None:
        if self._timer:
            self._timer.cancel()
        if time is not None:
            delay = max(time - now(), 0) / 1000
            self._timer = asyncio.get_running_loop().call_later(delay, self._events.put_nowait, Wake())

    def _ask(self, asked: AskBot | AskHint) -> None:
        del self._asking[asked]
        self._events.put_nowait(Answer(asked, self._bots.answer(asked)))


def _event_of(
    signal: messages.Opened | messages.SocketData | messages.Sdp | messages.SocketClosed, socket: Hashable
) -> Event:
    match signal:
        case messages.Opened():
            return events.SocketOpened(socket)
        case messages.SocketData(_, data):
            return events.Received(socket, data)
        case messages.Sdp(_, text):
            return events.Described(socket, text)
        case messages.SocketClosed():
            return events.SocketLost(socket)
