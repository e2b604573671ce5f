"""Two seas on squared paper. A player's own is the minor board, and for spectators the one not under fire."""

from collections.abc import Iterator

from spieltisch import Text, Viewer, t
from spieltisch.kits.caching import cached
from spieltisch.kits.cells import EMPTY
from spieltisch.kits.grid import column_name
from spieltisch.kits.squares import MARGIN
from spieltisch.scene import Bar, Board, Button, Caption, Grid, Image, Node, Panel, Path, Scene, Seat, Shape
from spieltisch_games.sea_battle.fleet import GRID, SIZE, Ship
from spieltisch_games.sea_battle.rules import HIT, MOVE, RANDOM, READY, Rules, Sea, State

TOOLS = Bar(
    "tools",
    (
        Button("random", t("token.random"), token=RANDOM, key="r"),
        Button("move", t("token.move"), token=MOVE, key="m"),
        Button("ready", t("token.ready"), token=READY, key="f", tone="green"),
    ),
)


def draw(game: Rules, view: State, viewer: Viewer) -> Scene:
    me = viewer.seat
    seats = [_seat(game, view, seat) for seat in (0, 1)]
    if me is not None and view.placing:
        drafting = viewer.on_turn
        panels: list[Panel] = [_board(view, me, me, drafting), *([TOOLS] if drafting else []), *seats]
        return Scene(tuple(panels), t("status.place" if drafting else "status.placed"), eager=drafting)
    boards = [_board(view, owner, me, me not in (None, owner)) for owner in _order(me)]
    return Scene((*boards, *seats), _status(view) if viewer.on_turn else None)


def _order(me: int | None) -> tuple[int, int]:
    return (0, 1) if me is None else (1 - me, me)


def _board(view: State, owner: int, me: int | None, usable: bool) -> Board:
    sea, drafting = view.seas[owner], usable and bool(view.placing)
    ships = sea.fleet.get(sea.sunk)
    nodes = list(_frame(owner))
    if usable:
        decks = {cell for ship in ships for cell in ship.cells} if drafting else ()
        areas = zip(GRID.cells, _areas(owner), sea.marks, strict=True)
        nodes += [area for cell, area, mark in areas if mark == EMPTY and cell not in decks]
    for number, ship in enumerate(ships):
        # A draft's ships glide. Later their ids must not change when the whole fleet comes into view.
        name = f"ship.{owner}.{number}" if owner == me else f"found.{owner}.{ship.cells[0]}"
        nodes += _hull(name, ship, drafting, ship in sea.sunk)
    nodes += [
        _shot(owner, cell, mark, cell == sea.last) for cell, mark in enumerate(sea.marks) if mark != EMPTY
    ]
    return Board(
        f"sea{owner}",
        tuple(nodes),
        width=SIZE + MARGIN,
        height=SIZE + MARGIN,
        title=t("label.own_sea") if owner == me else t("label.sea", seat=owner),
        minor=owner == (view.turn if me is None else me) and not view.placing,
        clock=True,
    )


@cached
def _frame(owner: int) -> tuple[Node, ...]:
    nodes: list[Node] = [
        Shape(f"water.{owner}", x=MARGIN, w=SIZE, h=SIZE, tone="teal"),
        Grid(f"ruling.{owner}", SIZE, SIZE, x=MARGIN, w=SIZE, h=SIZE, tone="blue"),
    ]
    for line in range(SIZE):
        nodes.append(
            Caption(f"column.{owner}.{line}", column_name(line), 0.34, x=MARGIN + line, y=SIZE, h=MARGIN)
        )
        nodes.append(Caption(f"row.{owner}.{line}", str(line + 1), 0.34, x=-0.05, y=line, w=MARGIN + 0.1))
    return tuple(nodes)


@cached
def _areas(owner: int) -> tuple[Shape, ...]:
    places = zip(map(GRID.xy, GRID.cells), GRID.names, strict=True)
    return tuple(
        Shape(f"cell.{owner}.{name}", x=MARGIN + x, y=y, token=name, label=name) for (x, y), name in places
    )


@cached
def _shot(owner: int, cell: int, mark: str, last: bool) -> Shape:
    (x, y), name, hit = GRID.xy(cell), GRID.names[cell], mark == HIT
    return Shape(
        f"shot.{owner}.{name}",
        "cross" if hit else "dot",
        x=MARGIN + x + 0.1,
        y=y + 0.1,
        w=0.8,
        h=0.8,
        tone="red" if hit else "pen",
        mark="last" if last else None,
        label=t("label.hit" if hit else "label.water", cell=name),
    )


@cached
def _hull(name: str, ship: Ship, drafting: bool, sunk: bool) -> tuple[Node, ...]:
    return tuple(_parts(name, ship, drafting, sunk))


def _parts(name: str, ship: Ship, drafting: bool, sunk: bool) -> Iterator[Node]:
    """A node for each cell, so that a drag knows by which part the ship is held."""
    for part, cell in enumerate(ship.cells):
        x, y = GRID.xy(cell)
        section = "stern" if part == 0 else "bow" if part == ship.length - 1 else "deck"
        yield Image(
            f"{name}.{part}",
            f"{section}.svg",
            "■",
            x=MARGIN + x,
            y=y,
            angle=90 * ship.down,
            mark="dim" if sunk else None,
            token=GRID.names[cell] if drafting else None,
            group=name if drafting else None,
            label=t("label.ship", length=ship.length, cell=GRID.names[cell]),
        )
    if sunk:
        (right, bottom), left, top = GRID.xy(ship.cells[-1]), MARGIN + ship.x, ship.y
        right_edge = MARGIN + right + 1
        corners = ((left, top), (right_edge, top), (right_edge, bottom + 1), (left, bottom + 1), (left, top))
        yield Path(f"{name}.outline", corners, 0.08, tone="red")


def _seat(game: Rules, view: State, seat: int) -> Seat:
    afloat = game.afloat(view.seas[seat])
    lengths = " ".join(map(str, afloat))
    text: Text | str
    if view.placing:
        text = t("label.placing" if seat in view.placing else "label.ready")
    elif not afloat:
        text = t("label.all_sunk")
    else:
        # On a phone, the large fleet leaves no room for a word.
        text = lengths if game.options.fleet == "large" else t("label.afloat", lengths=lengths)
    return Seat(f"seat{seat}", seat=seat, text=text)


def _status(view: State) -> Text:
    sea: Sea = view.seas[1 - view.turn]
    if sea.last is None or sea.marks[sea.last] != HIT:
        return t("status.shoot", seat=1 - view.turn)
    return t("status.sunk" if sea.sunk and sea.last in sea.sunk[-1].cells else "status.hit")
