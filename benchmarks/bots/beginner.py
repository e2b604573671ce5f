"""A model of somebody who has just learnt a board game for two.

It takes a win, and otherwise counts pieces after its own turn and the other's answer. In one move of five it
forgets to look at that answer. It has no plan: among equal moves it takes any.
"""

import random
from collections.abc import Callable
from math import inf
from typing import Any

from spieltisch import Match, Move
from spieltisch.bots import decide
from spieltisch.bots.metering import MeteredGame, Prices
from spieltisch.bots.worth import loses, wins
from spieltisch_games.mills.rules import stones

CARELESS = 0.2
MOST_STEPS = 3
"""Where a turn has several steps, as when a mill takes a stone."""

PIECES: dict[str, Callable[[Any, int], int]] = {
    "four-in-a-row": lambda state, seat: 0,
    "reversi": lambda state, seat: state.cells.count(str(seat)),
    "mills": lambda state, seat: stones(state, seat) - state.takes * (state.turn != seat),
    "draughts": lambda state, seat: state.cells.count("wb"[seat]) + 2 * state.cells.count("WB"[seat]),
    "dots-and-boxes": lambda state, seat: state.boxes.count(str(seat)),
}
"""By game, what it counts."""


def choose(match: Match, seat: int, rng: random.Random) -> Move:
    rules = MeteredGame(match.game, rng, Prices(), inf, bool)
    pieces, careful = PIECES[match.game.id], rng.random() >= CARELESS

    def lead(state: Any, mover: int, move: Move, steps: int) -> float:
        after, outcome = rules.step(state, mover, move)
        if outcome:
            return 1000 * (wins(outcome, seat) - loses(outcome, seat))
        following = rules.mover(after, mover)
        assert following is not None
        if steps == MOST_STEPS or (mover != seat if following == seat else not careful):
            return pieces(after, seat) - pieces(after, 1 - seat)
        leads = (lead(after, following, reply, steps + 1) for reply in rules.moves(after, following))
        return max(leads) if following == seat else min(leads)

    moves = rules.moves(match.state, seat)
    return max(rng.sample(moves, len(moves)), key=lambda move: lead(match.state, seat, move, 1))


def score_against(level: str, game: str, number: int) -> float:
    """The beginner's result in one match against that bot: 1, 0.5 or 0. They take turns to begin."""
    match, rng, beginner = Match.new(game, 2, seed=number), random.Random(number), number % 2
    while not match.outcome:
        (seat,) = match.on_turn
        if seat == beginner:
            match.play(seat, choose(match, seat, rng))
        else:
            match.play(
                seat, decide(match.game, seat, match.position.view(seat), (), level, rng.getrandbits(64))
            )
    return (1 + wins(match.outcome, beginner) - loses(match.outcome, beginner)) / 2
