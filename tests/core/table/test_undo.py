"""What can be taken back."""

import random

import pytest

from spieltisch import IllegalMove, Match, Record
from spieltisch.registry import installed
from spieltisch.table.commands import AllowUndo, MakeMove, TakeBack
from tests.core.table.simulation import Simulation
from tests.core.toys import Race


def table_of(game, seats=None):
    table = Simulation(game, seats=seats)
    table.do(AllowUndo())
    return table


def test_chance_ends_it_for_all_earlier_moves():
    table = table_of(Race, 2)
    table.play(0, "up")
    table.play(1, "roll")
    with pytest.raises(IllegalMove) as refused:
        table.do(TakeBack(0))
    assert refused.value.code == "no_undo"


@pytest.mark.parametrize("game", ["mau-mau", "pairs", "minefield", "stockpile", "triplets"])
def test_a_move_that_shows_something_hidden_stands(game):
    table = table_of(game)
    seat = table.position.on_turn[0]
    table.play(seat, " ".join(table.position.offers(seat).listed()[0]))
    assert not table.runner.may_undo


def test_a_shot_stands_although_no_secret_has_changed():
    table = table_of("sea-battle")
    while len(table.position.on_turn) > 1 or len(table.entries) < 3:
        seat = table.position.on_turn[0]
        table.play(seat, " ".join(table.position.offers(seat).listed()[0]))
    seat = table.position.on_turn[0]
    table.play(seat, " ".join(table.position.offers(seat).listed()[0]))
    assert not table.runner.may_undo


def test_a_move_that_was_chosen_before_a_take_back_is_late():
    table = table_of("four-in-a-row")
    table.play(0, "a")
    table.do(TakeBack(0))
    with pytest.raises(IllegalMove, match="Late"):
        table.do(MakeMove(table.seats[0], None, 0, ("b",)))


@pytest.mark.parametrize(
    "name", [name for name, game in sorted(installed().games.items()) if not game.tick_rate]
)
def test_a_take_back_restores_every_view_and_replays(name):
    table, rng = table_of(name), random.Random(name)
    for _ in range(25):
        if not (before := table.position).on_turn:
            break
        seat = rng.choice(before.on_turn)
        table.play(seat, " ".join(before.offers(seat).sample(rng)))
        if seat in table.runner.may_undo and rng.random() < 0.4:
            table.do(TakeBack(seat))
            assert (table.position.state, table.position.on_turn) == (before.state, before.on_turn)
    replayed = Match.replay(Record(1, table.match.header, tuple(entry.input for entry in table.stored)))
    assert replayed.state == table.position.state
    assert replayed.history(0) == table.runner.transcript.chronicle.history(0, replayed.seats)
