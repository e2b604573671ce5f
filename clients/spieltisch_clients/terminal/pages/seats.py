"""Who sits at the table, and what its host and its players can do beside moving."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from spieltisch.api.roles import SeatRole
from spieltisch.protocol import requests
from spieltisch.table.lineup import free_roles
from spieltisch_clients import Table
from spieltisch_clients.terminal.actions import Actions
from spieltisch_clients.terminal.drawing.canvas import BOLD, QUIET, Box, Canvas, beside, flow, stack
from spieltisch_clients.terminal.drawing.faces import clock_face
from spieltisch_clients.terminal.drawing.look import Wording
from spieltisch_clients.terminal.drawing.strips import button, label, paragraph
from spieltisch_clients.terminal.drawing.table import draw_log
from spieltisch_clients.terminal.games import GameDirectory
from spieltisch_clients.terminal.message_log import MessageLog
from spieltisch_clients.terminal.page import GAP, buttons
from spieltisch_clients.terminal.pages.navigation import Navigation
from spieltisch_clients.terminal.pages.new_table import bot_name, option_title, option_value, switch_value
from spieltisch_clients.terminal.pages.settings import SettingsPage
from spieltisch_clients.terminal.window import Prompt, Window

_HOUR, _DAY = 3600, 86_400
_CLOCKS = (0, 15, 30, 60, 120, 300, 900, _HOUR, 8 * _HOUR, *(days * _DAY for days in (1, 2, 3, 7, 14)))
_BANKS = (0, 60, 180, 300, 600, 900, 1800, 3600)
_INCREMENTS = (0, 1, 2, 3, 5, 10, 30)

Offered = tuple[str, Callable[[], object]]


class SeatsPage(SettingsPage):
    def __init__(
        self,
        window: Window,
        table: Table,
        games: GameDirectory,
        actions: Actions,
        log: MessageLog,
        navigation: Navigation,
        server: str | None,
    ) -> None:
        super().__init__(navigation.show_table)
        self._window, self._table, self._games, self._actions = window, table, games, actions
        self._log, self._navigation, self._server = log, navigation, server

    def heading(self) -> str:
        return self._games.title_of(self._table.game)

    def status(self) -> str:
        table, words = self._table, self._games.words
        if table.info.peer:
            return words.say(table.info.peer.notice)
        if table.info.phase == "playing" or table.game not in self._games.by_id:
            return ""
        if (missing := self._games.by_id[table.game].seats[0] - len(table.info.seats)) > 0:
            return words("need", count=missing)
        return words("ready") if table.info.hosting else words("wait_host", nick=table.info.host)

    def draw(self, columns: int, rows: int) -> Canvas:
        side = min(columns // 3, 44)
        room = columns - side - 2
        canvas = Canvas(columns, rows)
        canvas.paste(super().draw(room, rows), 0, 0)
        canvas.fill(Box(room, 0, 1, rows), QUIET, "│")
        canvas.paste(
            draw_log(self._log.lines(rows, with_events=False, table=self._table.id), side, rows), room + 2, 0
        )
        return canvas

    def parts(self, columns: int) -> Iterator[Canvas]:
        table = self._table
        info, words = table.info, self._games.wording(table.game)
        yield from (buttons(columns, *self._offered(table)), GAP, stack(self._seats(table)))
        if info.roles and info.seat is not None:
            yield from (GAP, self._role(table, info.seat, columns))
        if info.team_chat:
            yield from (GAP, paragraph(words("team_chat"), columns, QUIET))
        for number, line in enumerate(info.peer.lines if info.peer else ()):
            yield from (GAP, paragraph(words.say(line), columns, QUIET if number else BOLD))
        if info.unsuited:
            yield from (GAP, paragraph(words.say(["notice.unsuited", {}]), columns, BOLD))
        if info.unranked:
            yield from (GAP, paragraph(words.say(info.unranked), columns, QUIET))
        for key, nicks in (("asked", info.invited), ("spectators", info.spectators)):
            if nicks:
                yield paragraph(words(key, nicks=", ".join(nicks)), columns, QUIET)
        game = self._games.by_id.get(table.game)
        if info.hosting and info.phase != "playing" and game:
            if len(info.seats) < game.seats[1] and game.bots:
                bots = (
                    button(
                        f"bot {b}", bot_name(words, b), partial(self._actions.do, partial(table.add_bot, b))
                    )
                    for b in game.bots
                )
                yield from (GAP, flow((label(words("add_bot")), *bots), columns))
            if not info.peer:
                yield from (GAP, *self._settings(table, columns))
        elif info.bank:
            bank = words("bank.chosen", bank=clock_face(info.bank * 1000), increment=info.increment)
            yield from (GAP, paragraph(bank, columns, QUIET))
        elif info.seconds:
            yield from (GAP, paragraph(f"{words('clock')}: {_span(info.seconds, words)}", columns, QUIET))
        if link := info.peer.link if info.peer else self._server and f"{self._server}/t/{table.id}":
            yield from (GAP, label(words("link"), BOLD), paragraph(link, columns))
        game = self._games.by_id.get(table.game)
        chosen = (
            f"{option_title(option.name, words)}: {option_value(option, info.options[option.name], words)}"
            for option in (game.options if game else ())
            if option.name in info.options
        )
        yield from (GAP, paragraph(" · ".join(chosen), columns, QUIET))

    def _offered(self, table: Table) -> Iterator[Offered]:
        info, words = table.info, self._games.words
        if info.phase == "playing":
            yield words("back"), self._navigation.show_table
            if table.seat is not None:
                yield words("resign.yes"), partial(self._actions.resign, table.id)
                if len(info.players) > 1:
                    yield words("offer_draw"), partial(self._actions.say, "/draw")
        elif info.hosting and not (info.peer and info.start_when_full):
            yield words("start"), partial(self._actions.do, table.start)
            if self._server:
                invite = Prompt(words("sign_in.nick"), lambda nick: self._actions.say(nick and f"/gi {nick}"))
                yield words("invite"), partial(self._window.ask, invite)
        if info.phase != "playing" and info.seat is None and not info.peer:
            yield words("sit"), partial(self._actions.request, requests.Sit(table.id))
        yield words("leave"), partial(self._actions.leave, info)

    def _seats(self, table: Table) -> Iterator[Canvas]:
        info, words = table.info, self._games.words
        for number, seat in enumerate(info.seats):
            remarks = [
                self._games.wording(table.game).say(seat.role.title) if seat.role else "",
                words("you") if number == info.seat else "",
                words("host") if seat.nick == info.host else "",
                words("gone") if seat.gone else "" if seat.online or seat.bot else words("away"),
                words("won", count=seat.wins) if seat.wins else "",
            ]
            parts = [
                label(f"{number + 1}. {seat.nick}", BOLD),
                label(", ".join(filter(None, remarks)), QUIET),
            ]
            removable = number != info.seat and (seat.bot or not info.peer)
            if info.hosting and removable and info.phase != "playing":
                dismiss = (
                    requests.RemoveBot(table.id, number) if seat.bot else requests.Say(f"/gk {seat.nick}")
                )
                parts.append(
                    button(f"remove {number}", words("remove"), partial(self._actions.request, dismiss))
                )
            yield beside(parts)

    def _role(self, table: Table, place: int, columns: int) -> Canvas:
        info, words = table.info, self._games.wording(table.game)
        choices, anything = [seat.role for seat in info.seats], SeatRole()
        return self.setting(
            columns,
            words("role"),
            list(dict.fromkeys((anything, *free_roles(info.roles, choices, place)))),
            choices[place] or anything,
            lambda role: words.say(["any_role", {}] if role == anything else role.title),
            lambda role: self._actions.request(requests.ChooseRole(table.id, role.name, role.team)),
        )

    def _settings(self, table: Table, columns: int) -> Iterator[Canvas]:
        info, words = table.info, self._games.words

        def configure(**wishes: Any) -> None:
            self._actions.request(requests.Configure(table.id, **wishes))

        setting = partial(self.setting, columns)
        paces = {seconds: pace for pace, seconds in self._games.by_id[table.game].paces.items() if seconds}
        yield setting(
            words("pace"),
            [0, *paces],
            info.seconds,
            lambda seconds: words(f"pace.{paces.get(seconds, 'own' if seconds or info.bank else 'none')}"),
            lambda seconds: configure(seconds=seconds),
        )
        yield setting(
            words("clock"),
            sorted({*_CLOCKS, *paces, info.seconds}),
            info.seconds,
            lambda seconds: _span(seconds, words) if seconds else words("no_clock"),
            lambda seconds: configure(seconds=seconds),
        )
        yield setting(
            words("bank"),
            _BANKS,
            info.bank,
            lambda bank: clock_face(bank * 1000) if bank else words("no_clock"),
            lambda bank: configure(bank=bank, increment=info.increment),
            words("bank.help"),
        )
        if info.bank:
            yield setting(
                words("increment"),
                _INCREMENTS,
                info.increment,
                lambda seconds: words("seconds", count=seconds),
                lambda seconds: configure(bank=info.bank, increment=seconds),
            )
        if self._server:
            yield setting(
                words("on_leave"),
                ("forfeit", "bot", "hold"),
                info.on_leave or "forfeit",
                lambda rule: words(f"on_leave.{rule}"),
                lambda rule: configure(on_leave=rule),
            )
        if self._server and not info.matches:
            yes_or_no = partial(switch_value, words=words)
            yield setting(words("lots"), (False, True), info.lots, yes_or_no, lambda on: configure(lots=on))
            yield setting(
                words("start_when_full"),
                (False, True),
                info.start_when_full,
                yes_or_no,
                lambda on: configure(start_when_full=on),
            )


def _span(seconds: int, words: Wording) -> str:
    units = (("days", _DAY), ("hours", _HOUR), ("minutes", 60), ("seconds", 1))
    key, size = next((key, size) for key, size in units if seconds % size == 0)
    return words(key, count=seconds // size)
