"""Lets the terminal and the browser sit at a peer's table: a server of one table, for one person."""

import hmac
import math
import secrets
from pathlib import Path

import trio

from spieltisch.api.errors import IllegalMove, Refusal
from spieltisch.api.moves import tokens
from spieltisch.api.text import Text, t
from spieltisch.protocol import PROTOCOL, requests
from spieltisch.protocol.codec import FROM_CLIENT, id_of_unread, read_request, request_id, unpack
from spieltisch.protocol.lobby import AboutServer, Line, Me
from spieltisch.protocol.replies import Error, Ok, TableChanged, TableInfo, Welcome
from spieltisch.referee.masking import encode
from spieltisch.server.allowance import Pace
from spieltisch.server.hosting.audience import Onlooker
from spieltisch.server.lobby.catalogue import Catalogue
from spieltisch.server.metrics import Metrics
from spieltisch.server.net.front import Front
from spieltisch.server.net.pages import Pages
from spieltisch.server.net.websocket import Socket
from spieltisch.server.settings import Settings
from spieltisch.server.tables.bots import BotPool
from spieltisch.texts import Phrasebook
from spieltisch_clients.peer.messages import CHAT_RATE, LINE_CHARACTERS
from spieltisch_clients.peer.peer import Peer
from spieltisch_clients.peer.standing import own_nick, table_info


class Desk:
    """It listens on loopback, and wants a token, since other users of the machine can reach that too."""

    def __init__(self, peer: Peer) -> None:
        registry = peer.setting.registry
        self.peer = peer
        self.chatter = Pace(*CHAT_RATE)
        self.token = secrets.token_urlsafe(24)
        self._pages = Pages(registry.web_roots(), registry.games)
        self.catalogue = Catalogue(registry, BotPool(registry), self._pages.asset_urls)

    async def open(self, nursery: trio.Nursery) -> str:
        # The port is new each time, so cookies would pile up until the browser drops those that matter.
        front = Front(
            Settings(Path()),
            self._pages,
            Metrics(),
            lambda socket: _Sitting(self, socket).run(),
            sets_cookies=False,
        )
        listeners = await trio.open_tcp_listeners(0, host="127.0.0.1")
        await nursery.start(trio.serve_listeners, front.handle, listeners)
        return f"http://127.0.0.1:{listeners[0].socket.getsockname()[1]}"


class _Sitting:
    def __init__(self, desk: Desk, socket: Socket) -> None:
        self._desk, self._peer, self._socket = desk, desk.peer, socket
        self._onlooker: Onlooker | None = None
        self._told: TableInfo | None = None
        self._heard: set[str] = set()

    async def run(self) -> None:
        try:
            async with trio.open_nursery() as nursery:
                while (frame := await self._socket.receive()) is not None:
                    # A move may wait long for the other peers, and chat and pings go on meanwhile.
                    nursery.start_soon(self._answer, frame)
                    await trio.lowlevel.checkpoint()
                nursery.cancel_scope.cancel()
        finally:
            if self._onlooker:
                self._peer.watchers.remove(self._refresh)
                if self._peer.table:
                    self._peer.table.detach(self._onlooker)

    async def _answer(self, frame: bytes | str) -> None:
        answer_to = None
        try:
            message = unpack(frame, FROM_CLIENT)
            answer_to, request = request_id(message), read_request(message)
            if isinstance(request, requests.Play) and self._onlooker:
                if not self._peer.table:
                    raise IllegalMove("not_started")
                await self._peer.table.play(self._onlooker, answer_to, request.prompt, tokens(request.move))
            else:
                self._socket.send(encode(Ok(answer_to, await self._handle(request))))
        except Refusal as refusal:
            answer_to = id_of_unread(frame) if refusal.code == "bad_frame" else answer_to
            words = refusal.worded(Phrasebook(self._desk.catalogue.english(refusal.game)).say).message
            self._socket.send(encode(Error(refusal.code, refusal.reason, words, answer_to, refusal.game)))

    async def _handle(self, request: requests.Request) -> object:
        peer, catalogue = self._peer, self._desk.catalogue
        match request:
            case requests.Hello():
                return self._hello(request)
            case requests.Ping():
                return None
            case requests.About():
                return AboutServer()
            case requests.Games(language):
                return [
                    game for game in catalogue.games(language) if peer.terms and game.id == peer.terms.game
                ]
            case requests.Texts(game, language):
                return catalogue.texts(game, language)
            case requests.Preview(game):
                return await catalogue.preview(game)
            case _ if not self._onlooker:
                raise Refusal("no_hello")
            case requests.Peek():
                return table_info(peer)
            case requests.Sit() | requests.Watch() | requests.Pick():
                return None
            case requests.ListTables() | requests.ListRooms():
                return []
            case requests.Hold(_, keys, lease) if peer.table:
                peer.table.hold(self._onlooker, keys, lease / 1000 or math.inf)
            case requests.Say(text):
                await self._say(text.strip())
            case _:
                raise Refusal("peers_only")
        return None

    def _hello(self, hello: requests.Hello) -> Welcome:
        if hello.protocol != PROTOCOL:
            raise Refusal("protocol")
        if self._onlooker:
            raise Refusal("said_hello")
        if not hmac.compare_digest((hello.token or "").encode(), self._desk.token.encode()):
            raise Refusal("bad_token", t("error.peers_link"))
        self._onlooker = Onlooker(self._socket.send, hello.wants)
        self._peer.watchers.append(self._refresh)
        self._refresh()
        return Welcome(PROTOCOL, own_nick(self._peer), self._desk.token)

    async def _say(self, text: str) -> None:
        command, _, rest = text.partition(" ")
        if command in ("/resign", "/draw"):
            await self._peer.act("resign" if command == "/resign" else "draw")
        elif command == "/g":
            await self._peer.act("move", tokens(rest))
        elif command.startswith("/") and command != "/t":
            raise Refusal("peers_only")
        elif len(text := rest.strip() if command == "/t" else text) > LINE_CHARACTERS:
            raise Refusal("too_long", t("error.too_long", most=LINE_CHARACTERS))
        elif text:
            if not self._desk.chatter.take():
                raise Refusal("too_fast")
            self._peer.say(text)

    def _refresh(self) -> None:
        peer, onlooker, info = self._peer, self._onlooker, table_info(self._peer)
        lines = [line for line in peer.lines if line.number not in self._heard]
        self._heard = {line.number for line in peer.lines}
        if info != self._told:
            self._socket.send(encode(Me(own_nick(peer), "player")))
            self._socket.send(encode(TableChanged(info)))
            lines += self._news(info)
            self._told = info
        for line in lines:
            self._socket.send(encode(line))
        if peer.table and onlooker and onlooker not in peer.table.onlookers:
            onlooker.seats = () if peer.seat is None else (peer.seat,)
            peer.table.attach(onlooker)

    def _news(self, info: TableInfo | None) -> list[Line]:
        """What is new about the table also goes into its log."""
        told = _worth_a_line(self._told)
        return [
            Line("notice", text, number=_number(text)) for text in _worth_a_line(info) if text not in told
        ]


def _worth_a_line(info: TableInfo | None) -> list[Text]:
    if not (info and info.peer and info.players):
        return []
    offers = (t("notice.draw_offered", nick=info.players[seat].nick) for seat in info.draw_offers)
    verdict = (info.peer.notice,) if info.peer.notice and info.phase != "playing" else ()
    return [*info.peer.lines, *offers, *verdict]


def _number(text: Text) -> str:
    """A client shows a number once. Only an offer of a draw may come again."""
    return secrets.token_hex(4) if text.key == "notice.draw_offered" else text.key
