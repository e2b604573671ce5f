"""Nodes that lay themselves out in rows: hands, bars and name plates. Also the client's own buttons."""

from collections.abc import Callable, Iterable
from itertools import groupby

from spieltisch_clients.terminal.drawing import colours
from spieltisch_clients.terminal.drawing.canvas import PLAIN, QUIET, Canvas, Node, Style, beside, flow, stack
from spieltisch_clients.terminal.drawing.faces import face_of
from spieltisch_clients.terminal.drawing.letters import shorten, width, wrap
from spieltisch_clients.terminal.drawing.look import Look
from spieltisch_clients.terminal.drawing.pieces import Painter
from spieltisch_clients.terminal.selection import is_usable


def label(text: str, style: Style = PLAIN) -> Canvas:
    canvas = Canvas(width(text), 1)
    canvas.write(0, 0, text, style)
    return canvas


def paragraph(text: str, room: int, style: Style = PLAIN, indent: str = "") -> Canvas:
    return stack(label(line, style) for line in wrap(text, room, indent))


def button(
    name: str, text: str, action: Callable[[], object], group: str = "buttons", hint: str = ""
) -> Canvas:
    canvas = label(f"[{text}]", Style(colours.BLACK, colours.LIT))
    canvas.add_hit(name, canvas.box, group=group, action=action, lit=True, hint=hint)
    return canvas


def draw_hand(hand: Node, look: Look, room: int, large: bool) -> Canvas:
    pieces = pieces_of(hand, look, room, large)
    if hand.get("title"):
        pieces.insert(0, label(shorten(look.words.say(hand["title"]), room), QUIET))
    return flow(pieces, room, gap=0 if large and pieces and pieces[-1].height > 1 else 1, centred=True)


def pieces_of(panel: Node, look: Look, room: int, large: bool = False) -> list[Canvas]:
    """Each node on a canvas of its own size."""
    nodes = [part for node in panel.get("nodes", ()) for part in _unfolded(node)]
    choosing = any(look.selection.is_lit(node) for node in nodes if node["is"] == "card")
    pieces = []
    for alike, group in groupby(nodes, key=lambda node: _likeness(node, look, panel["is"] == "seat")):
        run = list(group)
        if alike and len(run) > 2:
            piece = _piece(run[0], look, panel["id"], room, False, False)
            pieces.append(beside((piece, label(f"×{len(run)}")), 0))
        else:
            pieces += [_piece(node, look, panel["id"], room, large, choosing) for node in run]
    return pieces


def _unfolded(node: Node) -> Iterable[Node]:
    if node["is"] == "fan":
        place = [node | {"is": "pile", "count": 0, "cards": []}] if is_usable(node) else []
        return [*place, *node["cards"]]
    return () if node["is"] in ("sound", "grid", "path") else (node,)


def _likeness(node: Node, look: Look, small: bool) -> object:
    """On a name plate, a run of like things is drawn once, with its number."""
    counted = small and not is_usable(node) and node["is"] in ("card", "disc", "shape", "image")
    return counted and (node["is"], face_of(node, look), node.get("mark"))


def _piece(node: Node, look: Look, group: str, room: int, large: bool, choosing: bool) -> Canvas:
    kind, text = node["is"], face_of(node, look).text
    if kind in ("text", "cell") and width(text) > room:
        canvas = paragraph(text, room)
        Painter(canvas, look, group).offer(node, canvas.box)
        return canvas
    flanked = 2 * bool(node.get("mark") or look.selection.is_chosen(node))
    if kind in ("card", "pile", "die"):
        columns, rows = max(min(width(text), 12), 3) + 2 * large, 3 if large else 1
        columns += flanked // 2 * (not large and kind != "die")
    elif kind in ("button", "input"):
        columns, rows = width(text) + 2, 1
    elif kind == "tile":
        columns, rows = max(width(text) + flanked // 2, 3), 1
    else:
        columns, rows = max(width(text), 1) + flanked, 1
    canvas = Canvas(min(columns, room), rows)
    painter, box = Painter(canvas, look, group), canvas.box
    if kind == "pile":
        painter.pile(node, box)
        return canvas
    if kind == "card":
        painter.card(node, box, idle=choosing and not look.selection.is_lit(node))
    elif kind == "die":
        painter.die(node, box)
    elif kind == "tile":
        painter.tile(node, box)
    elif kind in ("button", "input"):
        painter.button(node, box)
    else:
        painter.face(node, box, text)
    painter.offer(node, box)
    return canvas
