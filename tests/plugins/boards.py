"""Playing and counting the moves of a game in which one seat is on turn."""

import pytest

from spieltisch import IllegalMove, Match
from spieltisch.bots import decide
from spieltisch.perft import Perft


def play(match, *moves):
    for move in moves:
        match.play(*match.on_turn, move)


def assert_refused(match, move, reason):
    with pytest.raises(IllegalMove) as refusal:
        play(match, move)
    assert refusal.value.reason.key == f"refusal.{reason}"


def perft(game, deepest, **options):
    counter = Perft(Match.new(game, options=options))
    return [counter.count(depth) for depth in range(1, deepest + 1)]


def bot_move(match, level, seed=0):
    return " ".join(decide(match.game, *match.on_turn, match.state, (), level, seed))


def nodes(match, seat):
    """The nodes of the board, by id."""
    return {node.id: node for node in match.scene(seat).panels[0].nodes}


def piece_on(match, seat, token):
    return next(node for node in reversed(nodes(match, seat).values()) if node.token == token)
