"""The move that is made for a seat whose time is up."""

import random
from typing import Any

from spieltisch.api.context import Context, Guesswork
from spieltisch.api.game import AnyGame
from spieltisch.api.moves import Move, Offers, tokens
from spieltisch.referee.position import Position, seats_on_turn

_WIDEST = 32
"""Moves that are looked at in each position, which bounds the work of a timeout."""


def timeout_move(position: Position, seat: int) -> Move:
    """The game's choice or else, where nothing is secret, a move that wins now or does not lose next."""
    game, view = position.game, position.view(seat)
    chosen = game.timeout_move(view, seat)
    if chosen is not None:
        return tokens(chosen)
    moves = Offers(game.moves(view, seat)).listed()
    if view is not position.state:
        return moves[0]
    return max(moves[:_WIDEST], key=lambda move: _safety(game, _after(game, view, seat, move), seat))


def _after(game: AnyGame, state: Any, seat: int, move: Move) -> Any:
    return game.apply(state, seat, move, Context(Guesswork(random.Random(0))))


def _result(game: AnyGame, state: Any, seat: int) -> float | None:
    outcome = game.outcome(state)
    if outcome is None:
        return None
    return 1 / outcome.ranks.count(1) if outcome.ranks[seat] == 1 else -1


def _safety(game: AnyGame, state: Any, seat: int) -> float:
    if (result := _result(game, state, seat)) is not None:
        return result
    for other in seats_on_turn(game, state):
        replies = Offers(game.moves(state, other)).listed()[:_WIDEST] if other != seat else []
        if any(_result(game, _after(game, state, other, reply), seat) == -1 for reply in replies):
            return -0.5
    worth = game.evaluate(state, seat)
    return 0.5 if worth is None else worth * 0.99
