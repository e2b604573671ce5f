"""Lets the page and the terminal sit at a peer's table: a server of one table, for one person."""

import hmac
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Protocol

from msgspec import Struct

from spieltisch.api.errors import Refusal
from spieltisch.api.moves import tokens
from spieltisch.api.text import Text, t
from spieltisch.peers import events
from spieltisch.peers.chain.documents import ActionKind
from spieltisch.peers.chain.proof import record_of
from spieltisch.peers.display import Display
from spieltisch.peers.effects import Answered, PeerEffect
from spieltisch.peers.events import Act, Chat, Moment, PeerEvent
from spieltisch.peers.peer import Peer
from spieltisch.peers.table_info import own_nick, table_info
from spieltisch.protocol import PROTOCOL, requests
from spieltisch.protocol.answers import check_protocol, decode_request, error_frame, ok_frame
from spieltisch.protocol.codec import id_of_unread
from spieltisch.protocol.lobby import AboutServer, Line, Me
from spieltisch.protocol.replies import GameInfo, GameTexts, TableChanged, TableInfo, Welcome
from spieltisch.protocol.requests import Request, RequestId
from spieltisch.referee.masking import encode
from spieltisch.table import commands
from spieltisch.table.audience import Recipient
from spieltisch.table.effects import Send

_ACTIONS: dict[str, ActionKind] = {"/g": "move", "/resign": "resign", "/draw": "draw"}


class FromClient(Struct, frozen=True):
    client: Hashable
    frame: bytes | str


class ClientLeft(Struct, frozen=True):
    client: Hashable


class ToClient(Struct, frozen=True):
    client: Hashable
    frame: bytes


class GameCatalogue(Protocol):
    def games(self, language: str) -> list[GameInfo]: ...
    def texts(self, name: str | None, language: str) -> GameTexts: ...
    def english(self, game_id: str | None) -> dict[str, str]: ...


@dataclass
class _Client:
    """One that has said hello."""

    recipient: Recipient
    attached_to: Display | None = None
    told: TableInfo | None = None
    lines_told: int = 0


