"""Puts the window on the terminal with urwid, and hands it the keys and clicks."""

from functools import cache
from typing import Any

import trio
import urwid

from spieltisch_clients.terminal.drawing.canvas import Style
from spieltisch_clients.terminal.drawing.letters import harmless
from spieltisch_clients.terminal.window import Window

TICK_SECONDS = 0.5
_RIGHT, _WHEEL_UP, _WHEEL_DOWN = 3, 4, 5


@cache
def _attributes(style: Style, coloured: bool) -> urwid.AttrSpec:
    colour, ground = (f"h{number}" if coloured and number is not None else "default" for number in style[:2])
    return urwid.AttrSpec(",".join((colour, *dict.fromkeys(style.effects.split()))), ground, 256)


class _Pane(urwid.Widget):
    _sizing = frozenset([urwid.BOX])
    _selectable = True

    def __init__(self, window: Window, screen: urwid.display.raw.Screen) -> None:
        super().__init__()
        self._window, self._screen = window, screen
        self._title: str | None = None
        window.redraw, window.ring = self._invalidate, screen.bell

    def render(self, size: Any, focus: bool = False) -> urwid.Canvas:
        canvas = self._window.draw(*size)
        if self._window.title != self._title:
            self._title = self._window.title
            self._screen.set_title(self._title and harmless(self._title))
        coloured = self._screen.colors >= 256
        rows = [[(run.encode(), _attributes(style, coloured)) for run, style in row] for row in canvas.runs()]
        return urwid.TextCanvas(
            [b"".join(run for run, _ in row) for row in rows],
            [[(attributes, len(run)) for run, attributes in row if run] for row in rows],
            cursor=self._window.caret,
            maxcol=size[0],
            check_width=False,
        )

    def keypress(self, size: Any, key: str) -> str | None:
        if key == "ctrl l":
            return key
        self._window.key(key)
        return None

    def mouse_event(self, size: Any, event: str, button: int, col: int, row: int, focus: bool) -> bool:
        if event.endswith("release"):
            self._window.release(col, row)
        elif event.endswith("press") and button in (_WHEEL_UP, _WHEEL_DOWN):
            self._window.scroll(-3 if button == _WHEEL_UP else 3)
        elif event.endswith("press"):
            self._window.click(col, row, hold=button == _RIGHT or event != "mouse press")
        return True


async def show(window: Window) -> None:
    urwid.set_encoding("utf-8")
    screen, events = urwid.display.raw.Screen(), urwid.TrioEventLoop()
    loop = urwid.MainLoop(_Pane(window, screen), screen=screen, event_loop=events)
    with loop.start():
        # As a signal, Ctrl-C would also reach the local server's worker processes.
        screen.tty_signal_keys(intr="undefined", keep=True)
        async with trio.open_nursery() as nursery:
            nursery.start_soon(events.run_async)
            while True:
                await trio.sleep(TICK_SECONDS)
                if window.page.ticks:
                    window.changed()
