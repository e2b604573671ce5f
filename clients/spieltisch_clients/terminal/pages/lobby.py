"""The games, one's own and the open tables, and the room with its people and its chat."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby

from spieltisch.protocol import requests
from spieltisch.protocol.lists import SeekInfo
from spieltisch.protocol.replies import GameInfo
from spieltisch_clients import Client
from spieltisch_clients.search import matches_search
from spieltisch_clients.terminal.actions import Actions
from spieltisch_clients.terminal.drawing.canvas import BOLD, QUIET, Box, Canvas, Hit, flow, stack
from spieltisch_clients.terminal.drawing.letters import shorten, width
from spieltisch_clients.terminal.drawing.strips import label, paragraph
from spieltisch_clients.terminal.drawing.viewport import Viewport
from spieltisch_clients.terminal.games import GameDirectory
from spieltisch_clients.terminal.message_log import MessageLog
from spieltisch_clients.terminal.own_tables import FollowedTables
from spieltisch_clients.terminal.page import GAP, Page, buttons, entry
from spieltisch_clients.terminal.pages.agenda import Agenda
from spieltisch_clients.terminal.pages.navigation import Navigation
from spieltisch_clients.terminal.pages.new_table import seats_of
from spieltisch_clients.terminal.window import Prompt, Window

_LIST_COLUMNS = 26
_CATEGORIES = ("board", "cards", "dice", "tricks", "puzzle", "arcade")


class LobbyPage(Page):
    def __init__(
        self,
        window: Window,
        client: Client,
        own: FollowedTables,
        games: GameDirectory,
        actions: Actions,
        log: MessageLog,
        navigation: Navigation,
        server: str | None,
    ) -> None:
        super().__init__()
        self._window, self._client, self._games, self._actions = window, client, games, actions
        self._log, self._navigation, self._server = log, navigation, server
        self._own, self._agenda = own, Agenda(client, own, games, actions, navigation)
        self._sought = ""
        self._company = Viewport()
        self._back = 0
        """The rows by which the chat is scrolled back."""

    @property
    def ticks(self) -> bool:
        return self._agenda.ticks

    def point_at_agenda(self) -> None:
        self.cursor.id = self._agenda.first_stop() or self.cursor.id

    def heading(self) -> str:
        client = self._client
        if not self._server:
            return "Spieltisch"
        room = [client.room.name] if client.room else []
        return " · ".join((client.site or "Spieltisch", client.nick, *room))

    def status(self) -> str:
        words, invitation = self._games.words, self._client.invitation
        if waiting := self._own.waiting():
            return words("waiting_tables", count=len(waiting))
        if invitation:
            return words("invited", nick=invitation.host, game=self._games.title_of(invitation.game))
        return words("choose")

    def scroll(self, rows: int) -> None:
        if self._server:
            self._back -= rows
        else:
            super().scroll(rows)

    def draw(self, columns: int, rows: int) -> Canvas:
        canvas, left = Canvas(columns, rows), _LIST_COLUMNS + 3
        room = columns - left
        canvas.paste(self.viewport.show(stack(self._game_list()), _LIST_COLUMNS, rows, self.cursor.id), 1, 0)
        canvas.fill(Box(left - 2, 0, 1, rows), QUIET, "│")
        rest = stack(self._around(room - 1) if self._server else self._about(room - 1))
        agenda = stack(self._agenda.parts(room - 1))
        company = stack((agenda, GAP, rest) if agenda.height else (rest,))
        top = min(company.height, 3 * rows // 4)
        canvas.paste(self._company.show(company, room, top, self.cursor.id), left, 0)
        canvas.fill(Box(left, top, room), QUIET, "─")
        canvas.paste(self._chat(room, rows - top - 1), left, top + 1)
        return canvas

    def key(self, key: str, hit: Hit | None) -> bool:
        if key == "ctrl f":
            self._search()
        elif key == "esc" and self._sought:
            self._find("")
        elif key == "esc":
            self._navigation.show_table()
        elif key == "delete" and hit:
            self._agenda.leave(hit.id)
        return key in ("ctrl f", "esc", "delete")

    def _search(self) -> None:
        self._window.ask(Prompt(self._games.words("search"), self._find))

    def _find(self, typed: str) -> None:
        self._sought = typed
        self.cursor.id = next((f"game {game.id}" for game in self._found()), "search")

    def _found(self) -> list[GameInfo]:
        order = {category: index for index, category in enumerate(_CATEGORIES)}
        games = (game for game in self._games.by_id.values() if matches_search(game, self._sought))
        return sorted(games, key=lambda game: (order.get(game.category, 99), game.title))

    def _game_list(self) -> Iterator[Canvas]:
        words, games = self._games.words, self._found()
        text = words("search.for", typed=self._sought) if self._sought else f"{words('search')} …"
        yield entry("search", text, _LIST_COLUMNS - 1, self._search, "games", words("search.hint"))
        if not games:
            yield paragraph(words("search.nothing"), _LIST_COLUMNS - 1, QUIET)
        for category, group in groupby(games, key=lambda game: game.category):
            yield label(self._games.words.first(f"category.{category}", otherwise=category), BOLD)
            for game in group:
                action = partial(self._navigation.show_game, game)
                yield entry(
                    f"game {game.id}", f" {game.title}", _LIST_COLUMNS - 1, action, "games", game.blurb
                )

    def _about(self, room: int) -> Iterator[Canvas]:
        if game := self._games.by_id.get((self.cursor.id or "").removeprefix("game ")):
            yield from (label(game.title, BOLD), paragraph(game.blurb, room))
            yield from (paragraph(seats_of(game, self._games.words), room, QUIET), GAP)
        yield buttons(
            room,
            (self._games.words("past_matches"), self._navigation.show_past_matches),
            (self._games.words("packs"), self._navigation.show_packs),
        )

    def _around(self, room: int) -> Iterator[Canvas]:
        words, client = self._games.words, self._client
        if here := client.room:
            people = [self._name(f"person {nick}", nick, partial(self._person, nick)) for nick in here.people]
            yield flow((label(words("people"), BOLD), *people), room)
        rooms = [
            self._name(
                f"room {other.name}",
                f"{other.name}({other.size})",
                partial(self._actions.say, f"/join {other.name}"),
            )
            for other in client.lists.rooms
        ]
        yield flow((label(words("rooms"), BOLD), *rooms), room)
        own = {table.id for table in self._own.by_urgency()}
        tables = [table for table in client.lists.tables if table.id not in own]
        yield label(words("tables" if tables else "no_tables"), BOLD if tables else QUIET)
        for table in tables:
            seated = ", ".join(seat.nick for seat in table.seats)
            text = f" {self._games.title_of(table.game)} · {words(f'phase.{table.phase}')} · {seated}"
            join = partial(self._actions.do, partial(self._navigation.join, table.id))
            yield entry(f"table {table.id}", text, room, join, "company")
        for seek in client.lists.seeks:
            game = self._games.named(seek.game)
            if game and SeekInfo(seek.game, seek.pace) not in client.seeking:
                text = f" {game.title} · {words(f'pace.{seek.pace}')}"
                ending = words("seekers", count=seek.people)
                answer = partial(self._navigation.seek, seek.game, seek.pace)
                yield entry(f"seek {seek.game} {seek.pace}", text, room, answer, "company", ending=ending)
        yield buttons(
            room,
            (words("past_matches"), self._navigation.show_past_matches),
            (words("new_room"), partial(self._ask, "new_room", "/join ")),
            (words("password"), self._set_password),
            (words("commands"), partial(self._actions.say, "/help")),
            (words("packs"), self._navigation.show_packs),
        )

    def _name(self, name: str, text: str, action: "partial[None]") -> Canvas:
        text = shorten(text, 30)
        return entry(name, text, width(text), action, "company")

    def _person(self, nick: str) -> None:
        """Begin the command that is likeliest: an invitation for a host, else a private message."""
        table = self._client.table
        inviting = table and table.info.hosting and table.info.phase != "playing"
        self._window.ask(self._actions.chat(at_table=False), f"/gi {nick}" if inviting else f"/msg {nick} ")

    def _ask(self, key: str, command: str) -> None:
        self._window.ask(
            Prompt(self._games.words(key), lambda typed: self._actions.say(typed and command + typed))
        )

    def _set_password(self) -> None:

        def ask_new(old: str | None) -> None:
            def send(new: str) -> None:
                if new:
                    self._actions.request(requests.SetPassword(new, old))

            self._window.ask(Prompt(self._games.words("password.new"), send, secret=True))

        if self._client.me and self._client.me.registered:
            self._window.ask(Prompt(self._games.words("password.old"), ask_new, secret=True))
        else:
            ask_new(None)

    def _chat(self, room: int, rows: int) -> Canvas:
        lines = self._log.lines(rows + max(self._back, 0), with_events=False)
        text = stack(paragraph(line, room, style, "  ") for line, style in lines)
        self._back = max(0, min(self._back, text.height - rows))
        canvas = Canvas(room, rows)
        canvas.paste(text, 0, min(0, rows - text.height) + self._back)
        return canvas
