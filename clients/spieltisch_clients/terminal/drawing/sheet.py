"""Draws a sheet: a table of rows, whose widest column wraps where room is short."""

from typing import Any

from spieltisch_clients.terminal.drawing.canvas import BOLD, QUIET, Box, Canvas, Node, stack
from spieltisch_clients.terminal.drawing.letters import shorten, width, wrap
from spieltisch_clients.terminal.drawing.look import Look
from spieltisch_clients.terminal.drawing.pieces import Painter
from spieltisch_clients.terminal.drawing.strips import label
from spieltisch_clients.terminal.selection import is_usable

_LEAST_WRAPPED = 14
_LEAST_HEAD = 4
_FIGURES = 10
"""A column of at most this width is taken for figures, and set flush right."""


def draw_sheet(sheet: Node, look: Look, room: int, most_rows: int | None = None) -> Canvas:
    """With `most_rows`, the oldest plain rows give way."""
    rows = [row for row in sheet.get("nodes", ()) if row["is"] == "row"]
    texts = [[_text(cell, look) for cell in row["cells"]] for row in rows]
    widths = _widths(rows, texts, room)
    too_wide = sum(widths) + len(widths) - 1 > room
    drawn = [
        _row(row, cells, _spanning(cells, widths, room), look, sheet["id"], too_wide)
        for row, cells in zip(rows, texts, strict=True)
    ]
    title = [label(shorten(look.words.say(sheet["title"]), room), BOLD)] if sheet.get("title") else []
    plain = [index for index, row in enumerate(rows) if "style" not in row]
    if most_rows and (excess := len(drawn) + len(title) - most_rows) > 0 and plain:
        drawn[plain[0]] = label("⋮", QUIET)
        drawn = [row for index, row in enumerate(drawn) if index not in plain[1 : excess + 1]]
    whole = stack((*title, *drawn))
    if len(widths) > 1 and all(len(cells) == len(widths) for cells in texts):
        whole.heads = widths[0] + 1, len(title) + (rows[0].get("style") == "head")
    return whole


def _text(cell: Any, look: Look) -> str:
    if not isinstance(cell, dict):
        return look.words.say(cell)
    return look.words.say(cell.get("text"))


def _widths(rows: list[Node], texts: list[list[str]], room: int) -> list[int]:
    count = max(map(len, texts), default=0)
    widths, bodies = [0] * count, [0] * count
    for row, cells in zip(rows, texts, strict=True):
        if len(cells) == 1 < count:
            continue
        for column, (cell, text) in enumerate(zip(row["cells"], cells, strict=True)):
            needed = width(text) + (isinstance(cell, dict) and (is_usable(cell) or "mark" in cell))
            widths[column] = max(widths[column], needed, 1)
            bodies[column] = max(bodies[column], 0 if row.get("style") == "head" else needed)
    least = [
        min(max(min(body, _LEAST_WRAPPED), _LEAST_HEAD), most)
        for body, most in zip(bodies, widths, strict=True)
    ]
    while sum(widths) + count - 1 > room and widths != least:
        widths[max(range(count), key=lambda column: widths[column] - least[column])] -= 1
    return widths


def _spanning(texts: list[str], widths: list[int], room: int) -> list[int]:
    """A row of one cell takes the whole sheet."""
    if len(texts) == 1 < len(widths):
        return [max(min(width(texts[0]), room), _LEAST_WRAPPED)]
    return widths


def _row(row: Node, texts: list[str], widths: list[int], look: Look, group: str, too_wide: bool) -> Canvas:
    """Of a sheet that is `too_wide`, each cell is a stop, since only the cursor scrolls sideways."""
    style = row.get("style")
    columns = [
        (shorten(text, room),) if style == "head" else wrap(text, room)
        for text, room in zip(texts, widths, strict=False)
    ]
    canvas = Canvas(sum(widths) + len(widths) - 1, max(map(len, columns), default=1))
    # Whole sentences that can always be clicked, such as clues, read better unlit.
    painter, x = Painter(canvas, look, group, lights=max(map(width, texts), default=0) <= _LEAST_WRAPPED), 0
    painter.offer(row, canvas.box)
    for cell, lines, room in zip(row["cells"], columns, widths, strict=False):
        own = cell if isinstance(cell, dict) else {}
        # A cell without a token of its own is lit, chosen and marked with its row.
        node = (
            {**row, "is": "cell"} | ({} if is_usable(row) and not is_usable(own) else {"token": None}) | own
        )
        node["id"] = own["id"] if is_usable(own) else row["id"]
        for y, line in enumerate(lines):
            right = x > 0 and room <= _FIGURES
            start = x + max(0, room - max(width(line), 1) - bool(own.get("mark"))) * right
            painter.face(node, Box(start - bool(x), y, x + room - start + bool(x)), line, (start, y))
        if own:
            painter.offer(own, Box(x, 0, room, canvas.height), always=too_wide)
        x += room + 1
    if style:
        canvas.restyle(canvas.box, lambda old: old.plus("bold underline" if style == "head" else "bold"))
    return canvas
