"""Keeps the lobby's and the table's pages, leads from one to another, and carries out what they ask."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial

from spieltisch.api.errors import Refusal
from spieltisch.api.options import OptionValue, spell_pairs
from spieltisch.protocol import requests
from spieltisch.protocol.replies import GameInfo
from spieltisch_clients import Client, ConnectionLost
from spieltisch_clients.terminal.actions import Actions
from spieltisch_clients.terminal.arguments import Arguments
from spieltisch_clients.terminal.example import draw_example
from spieltisch_clients.terminal.games import GameDirectory
from spieltisch_clients.terminal.held_keys import HeldKeys
from spieltisch_clients.terminal.message_log import MessageLog
from spieltisch_clients.terminal.overlays import ReadingPage
from spieltisch_clients.terminal.own_tables import FollowedTables
from spieltisch_clients.terminal.pages.leaderboards import LeaderboardsPage
from spieltisch_clients.terminal.pages.lobby import LobbyPage
from spieltisch_clients.terminal.pages.match import MatchPage
from spieltisch_clients.terminal.pages.new_table import NewTablePage
from spieltisch_clients.terminal.pages.packs import PacksPage
from spieltisch_clients.terminal.pages.past_matches import PastMatchesPage
from spieltisch_clients.terminal.pages.seats import SeatsPage
from spieltisch_clients.terminal.playback import Playback
from spieltisch_clients.terminal.window import MenuItem, Prompt, Window


class Navigator:
    """It is the pages' `Navigation`."""

    def __init__(
        self,
        window: Window,
        client: Client,
        arguments: Arguments,
        own: FollowedTables,
        games: GameDirectory,
        actions: Actions,
        log: MessageLog,
        playback: Playback,
        held_keys: HeldKeys,
    ) -> None:
        self._window, self._client, self._arguments = window, client, arguments
        self._own, self._games, self._actions, self._log = own, games, actions, log
        self._playback, self._held_keys = playback, held_keys
        self._lobby = LobbyPage(window, client, own, games, actions, log, self, arguments.server)
        self._seats: SeatsPage | None = None
        self.match: MatchPage | None = None
        self._place: tuple[str, int] | None = None
        """The table's id and the number of the match that is on it, or 0."""

    @property
    def at_peer(self) -> bool:
        return bool(self._client.table and self._client.table.info.peer)

    def follow_table(self) -> None:
        """Make new pages if the client is at another table or match."""
        table = self._client.table
        # A match that was aborted is not kept, and leaves its table open.
        match = table.info.matches if table and table.info.phase != "open" else 0
        place = (table.id, match) if table else None
        if place != self._place:
            self._place, self._seats, self.match, self._window.title = place, None, None, None
            self._playback.clear()
            self._log.forget_events()
            if table:
                parts = self._window, table, self._games, self._actions, self._log
                self._seats = SeatsPage(*parts, self, self._arguments.server)
                if match:
                    self.match = MatchPage(*parts, self._playback, self._held_keys)
            self.show_table()

    def begin(self, game: GameInfo, options: Mapping[str, OptionValue], bots: Sequence[str] | None) -> None:
        if game.room:
            self._actions.do(partial(self.begin_in_room, game.id, options))
        else:
            self._actions.do(partial(self.open_table, game.id, options, bots, lots=bots is None))

    def seek(self, game: str, pace: requests.Pace) -> None:
        self._actions.request(requests.Seek(game, pace))
        self.show_lobby()
        self._lobby.cursor.id = "search"

    def visit(self, table_id: str) -> None:
        """Keys that are pressed meanwhile are meant for that table."""

        async def go() -> None:
            try:
                await self.look_at(table_id)
            finally:
                self._window.release_keys()

        self._window.hold_keys()
        self._actions.do(go)

    async def look_at(self, table_id: str) -> None:
        await self._client.watch(table_id)
        self.show_table()

    async def open_table(
        self, game: str, options: Mapping[str, OptionValue], bots: Sequence[str] | None, *, lots: bool = False
    ) -> None:
        """With `bots`, even none, the match starts at once."""
        table = await self._client.open_table(game, options, lots=lots)
        await self._games.fetch_texts(table.game)
        for level in bots or ():
            await table.add_bot(level)
        if bots is not None and len(table.info.seats) >= self._games.by_id[table.game].seats[0]:
            await table.start()

    async def begin_in_room(self, game: str, options: Mapping[str, OptionValue]) -> None:
        await self._client.say(" ".join(("/g", game, *spell_pairs(options))))
        self.show_lobby()

    async def join(self, table_id: str) -> None:
        """Take a seat if there is one, else watch."""
        try:
            await self._client.sit(table_id)
        except Refusal as refusal:
            if refusal.code not in ("table_full", "under_way"):
                raise
            await self._client.watch(table_id)
        self.show_table()

    def show_lobby(self) -> None:
        self._window.open(self._lobby)
        self._lobby.point_at_agenda()
        self._follow("tables", "rooms", "seeks")

    def show_table(self) -> None:
        if page := self.match or self._seats:
            self._window.open(page)
            self._follow()
        else:
            self.show_lobby()

    def _follow(self, *public: requests.ListName) -> None:
        async def follow() -> None:
            # The client asks for the same lists again when it is back.
            with suppress(ConnectionLost):
                await self._client.follow("mine", *public)

        if self._arguments.server:
            self._actions.do(follow)

    def show_game(self, game: GameInfo) -> None:
        self._window.open(
            NewTablePage(self._window, game, self._games, self._client.lists, self, self._arguments.server)
        )

    def show_rules(self, game: str) -> None:
        async def fetch_and_show() -> None:
            rules = await self._games.rules(game)
            example = partial(draw_example, await self._games.preview(game), self._games.wording(game))
            self._window.open(ReadingPage(self._window, self._games.title_of(game), rules, example))

        self._actions.do(fetch_and_show)

    def show_leaderboards(self, game: str) -> None:
        async def fetch_and_show() -> None:
            await self._games.fetch_texts(game)
            boards, words = await self._client.leaderboards(game), self._games.wording(game)
            self._window.open(LeaderboardsPage(self._window, self._games.title_of(game), boards, words))

        self._actions.do(fetch_and_show)

    def show_past_matches(self) -> None:
        page = PastMatchesPage(self._window, self._client, self._games, self._actions)

        async def fetch_and_show() -> None:
            await page.load_more()
            self._window.open(page)

        self._actions.do(fetch_and_show)

    def show_packs(self) -> None:
        async def play(name: str) -> None:
            await self._client.play_pack(name)
            self.show_table()

        async def fetch_and_show() -> None:
            packs = await self._client.packs()
            self._window.open(
                PacksPage(
                    self._window, self._games, packs, lambda name: self._actions.do(partial(play, name))
                )
            )

        self._actions.do(fetch_and_show)

    def reminder(self) -> MenuItem | None:
        words, page, table = self._games.words, self._window.page, self._client.table
        here = table.id if table and page is not self._lobby else None
        if waiting := self._own.waiting(beyond=here):
            return MenuItem("F7", words("next_table", count=len(waiting)), partial(self.visit, waiting[0].id))
        if self._client.invitations and page is not self._lobby:
            return MenuItem("F7", words("invitations", count=len(self._client.invitations)), self.show_lobby)
        return None

    def menu(self) -> list[MenuItem]:
        words, window, table = self._games.words, self._window, self._client.table
        items = [
            MenuItem(
                "F1", words("help"), lambda: window.open(ReadingPage(window, words("help"), words("manual")))
            )
        ]
        if table and window.page is self._lobby:
            items.append(MenuItem("F2", words("table"), self.show_table))
        elif not self.at_peer:
            items.append(MenuItem("F2", words("lobby"), self.show_lobby))
        if table and self._seats:
            items.append(MenuItem("F3", words("rules"), partial(self.show_rules, table.game)))
            if self.match and window.page is self._seats:
                items.append(MenuItem("F4", words("table"), self.show_table))
            else:
                items.append(MenuItem("F4", words("seats"), partial(window.open, self._seats)))
        if self.match and window.page is self.match:
            items += self.match.assists()
        return items

    def chat(self) -> Prompt:
        return self._actions.chat(at_table=self._window.page in (self.match, self._seats))
