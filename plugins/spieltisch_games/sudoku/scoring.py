"""What a right or a wrong digit brings, in turns and in a race."""

from msgspec.structs import replace

from spieltisch import (
    Context,
    Move,
)
from spieltisch.kits.turns import next_seat
from spieltisch_games.sudoku.state import State, with_player

# In turns.
RIGHT, COMPLETED_UNIT, LOST_TURN = 1, 2, -3

# In a race.
FIRST_ON_CELL, LATER_ON_CELL, RACE_MISTAKE, FINISHED = 2, 1, -20, 10
TOP_MULTIPLIER = 3
REST_MS = 45_000


def gain_in_turns(state: State, seat: int, move: Move, ctx: Context) -> State:
    completed = state.sheets[0].value.gaps(state.layout, state.layout.grid.by_name[move[0]]).count(0)
    points = RIGHT + completed * COMPLETED_UNIT
    ctx.say(
        "turn_completes" if completed else "turn_right", seat=seat, cell=move[0], digit=move[1], points=points
    )
    state = with_points(state, seat, points)
    return state if completed else next_turn(state)


def lose_turn(state: State, seat: int) -> State:
    return next_turn(with_points(state, seat, LOST_TURN))


def next_turn(state: State) -> State:
    return replace(state, turn=next_seat(state.turn, len(state.players), state.gone))


def gain_in_race(state: State, seat: int, cell: int, ctx: Context) -> State:
    first = sum(cell in player.cells for player in state.players) == 1
    points = (FIRST_ON_CELL if first else LATER_ON_CELL) * state.players[seat].multiplier
    ctx.say("race_right", seat=seat, cell=state.layout.grid.names[cell], points=points)
    for other, player in enumerate(state.players):
        multiplier = (
            min(player.multiplier + 1, TOP_MULTIPLIER) if other == seat else max(player.multiplier - 1, 1)
        )
        state = with_player(state, other, multiplier=multiplier)
    return with_points(state, seat, points)


def slip_in_race(state: State, seat: int, ctx: Context) -> State:
    ctx.say("race_wrong", seat=seat)
    return with_player(
        with_points(state, seat, RACE_MISTAKE), seat, multiplier=1, rests_until=ctx.now + REST_MS
    )


def with_points(state: State, seat: int, points: int) -> State:
    return with_player(state, seat, score=state.players[seat].score + points)
