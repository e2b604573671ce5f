"""Who sits at the table, and what its host and its players can do beside moving."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from spieltisch.protocol import requests
from spieltisch_clients import Table
from spieltisch_clients.terminal.drawing.canvas import BOLD, QUIET, Box, Canvas, Hit, beside, flow, stack
from spieltisch_clients.terminal.drawing.strips import button, label, paragraph
from spieltisch_clients.terminal.drawing.table import draw_log
from spieltisch_clients.terminal.pages.new_table import bot_name, option_title, option_value
from spieltisch_clients.terminal.pages.page import GAP, buttons
from spieltisch_clients.terminal.pages.settings import SettingsPage
from spieltisch_clients.terminal.window import Prompt

if TYPE_CHECKING:
    from spieltisch_clients.terminal.visit import Visit

_CLOCKS = (0, 15, 30, 60, 120, 300)

Offered = tuple[str, Callable[[], object]]


class SeatsPage(SettingsPage):
    def __init__(self, visit: "Visit") -> None:
        super().__init__()
        self._visit = visit

    def heading(self) -> str:
        table = self._visit.client.table
        return self._visit.title_of(table.game) if table else ""

    def status(self) -> str:
        table, words = self._visit.client.table, self._visit.words
        if table and table.info.peer:
            return words.say(table.info.peer.notice)
        if not table or table.info.phase == "playing" or table.game not in self._visit.games:
            return ""
        if (missing := self._visit.games[table.game].seats[0] - len(table.info.seats)) > 0:
            return words("need", count=missing)
        return words("ready") if table.info.hosting else words("wait_host", nick=table.info.host)

    def key(self, key: str, hit: Hit | None) -> bool:
        if key == "esc":
            self._visit.show_table()
        return key == "esc" or super().key(key, hit)

    def draw(self, columns: int, rows: int) -> Canvas:
        side = min(columns // 3, 44)
        room = columns - side - 2
        canvas = Canvas(columns, rows)
        canvas.paste(super().draw(room, rows), 0, 0)
        canvas.fill(Box(room, 0, 1, rows), QUIET, "│")
        canvas.paste(draw_log(self._visit.journal.lines(rows, with_events=False), side, rows), room + 2, 0)
        return canvas

    def parts(self, columns: int) -> Iterator[Canvas]:
        if not (table := self._visit.client.table):
            return
        visit, info, words = self._visit, table.info, self._visit.wording(table.game)
        yield from (buttons(columns, *self._offered(table)), GAP, stack(self._seats(table)))
        for number, line in enumerate(info.peer.lines if info.peer else ()):
            yield from (GAP, paragraph(words.say(line), columns, QUIET if number else BOLD))
        for key, nicks in (("asked", info.invited), ("spectators", info.spectators)):
            if nicks:
                yield paragraph(words(key, nicks=", ".join(nicks)), columns, QUIET)
        game = visit.games.get(table.game)
        if info.hosting and info.phase != "playing" and game:
            if len(info.seats) < game.seats[1] and game.bots:
                bots = (
                    button(f"bot {b}", bot_name(words, b), partial(visit.do, partial(table.add_bot, b)))
                    for b in game.bots
                )
                yield from (GAP, flow((label(words("add_bot")), *bots), columns))
            yield from (GAP, *self._settings(table, columns))
        if visit.plan.server:
            yield from (
                GAP,
                label(words("link"), BOLD),
                paragraph(f"{visit.plan.server}/t/{table.id}", columns),
            )
        chosen = (f"{option_title(n, words)}: {option_value(n, v, words)}" for n, v in info.options.items())
        yield from (GAP, paragraph(" · ".join(chosen), columns, QUIET))

    def _offered(self, table: Table) -> Iterator[Offered]:
        visit, info, words = self._visit, table.info, self._visit.words
        if info.phase == "playing":
            yield words("back"), visit.show_table
            if table.seat is not None:
                yield words("resign.yes"), partial(visit.confirm, "resign", partial(visit.say, "/resign"))
                if len(info.players) > 1:
                    yield words("offer_draw"), partial(visit.say, "/draw")
        elif info.hosting:
            yield words("start"), partial(visit.do, table.start)
            if visit.plan.server:
                invite = Prompt(words("sign_in.nick"), lambda nick: visit.say(nick and f"/gi {nick}"))
                yield words("invite"), partial(visit.window.ask, invite)
        if info.phase != "playing" and info.seat is None and not info.peer:
            yield words("sit"), partial(visit.request, requests.Sit(table.id))
        yield words("leave"), visit.leave

    def _seats(self, table: Table) -> Iterator[Canvas]:
        visit, info, words = self._visit, table.info, self._visit.words
        for number, seat in enumerate(info.seats):
            remarks = [
                words("you") if number == info.seat else "",
                words("host") if seat.nick == info.host else "",
                words("gone") if seat.gone else "" if seat.online or seat.bot else words("away"),
                words("won", count=seat.wins) if seat.wins else "",
            ]
            parts = [
                label(f"{number + 1}. {seat.nick}", BOLD),
                label(", ".join(filter(None, remarks)), QUIET),
            ]
            if info.hosting and number != info.seat and info.phase != "playing":
                dismiss = (
                    requests.RemoveBot(table.id, number) if seat.bot else requests.Say(f"/gk {seat.nick}")
                )
                parts.append(button(f"remove {number}", words("remove"), partial(visit.request, dismiss)))
            yield beside(parts)

    def _settings(self, table: Table, columns: int) -> Iterator[Canvas]:
        visit, info, words = self._visit, table.info, self._visit.words
        yield self.setting(
            columns,
            words("clock"),
            _CLOCKS,
            info.seconds,
            lambda seconds: words("seconds", count=seconds) if seconds else words("no_clock"),
            lambda seconds: visit.request(requests.Configure(table.id, seconds=seconds)),
        )
        if visit.plan.server:
            yield self.setting(
                columns,
                words("on_leave"),
                ("forfeit", "bot", "hold"),
                info.on_leave or "forfeit",
                lambda rule: words(f"on_leave.{rule}"),
                lambda rule: visit.request(requests.Configure(table.id, on_leave=rule)),
            )
