"""One person's time on a server: it follows the server's messages, and carries out what the pages ask."""

import math
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial

import msgspec
import trio

from spieltisch.api.errors import Refusal
from spieltisch.api.options import OptionValue
from spieltisch.api.text import Text
from spieltisch.protocol import requests
from spieltisch.protocol.lobby import Line, RoomInfo
from spieltisch.protocol.replies import GameInfo, GameTexts, TableInfo
from spieltisch_clients import Client, ConnectionLost
from spieltisch_clients.connection import Message
from spieltisch_clients.terminal.drawing.look import Wording
from spieltisch_clients.terminal.holding import Holding
from spieltisch_clients.terminal.journal import Journal
from spieltisch_clients.terminal.pages.lobby import LobbyPage
from spieltisch_clients.terminal.pages.match import MatchPage
from spieltisch_clients.terminal.pages.reading import QuestionPage, ReadingPage
from spieltisch_clients.terminal.pages.seats import SeatsPage
from spieltisch_clients.terminal.plan import Plan
from spieltisch_clients.terminal.playback import Frame, Playback
from spieltisch_clients.terminal.tokens import Tokens
from spieltisch_clients.terminal.window import MenuItem, Prompt, Window

LIST_SECONDS = 3
"""How often the lobby asks for the open tables and the rooms, while it is on the screen."""

Errand = Callable[[], Awaitable[object]]


