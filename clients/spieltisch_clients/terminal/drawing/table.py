"""Arranges a whole scene in the room that there is: boards, hands and bars, and beside them seats and log."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from spieltisch_clients.scenes import SceneData
from spieltisch_clients.terminal.drawing import colours
from spieltisch_clients.terminal.drawing.board_area import GAP, LEAST_BESIDE, BoardArea
from spieltisch_clients.terminal.drawing.canvas import (
    BOLD,
    PLAIN,
    QUIET,
    Box,
    Canvas,
    Node,
    Style,
    beside,
    flow,
    stack,
)
from spieltisch_clients.terminal.drawing.faces import time_left_face
from spieltisch_clients.terminal.drawing.letters import shorten, width
from spieltisch_clients.terminal.drawing.look import Look
from spieltisch_clients.terminal.drawing.pieces import Painter
from spieltisch_clients.terminal.drawing.sheet import draw_sheet
from spieltisch_clients.terminal.drawing.strips import draw_hand, label, paragraph, pieces_of
from spieltisch_clients.terminal.drawing.viewport import Viewport
from spieltisch_clients.terminal.selection import is_usable, nodes_of, plate_node, scene_at

WARNING_MS = 10_000
_NARROW_SIDE = 18
_LEAST_LOG = 4

LogLine = tuple[str, Style]


@dataclass(frozen=True)
class NamePlate:
    """What the table knows of a player, apart from the scene."""

    nick: str
    remark: str = ""
    on_turn: bool = False
    ms_left: float | None = None


@dataclass(frozen=True)
class TableFrame:
    plates: Sequence[NamePlate] = ()
    log: Sequence[LogLine] = ()
    buttons: Sequence[Canvas] = ()
    """The client's own, which follow those of the scene."""
    cursor: str | None = None
    viewport: Viewport = field(default_factory=Viewport)
    sheet_viewport: Viewport = field(default_factory=Viewport)
    notice: str = ""
    """It stands under the plates, where no later line pushes it away."""


