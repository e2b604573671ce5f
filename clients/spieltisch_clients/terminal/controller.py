"""One visit to a server: it follows the command line and the server's messages, and runs the actions."""

from contextlib import suppress

import msgspec
import trio

from spieltisch.api.errors import Refusal
from spieltisch.api.text import Text
from spieltisch.protocol import requests
from spieltisch.protocol.lobby import Line
from spieltisch_clients import Client, ConnectionLost
from spieltisch_clients.connection import Message
from spieltisch_clients.terminal.actions import Actions
from spieltisch_clients.terminal.arguments import Arguments
from spieltisch_clients.terminal.games import GameDirectory, usual_bot
from spieltisch_clients.terminal.held_keys import HeldKeys
from spieltisch_clients.terminal.message_log import MessageLog
from spieltisch_clients.terminal.navigator import Navigator
from spieltisch_clients.terminal.own_tables import FollowedTables
from spieltisch_clients.terminal.playback import Playback, PlaybackFrame
from spieltisch_clients.terminal.tokens import Tokens
from spieltisch_clients.terminal.window import Window


class Controller:
    def __init__(self, window: Window, client: Client, arguments: Arguments, tokens: Tokens) -> None:
        self.window, self.client, self.arguments = window, client, arguments
        self.arrived = False
        """What the command line asked for is done."""
        self._tokens = tokens
        self._kept = ""
        self._actions = Actions(window, client)
        self._games = GameDirectory(client, self._actions, arguments.language)
        self._log = MessageLog(self._games.wording)
        self._held_keys = HeldKeys()
        self._playback = Playback(self._show_frame)
        self._own = FollowedTables(client, self._playback)
        self._navigator = Navigator(
            window,
            client,
            arguments,
            self._own,
            self._games,
            self._actions,
            self._log,
            self._playback,
            self._held_keys,
        )
        self._invitations = set(client.invitations)

    async def run(self, *, follow_arguments: bool) -> None:
        client, window = self.client, self.window
        self._keep_token()
        await self._games.load()
        await client.follow("mine")
        if client.table:
            with suppress(Refusal):
                await self._games.fetch_texts(client.table.game)
        self._catch_up()
        client.listeners.append(self._receive)
        window.menu, window.reminder, window.chat = (
            self._navigator.menu,
            self._navigator.reminder,
            self._navigator.chat,
        )
        refusal: Exception | None = None
        try:
            if follow_arguments:
                await self._follow_arguments()
            self.arrived = True
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._playback.run)
                nursery.start_soon(self._held_keys.run)
                nursery.start_soon(self._run_actions)
                await self._watch_connection()
        except* Refusal as group:
            refusal = group.exceptions[0]
        finally:
            window.menu, window.chat, window.title, window.trouble = tuple, None, None, ""
            window.reminder = lambda: None
            window.release_keys()
            window.stop_typing()
        # Before 3.11.4, Python puts what is raised inside `except*` into a group again.
        if refusal:
            raise refusal

    async def _follow_arguments(self) -> None:
        """A refusal ends the command with its reason."""
        arguments = self.arguments
        if arguments.table:
            await self.client.ask(requests.Peek(arguments.table))
            await self._navigator.join(arguments.table)
        elif arguments.game and (game := self._games.named(arguments.game)) and game.room:
            await self._navigator.begin_in_room(arguments.game, arguments.options)
        elif arguments.game:
            await self._open_named_game(arguments.game)
        elif live := self._own.live():
            await self._navigator.look_at(live.id)

    async def _open_named_game(self, game: str) -> None:
        await self._navigator.open_table(game, self.arguments.options, self.arguments.bots)
        if self.arguments.bots is None and (table := self.client.table) and table.game in self._games.by_id:
            least, most = self._games.by_id[table.game].seats
            if most == 1 or not self.arguments.server:
                for _ in range(least - 1):
                    await table.add_bot(usual_bot(self._games.by_id[table.game]))
                await table.start()

    def _catch_up(self) -> None:
        """Take in what the client heard before anybody listened."""
        for line in self.client.lines if self.arguments.server or self._navigator.at_peer else ():
            self._log.add(line)
        self._own.take_news()
        self._navigator.follow_table()
        if (table := self.client.table) and table.scene:
            self._take_state(table.state | {"reset": True, "steps": (), "events": table.events})
        self._navigator.show_table()

    def _receive(self, message: Message) -> None:
        match message.get("type"):
            case "table":
                self._navigator.follow_table()
            case "state":
                self._take_state(message)
            case "line":
                self._log.add(msgspec.convert(message, Line))
            case "my_tables" | "my_table":
                if self._own.take_news():
                    self._ring()
            case "invitation":
                before, self._invitations = self._invitations, set(self.client.invitations)
                if self._invitations - before:
                    self._ring()
        self._keep_token()
        self.window.changed()

    def _ring(self) -> None:
        if self.arguments.bell:
            self.window.ring()

    def _take_state(self, state: Message) -> None:
        if self.client.table and self.client.table.scene:
            self._playback.receive(state, self.client.table.scene)

    def _show_frame(self, frame: PlaybackFrame) -> None:
        if not (match := self._navigator.match):
            return
        if frame.state.get("reset"):
            self._log.forget_events()
        nicks = tuple(player.nick for player in match.table.info.players)
        for event in frame.state.get("events", ()):
            text = event if isinstance(event, Text) else Text(*event)
            self._log.add(Line("game", text, game=match.table.game, players=nicks), event=True)
        was_on_turn = match.on_turn
        ends = "outcome" in frame.state and "outcome" not in match.frame.state
        match.show(frame)
        if ends and not frame.state.get("reset"):
            # The server counts it as seen.
            self._navigator.show_table()
        if self.arguments.bell and len(nicks) > 1:
            self.window.title = (
                f"{self._games.words('your_turn')} – {match.heading()}" if match.on_turn else None
            )
            if match.on_turn and not was_on_turn:
                self.window.ring()
        self.window.changed()

    def _keep_token(self) -> None:
        if self.client.token and self._kept != (now := f"{self.client.nick} {self.client.token}"):
            self._kept = now
            self._tokens.keep(self.client.nick, self.client.token)

    async def _run_actions(self) -> None:
        async for action in self._actions.queued:
            try:
                await action()
            except Refusal as refusal:
                await self._explain(refusal)
            except ConnectionLost:
                self.window.complain(self._games.words("unsent"))
            self._keep_token()
            self.window.changed()

    async def _explain(self, refusal: Refusal) -> None:
        table = self.client.table
        game = refusal.game or (table.game if table else None)
        if not self._games.has_texts(game):
            with suppress(Refusal, ConnectionLost):
                await self._games.fetch_texts(game)
        nicks = [player.nick for player in table.info.players] if table else []
        self.window.complain(self._games.wording(game, nicks).say(refusal.reason))

    async def _watch_connection(self) -> None:
        """It raises what the client raises once it gives up, as for a token that was revoked."""
        while True:
            await self.client.wait_for(lambda: not self.client.connected)
            self.window.trouble = self._games.words("offline")
            self.window.changed()
            await self.client.wait_for(lambda: self.client.connected)
            self.window.trouble = ""
            self.window.changed()
