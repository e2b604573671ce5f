"""The cards in rows on the felt. A found pair glides to its finder's plate."""

from collections.abc import Iterator

from msgspec.structs import replace

from spieltisch import Text, Viewer, t
from spieltisch.kits.grid import column_name
from spieltisch.scene import Bar, Board, Caption, Card, Clock, Node, Panel, Path, Scene, Seat, Sound
from spieltisch_games.pairs.rules import COVER, Rules, State
from spieltisch_games.pairs.sets import Face

MARGIN, GAP = 0.3, 0.05
SIDE = 1 - 2 * GAP
TROPHIES = 3


def draw(game: Rules, view: State, viewer: Viewer) -> Scene:
    grid, over = game.grid, game.outcome(view) is not None
    nodes: list[Node] = [
        *(Caption(f"column.{x}", column_name(x), 0.22, x=MARGIN + x, h=MARGIN) for x in range(grid.columns)),
        *(Caption(f"row.{y}", str(y + 1), 0.22, y=MARGIN + y, w=MARGIN) for y in range(grid.rows)),
    ]
    for cell in grid.cells:
        nodes += _cell(game, view, cell)
    if over:
        nodes += _gallery(game, view)
    panels: list[Panel] = [
        Board("board", tuple(nodes), width=grid.columns + MARGIN, height=grid.rows + MARGIN, surface="felt"),
        *(_seat(game, view, seat) for seat in range(game.seat_count)),
    ]
    if game.seat_count == 1:
        tries = Caption("tries", t("label.tries", count=view.flips // 2))
        panels.append(Bar("bar", (Clock("time", stopped=view.now if over else None), tries)))
    return Scene(tuple(panels), _status(view) if viewer.on_turn else None)


def _corner(game: Rules, cell: int) -> tuple[float, float]:
    x, y = game.grid.xy(cell)
    return MARGIN + x + GAP, MARGIN + y + GAP


def _cell(game: Rules, view: State, cell: int) -> Iterator[Node]:
    if (card := view.cards[cell]) is None:
        return
    (x, y), place = _corner(game, cell), game.grid.names[cell]
    if not card.known:
        label = t("label.covered", cell=place)
        yield Card(f"card.{place}", deck="plain", x=x, y=y, w=SIDE, h=SIDE, token=place, label=label)
        return
    face, latest = game.faces[card.value], cell == view.shown[-1]
    front = _front(game, f"card.{place}", face)
    label = t("label.open", cell=place, words=face.words)
    token = None if view.until is None else COVER
    yield replace(front, x=x, y=y, w=SIDE, h=SIDE, token=token, label=label)
    yield from _drawing(f"drawing.{place}", face, x, y)
    if face.audible and latest:
        yield Sound(
            f"sound.{view.flips}", face.tones, face.wave, face.sound and f"{game.options.set}/{face.sound}"
        )


def _front(game: Rules, node_id: str, face: Face) -> Card:
    if face.picture:
        return Card(node_id, face.name, game.options.set, tone=face.tone, label=face.words)
    return Card(node_id, face.sign, "plain", tone=face.tone, label=face.words)


def _drawing(prefix: str, face: Face, x: float, y: float) -> Iterator[Node]:
    for number, node in enumerate(face.drawing):
        if isinstance(node, Path):
            node = replace(
                node, points=tuple((x + across * SIDE, y + down * SIDE) for across, down in node.points)
            )
        box = {"x": x + node.x * SIDE, "y": y + node.y * SIDE, "w": node.w * SIDE, "h": node.h * SIDE}
        yield replace(node, id=f"{prefix}.{number}", **box)


def _gallery(game: Rules, view: State) -> Iterator[Node]:
    """At the end all pairs lie side by side, where the felt would be bare."""
    names = (name for found in view.found for name in found for _ in range(2))
    for cell, name in enumerate(names):
        (x, y), face = _corner(game, cell), game.faces[name]
        yield replace(_front(game, f"gallery.{cell}", face), x=x, y=y, w=SIDE, h=SIDE)
        yield from _drawing(f"gallery.{cell}", face, x, y)


def _seat(game: Rules, view: State, seat: int) -> Seat:
    faces = [game.faces[name] for name in view.found[seat][-TROPHIES:]]
    cards = (
        replace(_front(game, f"pair.{face.name}", face), origin="board") for face in faces if not face.drawing
    )
    return Seat(f"seat{seat}", tuple(cards), seat=seat, score=str(len(view.found[seat])))


def _status(view: State) -> Text | None:
    if len(view.shown) == 1:
        return t("status.second")
    return None if view.shown and view.until is None else t("status.first")
