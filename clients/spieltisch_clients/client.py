"""A person on a server."""

from collections import deque
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from typing import Any, TypeVar

import msgspec
import trio

from spieltisch.api.errors import Refusal, SpieltischError
from spieltisch.api.options import OptionValue
from spieltisch.protocol import PROTOCOL, requests
from spieltisch.protocol.bot_accounts import (
    BotAccount,
    BotToken,
    CreateBotAccount,
    DeleteBotAccount,
    ListBotAccounts,
    RenewBotToken,
    RevokeBotToken,
)
from spieltisch.protocol.lists import SeekInfo, Seeking
from spieltisch.protocol.lobby import (
    DeviceLink,
    Invitation,
    Invited,
    Leaderboard,
    Line,
    Me,
    OfferedPack,
    PastMatch,
    RoomChanged,
    RoomInfo,
    Sanction,
)
from spieltisch.protocol.replies import GameInfo, GameTexts, TableInfo
from spieltisch.protocol.reviews import BeginReview, GetReview, PlayOn, ReviewInfo
from spieltisch.protocol.tournaments import (
    CreateTournament,
    GetTournament,
    ListTournaments,
    TournamentSummary,
)
from spieltisch.tournament.terms import Format, Terms
from spieltisch_clients.connection import ConnectionLost, Message, ServerConnection
from spieltisch_clients.lists import Lists
from spieltisch_clients.table import Table
from spieltisch_clients.tournament import Tournament

T = TypeVar("T")

LINES_KEPT = 500
REVIEW_SECONDS = 1.0
"""How often a client asks how far a review has got."""
CANCEL_SECONDS = 2
RETRY_SECONDS = 0.5