def draw_table(scene: SceneData, look: Look, around: TableFrame, columns: int, rows: int) -> Canvas:
    scene = scene_at(scene, look.selection.path)
    panels = {
        kind: [panel for panel in scene["panels"] if panel["is"] == kind]
        for kind in ("board", "hand", "bar", "pad", "seat", "sheet")
    }
    side = min(max(columns // 3, _NARROW_SIDE), 44)
    notebook = [s for s in panels["sheet"] if panels["board"] and not any(map(is_usable, nodes_of(s)))]
    aside = [sheet for sheet in notebook if _fits_aside(sheet, look, side)]
    area = BoardArea(panels["board"], [sheet for sheet in panels["sheet"] if sheet not in notebook], look)
    if area.least_width > columns - side - 2 and not aside:
        side = max(_NARROW_SIDE, columns - area.least_width - 2)
    room = columns - side - 2

    bars = panels["bar"] + panels["pad"]
    tools = [*(piece for bar in bars for piece in pieces_of(bar, look, room)), *around.buttons]
    bar = flow(tools, room, 2 if sum(tool.width + 2 for tool in tools) <= room else 1, centred=True)
    # The bar keeps its row while it is empty, or the board would change its size from turn to turn.
    bar = bar if bar.height else Canvas(1, 1)
    for large in (True, False) if panels["hand"] else (False,):
        hands = stack((draw_hand(hand, look, room, large) for hand in panels["hand"]), centred=True)
        below = stack((hands, bar), centred=True)
        content, sheets = area.fit(room, rows - below.height)
        if content.height <= rows - below.height and hands.height <= max(3, rows // 3):
            break
    # What is only there to be looked up takes no room from the boards.
    if appendix := [draw_sheet(sheet, look, room - 1) for sheet in notebook if sheet not in aside]:
        content = flow((content, *appendix), content.width if sheets.width else room, GAP, 1, centred=True)
    if below.height > rows // 2:
        content, below = stack((content, below), centred=True), Canvas(0, 0)

    canvas, height = Canvas(columns, rows), rows - below.height
    left = max(content.width, (room - sheets.width + content.width - GAP - 1) // 2) if sheets.width else room
    left = min(left, room - GAP - min(sheets.width, LEAST_BESIDE) - 1 if sheets.width else room)
    canvas.paste(around.viewport.show(content, left, height, around.cursor, centred=True), 0, 0)
    if sheets.width:
        canvas.paste(
            around.sheet_viewport.show(sheets, room - left - GAP, height, around.cursor), left + GAP, 0
        )
    canvas.paste(below, max(0, room - below.width) // 2, rows - below.height)
    canvas.fill(Box(room, 0, 1, rows), QUIET, "│")
    canvas.paste(_side(panels["seat"], aside, look, around, side, rows), room + 2, 0)
    return canvas


def draw_log(lines: Sequence[LogLine], room: int, rows: int) -> Canvas:
    """The newest lines that fit."""
    canvas = Canvas(room, rows)
    text = stack(paragraph(line, room, style, " ") for line, style in lines[-rows:] if rows > 0)
    canvas.paste(text, 0, min(0, rows - text.height))
    return canvas


def _fits_aside(sheet: Node, look: Look, side: int) -> bool:
    drawn = draw_sheet(sheet, look, side)
    return drawn.width <= side and drawn.height <= 2 * len(sheet.get("nodes", ()))


def _side(
    seats: list[Node], sheets: list[Node], look: Look, around: TableFrame, room: int, rows: int
) -> Canvas:
    by_seat = {panel["seat"]: panel for panel in seats}
    notice = [paragraph(around.notice, room, QUIET)] if around.notice else []
    for detail in (2, 1, 0):
        plates = stack(
            _plate(plate, by_seat.get(seat, {}), look, room, detail)
            for seat, plate in enumerate(around.plates)
        )
        if stack((plates, *notice)).height <= rows - _LEAST_LOG - 1:
            break
    rule = label("─" * room, QUIET)
    parts = [plates, *notice, rule]
    for sheet in sheets:
        left = rows - sum(part.height for part in parts) - _LEAST_LOG - 1
        parts += [draw_sheet(sheet, look, room, max(left, 4)), rule]
    parts.append(draw_log(around.log, room, rows - sum(part.height for part in parts)))
    return Viewport().show(stack(parts), room, rows, around.cursor)


def _plate(plate: NamePlate, seat: Node, look: Look, room: int, detail: int) -> Canvas:
    """With less `detail` the seat's words share the nick's line, and then its covered cards are left out."""
    words, head = look.words, Canvas(room, 1)
    score, text = words.say(seat.get("score")), words.say(seat.get("text"))
    ending = [label(score, BOLD)]
    if plate.ms_left is not None:
        late = plate.ms_left < WARNING_MS
        style = Style(colours.WHITE, colours.ALARM, "bold") if late else PLAIN
        ending.insert(0, label(time_left_face(plate.ms_left + 999, words) + "!" * late, style))
    end = beside(ending)
    x = head.write(0, 0, "▶" if plate.on_turn else " ", Style(colours.ACCENT, effects="bold"))
    if (tone := seat.get("tone")) in ("black", "white"):
        head.fill(Box(x, 0, 1), Style(ground=colours.SURFACES["wood"]))
    x = head.ink(x, 0, colours.SIGNS.get(tone or "", ""), tone) + 1
    nick = shorten(plate.nick, room - x - end.width - 1)
    name = Box(x, 0, min(width(nick) + 1, room - x))
    painter, node = Painter(head, look, "seats"), plate_node({"id": ""} | seat)
    painter.face(node, name, nick, (x, 0))
    painter.offer(node, name)
    if plate.on_turn:
        head.restyle(name, lambda style: style.plus("bold"))
    remark = plate.remark if detail == 2 else text or plate.remark
    head.write(x + name.w, 0, shorten(remark, room - x - name.w - end.width - bool(end.width)), QUIET)
    head.paste(end, room - end.width, 0)

    nodes = [n for n in seat.get("nodes", ()) if detail or n["is"] != "card" or n.get("face") or is_usable(n)]
    pieces = pieces_of(seat | {"nodes": nodes}, look, room - 2) if seat else []
    if text and detail == 2:
        pieces.insert(0, paragraph(text, room - 2))
    return stack((head, beside((Canvas(2, 0), flow(pieces, room - 2)), 0)))
