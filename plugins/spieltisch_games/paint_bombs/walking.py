"""How painters walk, and how kicked bombs slide."""

from collections.abc import Sequence

from msgspec.structs import replace

from spieltisch.kits.arcade import OPPOSITE, WAYS
from spieltisch.kits.tuples import put
from spieltisch_games.paint_bombs.yard import NEXT, SOLID, STEP, Bomb, Painter, State


def is_open(state: State, cell: int | None) -> bool:
    return cell is not None and state.cells[cell] not in SOLID and all(b.cell != cell for b in state.bombs)


def walk(state: State, seat: int, keys: Sequence[str]) -> State:
    """A step that is begun is finished, so that nobody gets caught on a corner."""
    painter, ways = state.painters[seat], _wanted(keys)
    if painter.to == painter.cell:
        return _set_off(state, seat, painter, ways, painter.pace) if ways else state
    back = OPPOSITE[painter.heading]
    if ways[:1] == [back] and (painter.spot == painter.cell or is_open(state, painter.cell)):
        painter = replace(
            painter, cell=painter.to, to=painter.cell, along=STEP - painter.along, heading=back, wish=None
        )
    elif ways and ways[0] != painter.heading:
        painter = replace(painter, wish=ways[0])
    along = painter.along + painter.pace
    if along < STEP:
        return _with(state, seat, replace(painter, along=along))
    ways = ways or ([painter.wish] if painter.wish else [])
    return _set_off(state, seat, replace(painter, cell=painter.to, along=0, wish=None), ways, along - STEP)


def _wanted(keys: Sequence[str]) -> list[str]:
    """The latest key first. It overrules its opposite."""
    ways: list[str] = []
    for key in reversed(keys):
        if key in WAYS and OPPOSITE[key] not in ways:
            ways.append(key)
    return ways


def _set_off(state: State, seat: int, painter: Painter, ways: list[str], along: int) -> State:
    for way in ways:
        ahead = NEXT[painter.cell].get(way)
        if ahead is not None and is_open(state, ahead):
            return _with(state, seat, replace(painter, to=ahead, along=along, heading=way))
        if painter.shoe:
            bombs = (replace(b, sliding=way) if b.cell == ahead else b for b in state.bombs)
            state = replace(state, bombs=tuple(bombs))
    return _with(state, seat, painter)


def _with(state: State, seat: int, painter: Painter) -> State:
    return replace(state, painters=put(state.painters, seat, painter))


def slide(state: State) -> State:
    for index, bomb in enumerate(state.bombs):
        if bomb.sliding:
            state = replace(state, bombs=put(state.bombs, index, _slid(state, bomb, bomb.sliding)))
    return state


def _slid(state: State, bomb: Bomb, way: str) -> Bomb:
    if bomb.came_from is not None:
        return replace(bomb, came_from=None)
    ahead = NEXT[bomb.cell].get(way)
    in_the_way = any(ahead in (painter.spot, painter.to) for painter in state.painters if not painter.out)
    if ahead is None or in_the_way or not is_open(state, ahead):
        return replace(bomb, sliding=None)
    return replace(bomb, cell=ahead, came_from=bomb.cell)
