"""A page with lines whose value is turned on by the arrow keys or a click."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from spieltisch_clients.terminal.drawing.canvas import Canvas, Hit, beside
from spieltisch_clients.terminal.drawing.letters import shorten, width
from spieltisch_clients.terminal.page import Page, entry

_TITLE_COLUMNS = 34


def _head(title: str, room: int) -> Canvas:
    head = Canvas(min(_TITLE_COLUMNS, room // 2), 1)
    head.write(0, 0, shorten(title, head.width - 1))
    return head


class SettingsPage(Page):
    def __init__(self, back: Callable[[], object]) -> None:
        super().__init__(back=back)
        self._turners: dict[str, Callable[[int], None]] = {}

    def setting(
        self,
        room: int,
        title: str,
        values: Sequence[Any],
        value: Any,
        spell: Callable[[Any], str],
        change: Callable[[Any], object],
        hint: str = "",
    ) -> Canvas:
        def turn(way: int) -> None:
            change(values[(values.index(value) + way) % len(values) if value in values else 0])

        name = f"setting {title}"
        self._turners[name] = turn
        head = _head(title, room)
        text = f"‹ {shorten(spell(value), room - head.width - 4)} ›"
        return beside((head, entry(name, text, width(text), partial(turn, 1), "buttons", hint)), 0)

    def text_setting(
        self, room: int, title: str, value: str, edit: Callable[[], object], hint: str
    ) -> Canvas:
        head = _head(title, room)
        text = f"[ {shorten(value or '…', room - head.width - 4)} ]"
        return beside((head, entry(f"setting {title}", text, width(text), edit, "buttons", hint)), 0)

    def key(self, key: str, hit: Hit | None) -> bool:
        if key in ("left", "right") and hit and hit.id in self._turners:
            self._turners[hit.id](1 if key == "right" else -1)
            return True
        return super().key(key, hit)
