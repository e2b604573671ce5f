"""The rules of paint bombs."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from spieltisch import AWAY, Context, Options, Outcome, t
from spieltisch.kits.arcade import WAYS, RealTimeGame
from spieltisch.kits.cells import EMPTY, placed
from spieltisch.kits.tuples import put
from spieltisch_games.paint_bombs.walking import slide, walk
from spieltisch_games.paint_bombs.yard import (
    BLOCK,
    CORNERS,
    FLOOD,
    FLOOD_EVERY,
    FUSE,
    PICK_UPS,
    RAYS,
    ROUND,
    SPIRAL,
    WALL,
    WET,
    YARD,
    Bomb,
    Painter,
    Splash,
    State,
    is_block,
    splashed,
)

MOST_BOMBS, MOST_REACH, MOST_SKATES = 6, 7, 4
BEHIND_A_WALL = "pppbbbrrku" + EMPTY * 20
"""One of these, by the throw of a die."""
RESULT = 50
"""So many ticks pass between a round's end and what comes next."""
IDLE_ROUNDS = 3
_CLEAR = {cell for corner in CORNERS for ray in RAYS[corner].values() for cell in (corner, *ray[:2])}


class Length(Options, frozen=True):
    wins: Annotated[int, Meta(ge=1, le=5)] = 3


class Rules(RealTimeGame[State, Length]):
    keys = (*WAYS, "bomb")

    def setup(self, ctx: Context) -> State:
        return State(_yard(ctx), self._painters(()), (0,) * self.seat_count)

    def _painters(self, gone: tuple[int, ...]) -> tuple[Painter, ...]:
        return tuple(Painter(at, at, out=seat in gone) for seat, at in enumerate(CORNERS[: self.seat_count]))

    def tick(self, state: State, held: Sequence[Sequence[str]], ctx: Context) -> State:
        if all(AWAY in keys or seat in state.gone for seat, keys in enumerate(held)):
            return state
        state = replace(state, time=state.time + 1)
        if state.ended is not None:
            return (
                state if state.time < state.ended + RESULT or self.outcome(state) else self._next(state, ctx)
            )
        if state.time <= 0:
            return state
        state = slide(state)
        # The seats take turns to go first, so that none always wins the race for a pick-up.
        for number in range(state.time, state.time + self.seat_count):
            if not state.painters[seat := number % self.seat_count].out:
                state = _lay(state, seat) if "bomb" in held[seat] else state
                state = _pick_up(walk(state, seat, held[seat]), seat)
        return _judge(_soak(_flood(_burst(state, ctx), ctx), ctx), ctx)

    def _next(self, state: State, ctx: Context) -> State:
        fresh = State(_yard(ctx), self._painters(state.gone), state.wins, round=state.round + 1)
        return replace(fresh, idle_rounds=state.idle_rounds + 1, gone=state.gone)

    def outcome(self, state: State) -> Outcome | None:
        if state.ended is None or state.time < state.ended + RESULT:
            return None
        if max(state.wins) >= self.options.wins:
            return replace(self.standing(state), reason=t("outcome.won", count=max(state.wins)))
        if state.idle_rounds >= IDLE_ROUNDS:
            return replace(self.standing(state), reason=t("outcome.idle"))
        return None

    def standing(self, state: State) -> Outcome:
        return Outcome.by_scores(state.wins, gone=state.gone)

    def leave(self, state: State, seat: int, ctx: Context) -> State:
        painters = put(state.painters, seat, replace(state.painters[seat], out=True))
        return replace(state, painters=painters, gone=(*state.gone, seat))


def _yard(ctx: Context) -> str:
    return "".join(
        BLOCK if is_block(cell) else WALL if cell not in _CLEAR and ctx.roll(3) > 1 else EMPTY
        for cell in YARD.cells
    )


def _lay(state: State, seat: int) -> State:
    painter = state.painters[seat]
    laid = sum(bomb.seat == seat for bomb in state.bombs)
    if laid >= painter.bombs or any(bomb.cell == painter.spot for bomb in state.bombs):
        return state
    bomb = Bomb(painter.spot, seat, painter.reach, state.time + FUSE)
    return replace(state, bombs=(*state.bombs, bomb), idle_rounds=0)


def _pick_up(state: State, seat: int) -> State:
    painter = state.painters[seat]
    match PICK_UPS.get(state.cells[painter.spot]):
        case "pot":
            painter = replace(painter, bombs=min(painter.bombs + 1, MOST_BOMBS))
        case "bottle":
            painter = replace(painter, reach=min(painter.reach + 1, MOST_REACH))
        case "skate":
            painter = replace(painter, skates=min(painter.skates + 1, MOST_SKATES))
        case "shoe":
            painter = replace(painter, shoe=True)
        case "umbrella":
            painter = replace(painter, umbrella=True)
        case _:
            return state
    cells = placed(state.cells, painter.spot, EMPTY)
    return replace(state, cells=cells, painters=put(state.painters, seat, painter))


def _burst(state: State, ctx: Context) -> State:
    """A whole chain bursts at once, and the walls fall only then. So one wall shields against all of it."""
    splashes = [splash for splash in state.splashes if splash.until > state.time]
    wet, bombs, cells = {cell for splash in splashes for cell in splash.cells}, list(state.bombs), state.cells
    while bomb := next((bomb for bomb in bombs if bomb.due <= state.time or bomb.cell in wet), None):
        bombs.remove(bomb)
        splashes.append(Splash(bomb.seat, splashed(cells, bomb.cell, bomb.reach), state.time + WET))
        wet.update(splashes[-1].cells)
    for cell in sorted(wet):
        if cells[cell] == WALL:
            cells = placed(cells, cell, BEHIND_A_WALL[ctx.roll(len(BEHIND_A_WALL)) - 1])
    return replace(state, cells=cells, bombs=tuple(bombs), splashes=tuple(splashes))


def _flood(state: State, ctx: Context) -> State:
    number, wait = divmod(state.time - ROUND, FLOOD_EVERY)
    if wait or not 0 <= number < len(SPIRAL):
        return state
    if number == 0:
        ctx.say("flood")
    bombs = tuple(bomb for bomb in state.bombs if bomb.cell != SPIRAL[number])
    return replace(state, cells=placed(state.cells, SPIRAL[number], FLOOD), bombs=bombs)


def _soak(state: State, ctx: Context) -> State:
    wet = {cell: splash.seat for splash in state.splashes for cell in splash.cells}
    for seat, painter in enumerate(state.painters):
        if painter.out:
            continue
        if state.cells[painter.spot] == FLOOD:
            ctx.say("flooded", seat=seat)
            painter = replace(painter, out=True)
        elif painter.spot not in wet or state.time < painter.safe_until:
            continue
        elif painter.umbrella:
            ctx.say("sheltered", seat=seat)
            painter = replace(painter, umbrella=False, safe_until=state.time + WET)
        else:
            ctx.say("own_paint" if wet[painter.spot] == seat else "hit", seat=seat, by=wet[painter.spot])
            painter = replace(painter, out=True)
        state = replace(state, painters=put(state.painters, seat, painter))
    return state


def _judge(state: State, ctx: Context) -> State:
    clean = [seat for seat, painter in enumerate(state.painters) if not painter.out]
    if len(clean) > 1:
        return state
    state = replace(state, ended=state.time)
    if not clean:
        ctx.say("drawn", round=state.round)
        return state
    ctx.say("won", seat=clean[0], round=state.round)
    return replace(state, winner=clean[0], wins=put(state.wins, clean[0], state.wins[clean[0]] + 1))