class Client:
    def __init__(self, url: str, hello: requests.Hello) -> None:
        self.nick = hello.nick or ""
        self.token = hello.token
        """Give it to `connect` to be the same person again."""
        self.site = ""
        """The name that the operator has given the site, if any."""
        self.table: Table | None = None
        """The table at which this connection looks."""
        self.followed: Tournament | None = None
        """The tournament that the server keeps up to date."""
        self.me: Me | None = None
        self.room: RoomInfo | None = None
        self.invitation: Invitation | None = None
        """The latest of `invitations`."""
        self.invitations: tuple[Invitation, ...] = ()
        self.seeking: tuple[SeekInfo, ...] = ()
        self.lists = Lists()
        """What `follow` keeps up to date."""
        self.lines: deque[Line] = deque(maxlen=LINES_KEPT)
        """Chat and notices, the latest last."""
        self.connected = False
        self.listeners: list[Callable[[Message], None]] = []
        """Each is called with every message, once the client has taken it in."""
        self._hello = hello
        self._follows: tuple[requests.ListName, ...] = ()
        self._connection = ServerConnection(url, self._receive)
        self._changed = trio.Event()
        self._failure: SpieltischError | None = None

    async def ask(self, request: requests.Request) -> Any:
        """Send any request of the protocol, and return its result."""
        await self.wait_for(lambda: self.connected)
        return await self._connection.ask(request)

    async def wait_for(self, condition: Callable[[], object]) -> None:
        """Wait until the server's messages make `condition` true."""
        await trio.lowlevel.checkpoint()
        while not condition():
            if self._failure:
                raise self._failure
            await self._changed.wait()

    async def catch_up(self) -> None:
        """Wait for all that the server has sent so far, and for all that has happened at the table."""
        while True:
            try:
                await self.ask(requests.Ping(self.table.id if self.table else None))
                return
            except Refusal as refusal:
                if refusal.code not in ("table_away", "store"):
                    raise
            await trio.sleep(RETRY_SECONDS)

    async def games(self, language: str = "en") -> list[GameInfo]:
        return await self._ask_for(list[GameInfo], requests.Games(language))

    async def texts(self, game: str | None = None, language: str = "en") -> GameTexts:
        return await self._ask_for(GameTexts, requests.Texts(game, language))

    async def say(self, text: str, *, table: str | None = None) -> None:
        """A chat line or a command. It returns once that is handled, or raises `Refusal`.

        With `table`, a host's command goes to that table instead of one's own. A line is refused if its
        room or table has changed before it arrives.
        """
        own = self.table.id if self.table and text.lower().split()[:1] in (["/t"], ["/team"]) else None
        await self.ask(requests.Say(text, table or own, self.room.name if self.room else None))

    async def tables(self) -> list[TableInfo]:
        return await self._ask_for(list[TableInfo], requests.ListTables())

    async def my_tables(self) -> list[TableInfo]:
        """Each table at which the person has a seat, those that wait for them first."""
        return await self._ask_for(list[TableInfo], requests.MyTables())

    async def follow(self, *lists: requests.ListName) -> None:
        """Have the server keep these of `lists` up to date, and no others."""
        self._follows = lists
        await self.ask(requests.Follow(lists))

    async def rooms(self) -> list[RoomInfo]:
        return await self._ask_for(list[RoomInfo], requests.ListRooms())

    async def leaderboards(self, game: str, day: str | None = None) -> list[Leaderboard]:
        """With a `day` such as "2026-12-24", only the boards of that day's puzzles."""
        return await self._ask_for(list[Leaderboard], requests.Leaderboards(game, day))

    async def board_days(self, game: str) -> list[str]:
        """The days that have leaderboards, the latest first."""
        return await self._ask_for(list[str], requests.BoardDays(game))

    async def sanctions(self) -> list[Sanction]:
        """For an operator: who is muted or banned."""
        return await self._ask_for(list[Sanction], requests.ListSanctions())

    async def device_link(self) -> DeviceLink:
        """For a guest: a code with which `connect` signs in as them, once."""
        return await self._ask_for(DeviceLink, requests.MakeDeviceLink())

    async def bot_accounts(self) -> list[BotAccount]:
        return await self._ask_for(list[BotAccount], ListBotAccounts())

    async def create_bot_account(self, name: str) -> BotToken:
        """Its nick is the name with `[bot]`. Give its token to `connect`."""
        return await self._ask_for(BotToken, CreateBotAccount(name))

    async def renew_bot_token(self, name: str) -> BotToken:
        return await self._ask_for(BotToken, RenewBotToken(name))

    async def revoke_bot_token(self, name: str) -> None:
        await self.ask(RevokeBotToken(name))

    async def delete_bot_account(self, name: str) -> None:
        await self.ask(DeleteBotAccount(name))

    async def past_matches(self, before: int | None = None) -> list[PastMatch]:
        return await self._ask_for(list[PastMatch], requests.PastMatches(before))

    async def record(self, match: int) -> str:
        """The JSON of a finished match, for `Match.replay` or `spieltisch replay`."""
        return str(await self.ask(requests.GetRecord(match)))

    async def review(self, match: int) -> ReviewInfo:
        """Have a finished match reviewed for one's own seat, and wait until that is done or has failed."""
        info = await self._ask_for(ReviewInfo, BeginReview(match))
        while info.phase == "running":
            await trio.sleep(REVIEW_SECONDS)
            info = await self._ask_for(ReviewInfo, GetReview(match))
        return info

    async def play_on(self, match: int, inputs: int, level: str = "") -> Table:
        """Play against bots from the position to which so many inputs of a finished match's record lead."""
        return await self._go(PlayOn(match, inputs, level))

    async def set_password(self, password: str, old: str | None = None) -> None:
        await self.ask(requests.SetPassword(password, old))

    async def open_table(
        self,
        game: str,
        options: Mapping[str, OptionValue] | None = None,
        *,
        seconds: int | None = None,
        on_leave: requests.OnLeave | None = None,
        access: requests.Access = "open",
        bank: int = 0,
        increment: int = 0,
        lots: bool = False,
        start_when_full: bool = False,
    ) -> Table:
        """Give `seconds` a move, or a `bank` of seconds that grows by `increment` after each turn."""
        wish = requests.Open(
            game,
            dict(options or {}),
            seconds,
            on_leave,
            access,
            bank=bank,
            increment=increment,
            lots=lots,
            start_when_full=start_when_full,
        )
        return await self._go(wish)

    async def packs(self) -> list[OfferedPack]:
        """Those that the operator offers, with the person's progress."""
        return await self._ask_for(list[OfferedPack], requests.ListPacks())

    async def play_pack(self, name: str, number: int = 0) -> Table:
        """Begin that puzzle, or by default the first that is not solved. A match at it is taken up again."""
        return await self._go(requests.PlayPack(name, number))

    async def find_match(self, game: str, pace: requests.Pace = "quick") -> Table:
        """Wait for an opponent, and look at the match that has begun. Cancelling it ends the search."""
        found: dict[SeekInfo, str] = {}

        def note(message: Message) -> None:
            if message.get("type") == "found":
                found[msgspec.convert(message["seek"], SeekInfo)] = message["table"]

        self.listeners.append(note)
        try:
            seek = await self._ask_for(SeekInfo, requests.Seek(game, pace))
            await self.wait_for(lambda: self.connected and seek not in self.seeking)
        except trio.Cancelled:
            with trio.move_on_after(CANCEL_SECONDS, shield=True), suppress(SpieltischError):
                await self.ask(requests.CancelSeek(game, pace))
            raise
        finally:
            self.listeners.remove(note)
        if seek not in found:
            raise Refusal("seek_ended", message="the search was cancelled, or its connection was lost")
        return await self.sit(found[seek])

    async def sit(self, table_id: str) -> Table:
        """Take a seat, or return to one's own."""
        return await self._go(requests.Sit(table_id))

    async def watch(self, table_id: str) -> Table:
        return await self._go(requests.Watch(table_id))

    async def look_away(self) -> None:
        """Look at no table, and keep every seat."""
        self._hello = msgspec.structs.replace(self._hello, table="")
        await self.ask(requests.LookAway())

    async def tournaments(self) -> list[TournamentSummary]:
        """The person's own, and then the listed ones."""
        return await self._ask_for(list[TournamentSummary], ListTournaments())

    async def create_tournament(self, game: str, format: Format, **terms: Any) -> Tournament:
        """The `terms` are the other fields of `Terms`. Its organiser plays only if they `join`."""
        made = await self.ask(CreateTournament(Terms(game, format, **terms)))
        return await self.tournament(made["tournament"]["id"])

    async def tournament(self, tournament_id: str) -> Tournament:
        """Follow it, in place of any other."""
        self.followed = Tournament(self, await self.ask(GetTournament(tournament_id, follow=True)))
        return self.followed

    async def rename(self, nick: str) -> None:
        self.nick = await self.ask(requests.Rename(nick))

    async def _ask_for(self, kind: type[T], request: requests.Request) -> T:
        return msgspec.convert(await self.ask(request), kind)

    async def _go(self, request: requests.Request) -> Table:
        await self.ask(request)
        if self.table is None:
            raise Refusal("no_table")
        return self.table

    def _receive(self, message: Message) -> None:
        match message.get("type"):
            case "table":
                self._take_table(msgspec.convert(message.get("table"), TableInfo | None))
            case "state" if self.table:
                self.table.take_state(message)
            case "tournament" if self.followed and self.followed.id == message["id"]:
                self.followed.take_view(message.get("view"))
            case "me":
                self.me = msgspec.convert(message, Me)
                self.nick = self.me.nick
            case "room":
                self.room = msgspec.convert(message, RoomChanged).room
            case "invitation":
                invited = msgspec.convert(message, Invited)
                self.invitation, self.invitations = invited.invitation, invited.invitations
            case "seeking":
                self.seeking = msgspec.convert(message, Seeking).seeks
            case "line" if all(line.number != message["number"] for line in self.lines):
                self.lines.append(msgspec.convert(message, Line))
            case "goodbye":
                code = message["code"]
                self._failure = Refusal(code, message=f"the server has ended the connection: {code}")
        self.lists.take(message)
        for listener in self.listeners:
            listener(message)
        self._notify()

    def _take_table(self, info: TableInfo | None) -> None:
        if info and self.table and self.table.id == info.id:
            self.table.take_info(info)
        else:
            self.table = Table(self, info) if info else None

    def _notify(self) -> None:
        self._changed.set()
        self._changed = trio.Event()

    async def _greet(self) -> None:
        # Another connection of the person's may have looked elsewhere meanwhile.
        table = self.table.id if self.table else self._hello.table
        self.seeking = ()
        welcome = await self._connection.ask(
            msgspec.structs.replace(self._hello, token=self.token, table=table)
        )
        if self._follows:
            await self._connection.ask(requests.Follow(self._follows))
        if self.followed:
            await self.followed.follow_again(self._connection.ask)
        hello = self._hello
        self._hello = requests.Hello(PROTOCOL, wants=hello.wants, language=hello.language, table=hello.table)
        self.nick, self.token, self.connected = welcome["nick"], welcome["token"], True
        self.site = welcome.get("site", "")
        self._notify()

    async def _stay_connected(self, patience: float) -> None:
        last_try = float("-inf")
        while self._failure is None:
            try:
                await self._connection.run(self._greet)
            except SpieltischError as error:
                if self.connected:
                    last_try = trio.current_time() + patience
                if self._failure or not _may_pass(error) or trio.current_time() >= last_try:
                    self._failure = self._failure or error
                    self._connection.give_up(moves_too=True)
            self.connected = False
            self._notify()
            await trio.sleep(RETRY_SECONDS)


