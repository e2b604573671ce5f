"""The whole screen: a menu, a page, a status line and an input line. It takes keys and clicks."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import urwid

from spieltisch_clients.terminal.cursor import ARROWS, MENU
from spieltisch_clients.terminal.drawing import colours
from spieltisch_clients.terminal.drawing.canvas import BOLD, QUIET, Box, Canvas, Hit, Style
from spieltisch_clients.terminal.drawing.letters import shorten, width, wrap
from spieltisch_clients.terminal.drawing.look import Wording
from spieltisch_clients.terminal.drawing.viewport import draw_cursor
from spieltisch_clients.terminal.page import Page

CHROME_ROWS = 3
DOUBLE_SECONDS = 0.35
_BAR = Style(colours.WHITE, colours.BAR)
_REMINDER = Style(colours.BLACK, colours.LIT, "bold")
_ALARM = Style(colours.WHITE, colours.ALARM, "bold")


class MenuItem(NamedTuple):
    key: str
    text: str
    action: Callable[[], object]


@dataclass(frozen=True)
class Prompt:
    """What the input line is asking for."""

    question: str
    answer: Callable[[str], object]
    secret: bool = False


def _nothing() -> None:
    pass


class Window:
    def __init__(self, words: Wording) -> None:
        self.words = words
        self.page = Page(words("connecting"))
        self.menu: Callable[[], Sequence[MenuItem]] = tuple
        self.reminder: Callable[[], MenuItem | None] = _nothing
        """What waits for the person elsewhere. It stands at the end of the last line."""
        self.chat: Callable[[], Prompt] | None = None
        self.title: str | None = None
        self.caret: tuple[int, int] | None = None
        self.prompt: Prompt | None = None
        self.trouble = ""
        """Shown for as long as it lasts, such as a lost connection."""
        self.redraw: Callable[[], object] = _nothing
        self.ring: Callable[[], object] = _nothing
        self.quit: Callable[[], object] = _nothing
        self._complaint = ""
        self._edit = urwid.Edit()
        self._size = 80, 24
        self._canvas: Canvas | None = None
        self._stops: list[Hit] = []
        self._pressed: Hit | None = None
        self._last_use = "", 0.0
        self._held: list[str] | None = None
        self._given_back: list[tuple[Prompt, str]] = []

    def open(self, page: Page) -> None:
        self.page = page
        self.changed()

    def changed(self) -> None:
        self._canvas, self._stops = None, []
        self.redraw()

    def complain(self, text: str) -> None:
        """It stays until the next key or click."""
        self._complaint = text
        self.changed()

    def ask(self, prompt: Prompt | None, typed: str = "") -> None:
        self.prompt = prompt
        self._edit.set_edit_text(typed)
        self._edit.set_edit_pos(len(typed))
        self.changed()

    def give_back(self, prompt: Prompt, typed: str) -> None:
        """Put a line into the input line again, as soon as that is free."""
        self._given_back.append((prompt, typed))
        self._resume_typing()

    def stop_typing(self) -> None:
        self._given_back.clear()
        self.ask(None)

    def _resume_typing(self) -> None:
        if self._given_back and not self.prompt:
            self.ask(*self._given_back.pop(0))

    def draw(self, columns: int, rows: int) -> Canvas:
        if self._canvas is None or self._size != (columns, rows):
            self._size, self._stops = (columns, rows), []
            self._canvas = self._draw()
            # The cursor may have lost its stop, and the page may have to scroll to the new one.
            if self.page.settle(self._canvas.hits):
                self._canvas = self._draw()
            self._draw_input(self._canvas)
        return self._canvas

    def hold_keys(self) -> None:
        """Keep further keys back, since what they mean depends on an answer that is on its way."""
        self._held = self._held or []

    def release_keys(self) -> None:
        held, self._held = self._held or [], None
        for key in held:
            self.key(key)

    def key(self, key: str) -> None:
        if self._held is not None and not self.trouble and key not in ("f10", "ctrl c"):
            self._held.append(key)
            return
        # A held arrow key repeats faster than a large board is drawn, and the stops stay where they are.
        hits = self._stops if key in ARROWS and self._stops else self.draw(*self._size).hits
        self._complaint = ""
        items = (*self._items(), self.reminder())
        if item := next((item for item in items if item and item.key.lower() == key), None):
            item.action()
        elif key == "ctrl c":
            self.quit()
        elif key in ("page up", "page down"):
            self.scroll((self._size[1] // 2) * (1 if key == "page down" else -1))
        elif self.prompt:
            self._type(self.prompt, key)
        elif not self.page.key(key, next((hit for hit in hits if hit.id == self.page.cursor.id), None)):
            self._steer(key, hits)
            if key in ARROWS:
                self.changed()
                self._stops = hits
                return
        self.changed()

    def click(self, x: int, y: int, *, hold: bool = False) -> None:
        hit = self._pressed = self.draw(*self._size).hit_at(x, y)
        self._complaint = ""
        if hit:
            self.prompt = self.prompt if self.prompt and self._edit.edit_text else None
            if hit.group != MENU:
                self.page.cursor.go(hit)
            self._use(hit, "hold" if hold else "press")
        elif y == self._size[1] - 1 and self.chat and not self.prompt:
            self.ask(self.chat())
        self.changed()

    def release(self, x: int, y: int) -> None:
        """The end of a click, or of a drag from one node to another."""
        start, self._pressed = self._pressed, None
        end = self.draw(*self._size).hit_at(x, y)
        if start and start.node and end and end.node and not start.shown.holds(x, y):
            self.page.drop(start.node, end.node)
            self.changed()

    def scroll(self, rows: int) -> None:
        self.page.scroll(rows)
        self.changed()

    def _items(self) -> list[MenuItem]:
        return [*self.menu(), MenuItem("F10", self.words("quit"), lambda: self.quit())]

    def _steer(self, key: str, hits: list[Hit]) -> None:
        cursor = self.page.cursor
        gesture = {"enter": "press", " ": "press", "+": "double", "-": "hold"}.get(key)
        if key in ARROWS or key in ("tab", "shift tab"):
            to = (
                cursor.step(hits, ARROWS[key])
                if key in ARROWS
                else cursor.next_lit(hits, 1 if key == "tab" else -1)
            )
            if to:
                self.page.move_to(to)
        elif gesture and (hit := cursor.settle(hits)):
            self._use(hit, gesture)
        elif self.chat and key == "ctrl t":
            self.ask(self.chat())
        elif self.chat and len(key) == 1 and (key == "/" or self.page.chatty):
            self.ask(self.chat(), key)

    def _use(self, hit: Hit, gesture: str) -> None:
        if hit.action and gesture == "press":
            hit.action()
        elif hit.node:
            name, at = self._last_use
            again = gesture == "press" and name == hit.id and time.monotonic() - at < DOUBLE_SECONDS
            self._last_use = "" if again else hit.id, time.monotonic()
            self.page.use(hit.node, "double" if again and "double" in hit.node else gesture)

    def _type(self, prompt: Prompt, key: str) -> None:
        typed = self._edit.edit_text
        if key in ("enter", "esc"):
            self.ask(None)
            if key == "enter":
                prompt.answer(typed if prompt.secret else typed.strip())
            self._resume_typing()
        elif key == "ctrl u":
            self.ask(prompt)
        else:
            self._edit.keypress((len(typed) * 2 + 2,), key)

    def _draw(self) -> Canvas:
        columns, rows = self._size
        canvas = Canvas(columns, rows)
        canvas.paste(self.page.draw(max(columns, 40), max(rows - CHROME_ROWS, 4)), 0, 1)
        canvas.fill(Box(0, 0, columns), _BAR)
        items = self._items()
        x = left = max(0, columns - sum(width(f"{item.key} {item.text}  ") for item in items) + 1)
        canvas.write(1, 0, shorten(self.page.heading(), left - 2), BOLD._replace(colour=colours.WHITE))
        for item in items:
            end = canvas.write(canvas.write(x, 0, item.key, Style(colours.CHOSEN)) + 1, 0, item.text, _BAR)
            canvas.add_hit(f"menu {item.key}", Box(x, 0, end - x), group=MENU, action=item.action)
            x = end + 2
        return canvas

    def _draw_input(self, canvas: Canvas) -> None:
        columns, rows = self._size
        hit = canvas.hit(self.page.cursor.id)
        if hit and not self.prompt:
            draw_cursor(canvas, hit)
        canvas.fill(Box(0, rows - 2, columns, 2), Style())
        alarm = self.trouble or self._complaint
        # A long status takes the place of the hints.
        lines = wrap(f"! {alarm}" if alarm else self.page.status(), columns)
        reminder = None if self.prompt else self.reminder()
        room = self._draw_reminder(canvas, reminder) if reminder else columns
        canvas.write(0, rows - 2, lines[0], _ALARM if alarm else BOLD)
        self.caret = None
        if self.prompt:
            self._draw_typed(canvas, self.prompt)
        elif lines[1:]:
            canvas.write(0, rows - 1, shorten(" ".join(lines[1:]), room), _ALARM if alarm else BOLD)
        else:
            end = canvas.write(0, rows - 1, shorten(self.page.hint(hit) if hit else "", room))
            keys = self.words("keys.chatty" if self.page.chatty else "keys.table") if self.chat else ""
            if end + width(keys) + 2 <= room:
                canvas.write(room - width(keys), rows - 1, keys, QUIET)

    def _draw_reminder(self, canvas: Canvas, reminder: MenuItem) -> int:
        """It returns the columns that are left in the last line."""
        (columns, rows), text = self._size, f" {reminder.key} {reminder.text} "
        box = Box(max(0, columns - width(text)), rows - 1, width(text))
        canvas.write(box.x, box.y, text, _REMINDER)
        canvas.add_hit(f"menu {reminder.key}", box, group=MENU, action=reminder.action)
        return max(1, box.x - 1)

    def _draw_typed(self, canvas: Canvas, prompt: Prompt) -> None:
        columns, rows = self._size
        typed, at = self._edit.edit_text, self._edit.edit_pos
        typed = "•" * len(typed) if prompt.secret else typed
        x = canvas.write(0, rows - 1, f"{shorten(prompt.question, columns // 2)}> ", Style(colours.ACCENT))
        start = max(0, at - columns)
        while start < at and x + width(typed[start:at]) >= columns:
            start += 1
        canvas.write(x, rows - 1, typed[start : start + columns])
        self.caret = min(x + width(typed[start:at]), columns - 1), rows - 1
