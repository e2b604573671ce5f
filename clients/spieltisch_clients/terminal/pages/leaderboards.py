"""A game's leaderboards, one at a time."""

from collections.abc import Iterable, Sequence
from functools import partial

from spieltisch.protocol.lobby import Leaderboard, Standing
from spieltisch_clients.terminal.drawing.canvas import BOLD, PLAIN, QUIET, Canvas, Hit
from spieltisch_clients.terminal.drawing.faces import clock_face
from spieltisch_clients.terminal.drawing.letters import shorten, width
from spieltisch_clients.terminal.drawing.look import Wording
from spieltisch_clients.terminal.drawing.strips import paragraph
from spieltisch_clients.terminal.page import GAP, buttons
from spieltisch_clients.terminal.pages.settings import SettingsPage
from spieltisch_clients.terminal.window import Window

_COLUMNS = 56


class LeaderboardsPage(SettingsPage):
    def __init__(self, window: Window, title: str, boards: Sequence[Leaderboard], words: Wording) -> None:
        super().__init__(partial(window.open, window.page))
        self._title, self._boards, self._words = title, boards, words
        self._board = next(iter(boards), None)

    def heading(self) -> str:
        return f"{self._title} · {self._words('leaderboards')}"

    def status(self) -> str:
        return self._words("keys.leaderboards") if self._board else ""

    def key(self, key: str, hit: Hit | None) -> bool:
        if key in ("up", "down"):
            self.scroll(1 if key == "down" else -1)
        return key in ("up", "down") or super().key(key, hit)

    def parts(self, columns: int) -> Iterable[Canvas]:
        words, room = self._words, min(columns, _COLUMNS)
        if board := self._board:
            choose = partial(setattr, self, "_board")
            yield self.setting(
                columns, words("leaderboard"), self._boards, board, lambda one: words.say(one.title), choose
            )
            yield GAP
            yield from (self._line(board, standing, room) for standing in board.top)
            if board.own and all(standing.nick != board.own.nick for standing in board.top):
                yield from (GAP, self._line(board, board.own, room))
            if board.own and board.own.provisional:
                yield paragraph(words("provisional"), columns, QUIET)
        else:
            yield paragraph(words("leaderboards.empty"), columns)
        yield from (GAP, buttons(columns, (words("back"), self.back)))

    def _line(self, board: Leaderboard, standing: Standing, room: int) -> Canvas:
        own = board.own is not None and board.own.nick == standing.nick
        style, value = BOLD if own else PLAIN, standing.value
        figure = f"{clock_face(value)}.{value % 1000 // 100}" if board.unit == "ms" else str(value)
        figure += "?" * standing.provisional
        matches = self._words("matches", count=standing.matches) if standing.matches else ""
        line, end = Canvas(room, 1), room - 14
        line.write(0, 0, f"{'▶' if own else ' '}{standing.place or '–':>4}", style)
        line.write(7, 0, shorten(standing.nick, end - width(figure) - 8), style)
        line.write(end - width(figure), 0, figure, style)
        line.write(end + 2, 0, matches, QUIET)
        return line