def _may_pass(error: SpieltischError) -> bool:
    """The server or its database is away."""
    return isinstance(error, ConnectionLost) or (isinstance(error, Refusal) and error.code == "store")


@asynccontextmanager
async def connect(
    url: str,
    nick: str | None = None,
    *,
    token: str | None = None,
    password: str | None = None,
    register: bool = False,
    invitation: str | None = None,
    device_link: str | None = None,
    wants: requests.Wants = "view",
    language: str = "en",
    reconnect: float = 0,
    table: str | None = None,
) -> AsyncIterator[Client]:
    """Connect as a new guest, with a `password` (and `register` the first time), or with an earlier `token`.

    After a lost connection the client tries again for `reconnect` seconds, and repeats unanswered moves.
    It begins by looking at `table`: with "" at none, and by default where the person looked last.
    """
    hello = requests.Hello(PROTOCOL, nick, token, wants, language, password, register, invitation=invitation)
    client = Client(url, msgspec.structs.replace(hello, device_link=device_link, table=table))
    try:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(client._stay_connected, reconnect)
            await client.wait_for(lambda: client.connected)
            yield client
            nursery.cancel_scope.cancel()
    except BaseExceptionGroup as group:
        # The nursery is ours, so the caller's `except IllegalMove` must not have to know of it.
        if len(group.exceptions) > 1:
            raise
        failure = group.exceptions[0]
    else:
        return
    finally:
        client.connected = False
        client._failure = client._failure or ConnectionLost("the connection is closed")
    raise failure
