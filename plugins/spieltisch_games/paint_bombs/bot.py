"""A bot that flees, lays a bomb where it pays and can be escaped, and otherwise looks for such a place."""

import random
from collections.abc import Iterator
from typing import NamedTuple

from spieltisch import Move
from spieltisch_games.paint_bombs.yard import (
    FLOODED_AT,
    FUSE,
    NEXT,
    PICK_UPS,
    ROUND,
    SOLID,
    STEP,
    WALL,
    WET,
    Bomb,
    State,
    splashed,
)


class Temper(NamedTuple):
    wakes: int
    """A bot that stands still looks around once in so many ticks."""
    boldness: float
    """The chance that it takes an opportunity to lay a bomb at a rival."""
    greed: int
    """So many cells it goes out of its way for a pick-up."""
    foresees_chains: bool


TEMPERS = {
    "easy": Temper(14, 0.25, 2, False),
    "normal": Temper(6, 0.6, 5, True),
    "strong": Temper(2, 1, 9, True),
}
_FLOOD_WARNING = 60
_FOR_EVER = 10**9

Danger = dict[int, tuple[int, int]]
"""For a cell: in how many ticks it gets wet, and in how many it is dry again."""


def choose(view: State, seat: int, level: str, rng: random.Random) -> Move:
    me, temper = view.painters[seat], TEMPERS[level]
    if me.out or view.time < 0 or view.ended is not None:
        return ()
    # Only the tick in which a step ends or begins has a say.
    if me.along + me.pace < STEP if me.to != me.cell else (view.time + seat) % temper.wakes:
        return ()
    danger = _danger(view, view.bombs, temper)
    if me.to in danger:
        return _escape(view, seat, danger) or _escape(view, seat, danger, margin=0)
    rivals = {other.spot for number, other in enumerate(view.painters) if number != seat and not other.out}
    routes = list(_routes(view, seat, danger, None, rng))
    for cell, way, steps in routes:
        if view.cells[cell] in PICK_UPS and 0 < steps <= temper.greed:
            return way
    wet = splashed(view.cells, me.to, me.reach)
    pays = _hits_wall(view, wet, danger) or (not rivals.isdisjoint(wet) and rng.random() < temper.boldness)
    if pays and me.spot == me.to and sum(bomb.seat == seat for bomb in view.bombs) < me.bombs:
        bombs = (*view.bombs, Bomb(me.to, seat, me.reach, view.time + FUSE))
        if flight := _escape(view, seat, _danger(view, bombs, temper)):
            return ("bomb", *flight)
    return _roam(view, routes[1:], rivals, danger, rng)


def _roam(
    view: State, routes: list[tuple[int, Move, int]], rivals: set[int], danger: Danger, rng: random.Random
) -> Move:
    """To a rival who can be reached, else to a wall. A stray step now and then breaks a stalemate."""
    if routes and rng.random() < 0.1:
        return routes[0][1]
    hunts = (way for cell, way, _ in routes if cell in rivals)
    digs = (way for cell, way, _ in routes if _hits_wall(view, tuple(NEXT[cell].values()), danger))
    return next(hunts, ()) or next(digs, ())


def _hits_wall(view: State, cells: tuple[int, ...], danger: Danger) -> bool:
    return any(view.cells[cell] == WALL and cell not in danger for cell in cells)


def _danger(view: State, bombs: tuple[Bomb, ...], temper: Temper) -> Danger:
    danger = {cell: (0, splash.until - view.time) for splash in view.splashes for cell in splash.cells}

    def add(cell: int, start: int, end: int) -> None:
        first, last = danger.get(cell, (start, end))
        danger[cell] = min(first, start), max(last, end)

    def fuse(bomb: Bomb) -> int:
        chained = temper.foresees_chains and bomb.cell in danger
        return min(bomb.due - view.time, danger[bomb.cell][0] if chained else _FOR_EVER)

    waiting = list(bombs)
    while waiting:
        waiting.remove(bomb := min(waiting, key=fuse))
        start = fuse(bomb)
        for cell in splashed(view.cells, bomb.cell, bomb.reach):
            add(cell, start, start + WET)
    if view.time + _FLOOD_WARNING > ROUND:
        for cell, moment in FLOODED_AT.items():
            if 0 <= moment - view.time < _FLOOD_WARNING:
                add(cell, moment - view.time, _FOR_EVER)
    return danger


def _escape(view: State, seat: int, danger: Danger, margin: int = 4) -> Move:
    return next((way for cell, way, _ in _routes(view, seat, danger, margin) if cell not in danger), ())


def _routes(
    view: State, seat: int, danger: Danger, margin: int | None, rng: random.Random | None = None
) -> Iterator[tuple[int, Move, int]]:
    """Each cell that can be reached, nearest first, with the first key and the number of steps.

    A threatened cell is crossed only with a `margin`: that many ticks before its paint comes.
    """
    me = view.painters[seat]
    ticks = STEP / me.pace
    seen = {me.to, *(bomb.cell for bomb in view.bombs)}
    routes: list[tuple[int, Move, int]] = [(me.to, (), 0)]
    for route in routes:
        yield route
        cell, first, steps = route
        ways = list(NEXT[cell].items())
        if rng and not steps:
            rng.shuffle(ways)
        for way, other in ways:
            if other in seen or view.cells[other] in SOLID:
                continue
            if other in danger:
                start, end = danger[other]
                enters, leaves = (steps + 0.5) * ticks, (steps + 1.5) * ticks + 1
                if margin is None or (leaves + margin > start and enters <= end):
                    continue
            seen.add(other)
            routes.append((other, first or (way,), steps + 1))
