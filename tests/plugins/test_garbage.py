"""What a move leaves behind is freed at once. Cycles would have a busy server pause for the collector."""

import gc
import random

import pytest

from spieltisch import Match
from spieltisch.referee.chronicle import Chronicle
from spieltisch.registry import installed
from spieltisch.table.audience import Broadcast, Recipient, Timing, greeting


def play(game):
    match, rng, now = Match.new(game, seed=1), random.Random(1), Timing(0, ())
    recipients = [Recipient("scene", (seat,)) for seat in range(match.seats)] + [Recipient("view")]
    for recipient in recipients:
        greeting(recipient, match.position, Chronicle(), now)
    yield
    for _ in range(8):
        if match.game.tick_rate:
            match.tick()
        elif seats := match.on_turn:
            match.play(seats[0], rng.choice(match.moves(seats[0])))
        for recipient in recipients:
            Broadcast(match.last, now).frame(recipient)
        if match.outcome:
            break
    yield


@pytest.mark.parametrize("game", sorted(installed().games))
def test_a_move_leaves_no_cycles(game):
    list(play(game))
    next(again := play(game))
    gc.disable()
    try:
        gc.collect(0)
        next(again)
        assert gc.collect(0) == 0
    finally:
        gc.enable()
