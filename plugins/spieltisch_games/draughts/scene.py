"""The chequered board, with the viewer's own pieces at the bottom."""

from spieltisch import Move, Text, t
from spieltisch.kits.caching import cached
from spieltisch.kits.cells import EMPTY
from spieltisch.kits.squares import Squares, squares
from spieltisch.scene import Disc, Mark, Node, Scene, Seat, Tone
from spieltisch_games.draughts.paths import DARK, GRID, NAMES, PIECES
from spieltisch_games.draughts.rules import CELL, State

TONES: tuple[Tone, Tone] = ("white", "black")


def draw(view: State, turned: bool, on_turn: bool, must_capture: bool) -> Scene:
    side = squares(GRID, "checker", turned=turned)
    ground: list[Node] = []
    pieces: list[Node] = []
    for cell in DARK:
        name, piece = NAMES[cell], view.cells[cell]
        mark: Mark | None = "wrong" if name in view.huffable else "last" if name in view.last else None
        if piece == EMPTY:
            ground.append(side.area(cell, mark))
        else:
            via = view.last[1:-1] if view.last[-1:] == (name,) else ()
            if mark == "last":
                ground.append(side.outline(cell))
            # The piece that moves is drawn last, so that it passes above the others.
            pieces.insert(len(pieces) if mark else 0, _piece(side, cell, piece, view.tags[cell], mark, via))
    seats = (
        Seat(f"seat{seat}", seat=seat, tone=tone, score=str(sum(map(view.cells.count, PIECES[seat]))))
        for seat, tone in enumerate(TONES)
    )
    status = _status(view, must_capture) if on_turn else None
    return Scene((side.board((*ground, *pieces), "wood"), *seats), status)


def _status(view: State, must_capture: bool) -> Text:
    return t("status.huff" if view.huffable else "status.capture" if must_capture else "status.move")


@cached
def _piece(side: Squares, cell: int, piece: str, tag: str, mark: Mark | None, via: Move) -> Disc:
    (x, y), tone, king = side.place(cell), TONES[piece in PIECES[1]], piece.isupper()
    return Disc(
        f"piece.{ord(tag)}",
        crown=king,
        x=x,
        y=y,
        tone=tone,
        mark=mark,
        token=NAMES[cell],
        label=t("label.king" if king else "label.man", tone=tone, cell=NAMES[cell]),
        via=tuple(side.place(CELL[name]) for name in via),
    )