class LocalServer:
    """A client needs its token, since other users of the machine can reach loopback too."""

    def __init__(
        self, peer: Peer, token: str, catalogue: GameCatalogue | None = None, preview: object = None
    ) -> None:
        """`preview` is the picture of the table's game. A page with its own catalogue needs neither."""
        self.token = token
        self._peer, self._catalogue, self._preview = peer, catalogue, preview
        self._clients: dict[Hashable, _Client] = {}
        self._moves: dict[RequestId, Recipient | None] = {}
        """By its id, who waits for the answer to a move. Once the move is made, nobody does."""
        self._effects: list[PeerEffect | ToClient] = []
        self._moment = Moment(0, 0)

    def handle(
        self, event: PeerEvent | FromClient | ClientLeft, moment: Moment
    ) -> list[PeerEffect | ToClient]:
        """As the peer's own `handle`, to which it passes all that does not concern a client."""
        self._moment = moment
        match event:
            case FromClient(client, frame):
                try:
                    self._answer(client, decode_request(frame))
                except Refusal as refusal:
                    self._send(client, self._error(refusal, id_of_unread(frame)))
            case ClientLeft(client):
                if (left := self._clients.pop(client, None)) and self._is_attached(left):
                    self._tell(commands.Detach(left.recipient))
            case _:
                self._tell(event)
        self._refresh()
        effects, self._effects = self._effects, []
        return effects

    def _tell(self, event: PeerEvent) -> None:
        self._pass_on(self._peer.handle(event, self._moment))

    def _pass_on(self, effects: list[PeerEffect]) -> None:
        for effect in effects:
            match effect:
                case Send():
                    self._show(effect.recipient, effect.frame)
                case Answered(asked, refusal):
                    recipient: Recipient | None = asked.recipient
                    request = asked.request
                    if isinstance(asked, commands.MakeMove) and request is not None:
                        recipient = self._moves.pop(request, recipient)
                        if not refusal:
                            self._moves[request] = None
                    self._show(recipient, self._error(refusal, request) if refusal else ok_frame(request))
                case _:
                    self._effects.append(effect)

    def _show(self, recipient: Recipient | None, frame: bytes) -> None:
        for name, client in self._clients.items():
            if client.recipient is recipient:
                self._send(name, frame)

    def _send(self, client: Hashable, frame: bytes) -> None:
        self._effects.append(ToClient(client, frame))

    def _error(self, refusal: Refusal, request: RequestId) -> bytes:
        return error_frame(refusal, request, self._catalogue.english if self._catalogue else lambda _: {})

    # Requests.

    def _answer(self, client: Hashable, request: Request) -> None:
        """An action is answered once the other peers have signed it. Chat and pings go on meanwhile."""
        match request, self._clients.get(client):
            case requests.Play(), _Client(recipient) if self._moves.get(request.id):
                self._moves[request.id] = recipient
            case requests.Play(_, prompt, move), _Client(recipient) if request.id not in self._moves:
                self._play(commands.MakeMove(recipient, request.id, prompt, tokens(move)))
            case requests.Say(text), _Client(recipient) if kind := _ACTIONS.get(_command_of(text)):
                self._tell(Act(kind, tokens(text)[1:], recipient, request.id))
            case _:
                self._send(client, ok_frame(request.id, self._result(client, request)))

    def _play(self, play: commands.MakeMove) -> None:
        effects = self._peer.handle(play, self._moment)
        if play.request is not None:
            self._moves[play.request] = play.recipient
        self._pass_on(effects)

    def _result(self, client: Hashable, request: Request) -> object:
        peer, catalogue = self._peer, self._catalogue
        match request:
            case requests.Hello():
                return self._hello(client, request)
            case requests.Ping():
                return None
            case requests.About():
                return AboutServer()
            case requests.Games(language) if catalogue:
                return [
                    game for game in catalogue.games(language) if peer.terms and game.id == peer.terms.game
                ]
            case requests.Texts(game, language) if catalogue:
                return catalogue.texts(game, language)
            case requests.Preview(game):
                return self._preview if peer.terms and game == peer.terms.game else None
            case _ if client not in self._clients:
                raise Refusal("no_hello")
            case requests.Peek():
                return table_info(peer)
            case requests.Sit() | requests.Watch() | requests.Pick() | requests.Play():
                return None
            case requests.Follow() | requests.Visibility() | requests.LookAway():
                return None
            case requests.ListTables() | requests.ListRooms() | requests.MyTables():
                return []
            case requests.GetRecord():
                if not (peer.verifier and peer.verifier.verdict):
                    raise Refusal("no_record")
                return record_of(peer.verifier).to_json()
            case requests.AddBot(_, level):
                self._tell(events.AddBot(level))
            case requests.RemoveBot(_, seat):
                self._tell(events.RemoveBot(seat))
            case requests.ChooseRole(_, name, team):
                self._tell(events.ChooseRole(name, team))
            case requests.Start():
                self._tell(events.Start())
            case requests.Rematch(_, withdraw):
                self._tell(events.AskRematch(withdraw))
            case requests.Leave():
                self._tell(events.Leave())
            case requests.Hold(_, keys, lease):
                self._tell(commands.HoldKeys(self._clients[client].recipient, keys, lease))
            case requests.Say(text):
                self._say(text.strip())
            case _:
                raise Refusal("peers_only")
        return None

    def _hello(self, client: Hashable, hello: requests.Hello) -> Welcome:
        check_protocol(hello)
        if client in self._clients:
            raise Refusal("said_hello")
        if not hmac.compare_digest((hello.token or "").encode(), self.token.encode()):
            raise Refusal("bad_token", t("error.peers_link"))
        self._clients[client] = _Client(Recipient(hello.wants))
        self._refresh()
        return Welcome(PROTOCOL, own_nick(self._peer), self.token)

    def _say(self, text: str) -> None:
        command = _command_of(text)
        if command == "/rematch":
            self._tell(events.AskRematch())
        elif command == "/team":
            raise Refusal("no_team_chat", t("peer.no_team_chat"))
        elif command.startswith("/") and command != "/t":
            raise Refusal("peers_only")
        elif text := text[len(command) :].strip() if command == "/t" else text:
            self._tell(Chat(text))

    # What clients are told without asking.

    def _refresh(self) -> None:
        peer = self._peer
        info = table_info(peer) if self._clients else None
        for name, client in self._clients.items():
            lines, client.lines_told = peer.chat.since(client.lines_told), peer.chat.count
            if info != client.told:
                self._send(name, encode(Me(own_nick(peer), "player")))
                self._send(name, encode(TableChanged(info)))
                news = (text for text in _worth_a_line(info) if text not in _worth_a_line(client.told))
                lines += [Line("notice", text, number=self._number(text)) for text in news]
                client.told = info
            for line in lines:
                self._send(name, encode(line))
            if peer.display and not self._is_attached(client):
                seats = () if peer.seat is None else (peer.seat,)
                client.attached_to, client.recipient = peer.display, Recipient(client.recipient.wants, seats)
                self._tell(commands.Attach(client.recipient))

    def _is_attached(self, client: _Client) -> bool:
        return client.attached_to is not None and client.attached_to is self._peer.display

    def _number(self, text: Text) -> str:
        """A client shows a number once. Only an offer may come again in one match."""
        if text.key in ("notice.draw_offered", "peer.rematch"):
            return self._peer.settings.entropy(4).hex()
        return f"{text.key} {self._peer.identity.match}"


def _command_of(text: str) -> str:
    """The first word, which a server too takes in either case."""
    return "".join(text.lower().split()[:1])


def _worth_a_line(info: TableInfo | None) -> list[Text]:
    """What is new about the table also goes into its log."""
    if not (info and info.peer and info.players):
        return []
    offers = (t("notice.draw_offered", nick=info.players[seat].nick) for seat in info.draw_offers)
    verdict = (info.peer.notice,) if info.peer.notice and info.phase != "playing" else ()
    wishes = (t("peer.rematch", nick=info.players[seat].nick) for seat in info.rematch)
    return [*info.peer.lines, *offers, *verdict, *wishes]
