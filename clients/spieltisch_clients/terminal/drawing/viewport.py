"""Shows the part of a canvas that fits, and the cursor on it."""

from dataclasses import replace

from spieltisch_clients.terminal.drawing import colours
from spieltisch_clients.terminal.drawing.canvas import Box, Canvas, Hit, Style

_EDGE = Style(colours.WHITE, colours.BAR, "bold")
_CURSOR = Style(colours.CURSOR, colours.BLACK, "bold standout")


class Viewport:
    """It follows the cursor whenever that moves, and otherwise stays where it was scrolled to."""

    def __init__(self) -> None:
        self.x = self.y = 0
        self._followed: object = None

    def show(
        self, content: Canvas, width: int, height: int, cursor: str | None, centred: bool = False
    ) -> Canvas:
        hit = content.hit(cursor)
        across, down = min(content.heads[0], width // 2), min(content.heads[1], height // 2)
        if hit and (hit.id, hit.box, width, height) != self._followed:
            self.x = _towards(self.x, hit.box.x - across, hit.box.w, width - across, 4)
            self.y = _towards(self.y, hit.box.y - down, hit.box.h, height - down, 2)
        self._followed = hit and (hit.id, hit.box, width, height)
        spare_x, spare_y = content.width - width, content.height - height
        self.x, self.y = max(0, min(self.x, spare_x)), max(0, min(self.y, spare_y))
        view = Canvas(width, height)
        left, top = (max(0, -spare_x) // 2, max(0, -spare_y) // 2) if centred else (0, 0)
        view.paste(content, left - self.x, top - self.y)
        if any(content.heads) and (self.x or self.y):
            _cover(view, content, Box(left, top, content.width, down), self.x, 0)
            _cover(view, content, Box(left, top, across, content.height), 0, self.y)
            _cover(view, content, Box(left, top, across, down), 0, 0)
            body = Box(left + across, top + down, width, height)
            view.hits = [replace(hit, shown=hit.shown.within(body)) for hit in view.hits]
        for more, x, y, arrow in (
            (self.x > 0, 0, height // 2, "◀"),
            (self.x < spare_x, width - 1, height // 2, "▶"),
            (self.y > 0, width - 1, 0, "▲"),
            (self.y < spare_y, width - 1, height - 1, "▼"),
        ):
            if more:
                view.write(x, y, arrow, _EDGE)
        return view


def _cover(view: Canvas, content: Canvas, box: Box, x: int, y: int) -> None:
    """Fill the box with the content from that place on."""
    strip = Canvas(box.w, box.h)
    strip.paste(content, -x, -y)
    strip.hits = []
    view.paste(strip, box.x, box.y)


def _towards(offset: int, start: int, length: int, room: int, margin: int) -> int:
    margin = max(0, min(margin, (room - length) // 2))
    return min(max(offset, start + length + margin - room), start - margin)


def draw_cursor(canvas: Canvas, hit: Hit) -> None:
    """A small box is reversed. A large one keeps its colours between two reversed edges."""
    box = hit.shown
    if box.h < 2 or box.w < 4:
        canvas.restyle(box, lambda style: _CURSOR.plus(style.effects))
        return
    for x, arrow in ((box.x, "▸"), (box.x + box.w - 1, "◂")):
        canvas.restyle(Box(x, box.y, 1, box.h), lambda _: _CURSOR)
        canvas.write(x, box.y + (box.h - 1) // 2, arrow, _CURSOR)