class Visit:
    def __init__(self, window: Window, client: Client, plan: Plan, tokens: Tokens) -> None:
        self.window, self.client, self.plan = window, client, plan
        self.games: dict[str, GameInfo] = {}
        self.tables: list[TableInfo] = []
        self.rooms: list[RoomInfo] = []
        self.journal = Journal(self.wording)
        self.holding = Holding()
        self.playback = Playback(self._show_frame)
        self.arrived = False
        """What the command line asked for is done."""
        self._tokens = tokens
        self._kept = ""
        self._texts: dict[str | None, GameTexts] = {}
        self._wordings: dict[tuple[str | None, tuple[str, ...]], Wording] = {}
        self._errands, self._next_errand = trio.open_memory_channel[Errand](math.inf)
        self._lobby, self._seats = LobbyPage(self), SeatsPage(self)
        self._match: MatchPage | None = None
        self._place: tuple[str, int] | None = None
        """The table's id and how many matches it has seen."""

    @property
    def at_peer(self) -> bool:
        return bool(self.client.table and self.client.table.info.peer)

    @property
    def words(self) -> Wording:
        return self.wording(None)

    def wording(self, game: str | None, nicks: Sequence[str] = ()) -> Wording:
        """A game's texts are fetched when they are first wanted."""
        if game not in self._texts:
            self._texts[game] = GameTexts({})
            self.do(partial(self._fetch_texts, game))
        if (key := (game, tuple(nicks))) not in self._wordings:
            texts = {**self._texts[None].texts, **self._texts[game].texts}
            self._wordings[key] = Wording(self.plan.language, texts, nicks)
        return self._wordings[key]

    def title_of(self, game: str) -> str:
        return self.games[game].title if game in self.games else game

    async def run(self, *, follow_plan: bool) -> None:
        client, window = self.client, self.window
        self._keep_token()
        await self._fetch_texts(None)
        self.games = {game.id: game for game in await client.games(self.plan.language)}
        if client.table:
            with suppress(Refusal):
                await self._fetch_texts(client.table.game)
        self._catch_up()
        client.listeners.append(self._receive)
        window.menu, window.chat = self._menu, self._chat
        try:
            if follow_plan:
                await self._follow_plan()
            self.arrived = True
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self.playback.run)
                nursery.start_soon(self.holding.run)
                nursery.start_soon(self._run_errands)
                nursery.start_soon(self._keep_lists_fresh)
                await self._watch_connection()
        except* Refusal as group:
            raise group.exceptions[0] from None
        finally:
            window.menu, window.chat, window.title, window.trouble = tuple, None, None, ""
            window.release_keys()
            window.ask(None)

    def do(self, errand: Errand) -> None:
        """Errands run in order, and a refusal goes to the status line."""
        self._errands.send_nowait(errand)

    def request(self, request: requests.Request) -> None:
        self.do(partial(self.client.ask, request))

    def say(self, text: str) -> None:
        if text:
            self.do(partial(self.client.say, text))

    def go(self, errand: Errand) -> None:
        """An errand that takes one away from the table. During a match it has to be confirmed."""
        table = self.client.table
        if table and table.info.phase == "playing" and table.seat is not None:
            self.confirm("forfeit", partial(self.do, errand))
        else:
            self.do(errand)

    def confirm(self, key: str, action: Callable[[], object]) -> None:
        self.window.open(QuestionPage(self.window, self.words(key), self.words(f"{key}.yes"), action))

    def leave(self) -> None:
        if self.at_peer:
            self.window.quit()
        elif self.client.table:
            self.go(self.client.table.leave)

    async def open_table(
        self, game: str, options: Mapping[str, OptionValue], bots: Sequence[str] | None
    ) -> None:
        """With `bots`, even none, the match starts at once."""
        table = await self.client.open_table(game, options)
        await self._fetch_texts(table.game)
        for level in bots or ():
            await table.add_bot(level)
        if bots is not None and len(table.info.seats) >= self.games[table.game].seats[0]:
            await table.start()

    async def begin_in_room(self, game: str, options: Mapping[str, OptionValue]) -> None:
        await self.client.say(
            " ".join((f"/g {game}", *(f"{name}={value}" for name, value in options.items())))
        )
        self.show_lobby()

    async def join(self, table_id: str) -> None:
        """Take a seat if there is one, else watch."""
        try:
            await self.client.sit(table_id)
        except Refusal as refusal:
            if refusal.code not in ("table_full", "under_way"):
                raise
            await self.client.watch(table_id)
        self.show_table()

    def show_lobby(self) -> None:
        self.window.open(self._lobby)
        self.do(self._fetch_lists)

    def show_table(self) -> None:
        if self.client.table:
            self.window.open(self._match or self._seats)
        else:
            self.show_lobby()

    def show_rules(self, game: str) -> None:
        async def fetch_and_show() -> None:
            await self._fetch_texts(game)
            self.window.open(
                ReadingPage(self.window, self.title_of(game), self._texts.get(game, GameTexts({})).rules)
            )

        self.do(fetch_and_show)

    def _menu(self) -> list[MenuItem]:
        words, window, table = self.words, self.window, self.client.table
        items = [
            MenuItem(
                "F1", words("help"), lambda: window.open(ReadingPage(window, words("help"), words("manual")))
            )
        ]
        if table and window.page is self._lobby:
            items.append(MenuItem("F2", words("table"), self.show_table))
        elif not self.at_peer:
            items.append(MenuItem("F2", words("lobby"), self.show_lobby))
        if table:
            items.append(MenuItem("F3", words("rules"), partial(self.show_rules, table.game)))
            if self._match and window.page is self._seats:
                items.append(MenuItem("F4", words("table"), self.show_table))
            else:
                items.append(MenuItem("F4", words("seats"), partial(window.open, self._seats)))
        return items

    def _chat(self) -> Prompt:
        """Its line goes to whom it was begun for, or to nobody."""
        room, table = self.client.room.name if self.client.room else "", self.client.table
        at_table = table.id if table and self.window.page in (self._match, self._seats) else None

        def say(text: str) -> None:
            if text:
                line = f"/t {text}" if at_table and not text.startswith("/") else text
                self.request(requests.Say(line, at_table, room or None))

        return Prompt(self.words("table") if at_table else room, say)

    async def _follow_plan(self) -> None:
        plan, table = self.plan, self.client.table
        if plan.table and not (table and table.id == plan.table):
            await self.client.ask(requests.Peek(plan.table))
            await self._set_out(partial(self.join, plan.table))
        elif any(game.room and plan.game in (game.id, *game.aliases) for game in self.games.values()):
            await self.begin_in_room(str(plan.game), plan.options)
        elif plan.game:
            await self._set_out(partial(self._open_planned_table, plan.game))

    async def _set_out(self, errand: Errand) -> None:
        """A refusal ends the command with its reason. But a table on a server is not left unasked."""
        if self.plan.server and self.client.table:
            self.go(errand)
        else:
            await errand()

    async def _open_planned_table(self, game: str) -> None:
        await self.open_table(game, self.plan.options, self.plan.bots)
        if self.plan.bots is None and (table := self.client.table) and table.game in self.games:
            least, most = self.games[table.game].seats
            if most == 1 or not self.plan.server:
                for _ in range(least - 1):
                    await table.add_bot(self.usual_bot(table.game))
                await table.start()

    def usual_bot(self, game: str) -> str:
        levels = self.games[game].bots
        return "normal" if "normal" in levels else next(iter(levels), "random")

    def _catch_up(self) -> None:
        """Take in what the client heard before anybody listened."""
        for line in self.client.lines if self.plan.server or self.at_peer else ():
            self.journal.add(line)
        self._follow_table()
        if (table := self.client.table) and table.scene:
            self._take_state(table.state | {"reset": True, "steps": (), "events": table.events})
        self.show_table()

    def _receive(self, message: Message) -> None:
        match message.get("type"):
            case "table":
                self._follow_table()
            case "state":
                self._take_state(message)
            case "line":
                self.journal.add(msgspec.convert(message, Line))
            case "invitation" if self.client.invitation:
                self.show_lobby()
                if self.plan.bell:
                    self.window.ring()
        self._keep_token()
        self.window.changed()

    def _follow_table(self) -> None:
        table = self.client.table
        place = (table.id, table.info.matches) if table else None
        if place != self._place:
            self._place, self._match, self.window.title = place, None, None
            self.playback.clear()
            self.journal.forget_events()
            if table and table.info.matches:
                self._match = MatchPage(self, table)
            self.show_table()

    def _take_state(self, state: Message) -> None:
        if self.client.table and self.client.table.scene:
            self.playback.receive(state, self.client.table.scene)

    def _show_frame(self, frame: Frame) -> None:
        if not (match := self._match):
            return
        if frame.state.get("reset"):
            self.journal.forget_events()
        nicks = tuple(player.nick for player in match.table.info.players)
        for event in frame.state.get("events", ()):
            text = event if isinstance(event, Text) else Text(*event)
            self.journal.add(Line("game", text, game=match.table.game, players=nicks), event=True)
        was_on_turn = match.on_turn
        match.show(frame)
        if self.plan.bell and len(nicks) > 1:
            self.window.title = f"{self.words('your_turn')} – {match.heading()}" if match.on_turn else None
            if match.on_turn and not was_on_turn:
                self.window.ring()
        self.window.changed()

    def _keep_token(self) -> None:
        if self.client.token and self._kept != (now := f"{self.client.nick} {self.client.token}"):
            self._kept = now
            self._tokens.keep(self.client.nick, self.client.token)

    async def _fetch_texts(self, game: str | None) -> None:
        try:
            self._texts[game] = await self.client.texts(game, self.plan.language)
        except ConnectionLost:
            # They are asked for again when they are next wanted.
            self._texts.pop(game, None)
            if game is None:
                raise
        self._wordings.clear()

    async def _fetch_lists(self) -> None:
        if self.plan.server:
            with suppress(ConnectionLost):
                self.tables, self.rooms = await self.client.tables(), await self.client.rooms()

    async def _keep_lists_fresh(self) -> None:
        while True:
            await trio.sleep(LIST_SECONDS)
            if self.window.page is self._lobby and self.client.connected:
                self.do(self._fetch_lists)

    async def _run_errands(self) -> None:
        async for errand in self._next_errand:
            try:
                await errand()
            except Refusal as refusal:
                await self._explain(refusal)
            except ConnectionLost:
                self.window.complain(self.words("unsent"))
            self._keep_token()
            self.window.changed()

    async def _explain(self, refusal: Refusal) -> None:
        table = self.client.table
        game = refusal.game or (table.game if table else None)
        if game not in self._texts:
            with suppress(Refusal, ConnectionLost):
                await self._fetch_texts(game)
        nicks = [player.nick for player in table.info.players] if table else []
        self.window.complain(self.wording(game, nicks).say(refusal.reason))

    async def _watch_connection(self) -> None:
        """It raises what the client raises once it gives up, as for a token that was revoked."""
        while True:
            await self.client.wait_for(lambda: not self.client.connected)
            self.window.trouble = self.words("offline")
            self.window.changed()
            await self.client.wait_for(lambda: self.client.connected)
            self.window.trouble = ""
            self.window.changed()
