"""The games, the open tables, and the room with its people and its chat."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING

from spieltisch.protocol import requests
from spieltisch_clients.terminal.drawing.canvas import BOLD, QUIET, Box, Canvas, Hit, flow, stack
from spieltisch_clients.terminal.drawing.letters import shorten, width
from spieltisch_clients.terminal.drawing.strips import label, paragraph
from spieltisch_clients.terminal.drawing.viewport import Viewport
from spieltisch_clients.terminal.pages.new_table import NewTablePage, seats_of
from spieltisch_clients.terminal.pages.page import GAP, Page, buttons, entry
from spieltisch_clients.terminal.window import Prompt

if TYPE_CHECKING:
    from spieltisch_clients.terminal.visit import Visit

_LIST_COLUMNS = 26
_CATEGORIES = ("board", "cards", "dice", "tricks", "puzzle", "arcade")


class LobbyPage(Page):
    def __init__(self, visit: "Visit") -> None:
        super().__init__()
        self._visit = visit
        self._company = Viewport()
        self._back = 0
        """The rows by which the chat is scrolled back."""

    def heading(self) -> str:
        client = self._visit.client
        if not self._visit.plan.server:
            return "Spieltisch"
        return " · ".join(("Spieltisch", client.nick, *([client.room.name] if client.room else [])))

    def status(self) -> str:
        words, invitation = self._visit.words, self._visit.client.invitation
        if invitation:
            return words("invited", nick=invitation.host, game=self._visit.title_of(invitation.game))
        return words("choose")

    def scroll(self, rows: int) -> None:
        if self._visit.plan.server:
            self._back -= rows
        else:
            super().scroll(rows)

    def draw(self, columns: int, rows: int) -> Canvas:
        canvas, left = Canvas(columns, rows), _LIST_COLUMNS + 3
        room = columns - left
        canvas.paste(self.viewport.show(stack(self._games()), _LIST_COLUMNS, rows, self.cursor.id), 1, 0)
        canvas.fill(Box(left - 2, 0, 1, rows), QUIET, "│")
        company = stack(self._around(room - 1) if self._visit.plan.server else self._about(room - 1))
        top = min(company.height, rows // 2)
        canvas.paste(self._company.show(company, room, top, self.cursor.id), left, 0)
        canvas.fill(Box(left, top, room), QUIET, "─")
        canvas.paste(self._chat(room, rows - top - 1), left, top + 1)
        return canvas

    def key(self, key: str, hit: Hit | None) -> bool:
        if key == "esc":
            self._visit.show_table()
        return key == "esc"

    def _games(self) -> Iterator[Canvas]:
        visit, order = self._visit, {category: index for index, category in enumerate(_CATEGORIES)}
        games = sorted(visit.games.values(), key=lambda game: (order.get(game.category, 99), game.title))
        for category, group in groupby(games, key=lambda game: game.category):
            yield label(visit.words.first(f"category.{category}", otherwise=category), BOLD)
            for game in group:
                action = partial(lambda game: visit.window.open(NewTablePage(visit, game)), game)
                yield entry(
                    f"game {game.id}", f" {game.title}", _LIST_COLUMNS - 1, action, "games", game.blurb
                )

    def _about(self, room: int) -> Iterator[Canvas]:
        if game := self._visit.games.get((self.cursor.id or "").removeprefix("game ")):
            yield from (label(game.title, BOLD), paragraph(game.blurb, room))
            yield from (paragraph(seats_of(game, self._visit.words), room, QUIET), GAP)

    def _around(self, room: int) -> Iterator[Canvas]:
        visit, words, client = self._visit, self._visit.words, self._visit.client
        if client.invitation:
            accept = partial(visit.go, partial(client.say, "/ga"))
            yield buttons(room, (words("accept"), accept), (words("decline"), partial(visit.say, "/gq")))
        if here := client.room:
            people = [self._name(f"person {nick}", nick, partial(self._person, nick)) for nick in here.people]
            yield flow((label(words("people"), BOLD), *people), room)
        rooms = [
            self._name(
                f"room {other.name}", f"{other.name}({other.size})", partial(visit.say, f"/join {other.name}")
            )
            for other in visit.rooms
        ]
        yield flow((label(words("rooms"), BOLD), *rooms), room)
        yield label(words("tables" if visit.tables else "no_tables"), BOLD if visit.tables else QUIET)
        for table in visit.tables:
            seated = ", ".join(seat.nick for seat in table.seats)
            text = f" {visit.title_of(table.game)} · {words(f'phase.{table.phase}')} · {seated}"
            own = client.table and client.table.id == table.id
            action = visit.show_table if own else partial(visit.go, partial(visit.join, table.id))
            yield entry(f"table {table.id}", text, room, action, "company")
        yield buttons(
            room,
            (words("new_room"), partial(self._ask, "new_room", "/join ")),
            (words("password"), self._set_password),
            (words("commands"), partial(visit.say, "/help")),
        )

    def _name(self, name: str, text: str, action: "partial[None]") -> Canvas:
        text = shorten(text, 30)
        return entry(name, text, width(text), action, "company")

    def _person(self, nick: str) -> None:
        """Begin the command that is likeliest: an invitation for a host, else a private message."""
        table, window = self._visit.client.table, self._visit.window
        inviting = table and table.info.hosting and table.info.phase != "playing"
        window.ask(Prompt("", self._visit.say), f"/gi {nick}" if inviting else f"/msg {nick} ")

    def _ask(self, key: str, command: str) -> None:
        visit = self._visit
        visit.window.ask(Prompt(visit.words(key), lambda typed: visit.say(typed and command + typed)))

    def _set_password(self) -> None:
        visit = self._visit

        def ask_new(old: str | None) -> None:
            def send(new: str) -> None:
                if new:
                    visit.request(requests.SetPassword(new, old))

            visit.window.ask(Prompt(visit.words("password.new"), send, secret=True))

        if visit.client.me and visit.client.me.registered:
            visit.window.ask(Prompt(visit.words("password.old"), ask_new, secret=True))
        else:
            ask_new(None)

    def _chat(self, room: int, rows: int) -> Canvas:
        lines = self._visit.journal.lines(rows + max(self._back, 0), with_events=False)
        text = stack(paragraph(line, room, style, "  ") for line, style in lines)
        self._back = max(0, min(self._back, text.height - rows))
        canvas = Canvas(room, rows)
        canvas.paste(text, 0, min(0, rows - text.height) + self._back)
        return canvas
