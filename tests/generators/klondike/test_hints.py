import random
from contextlib import suppress

import msgspec
import pytest

from spieltisch import SpieltischError
from spieltisch.generator import PuzzleFault
from spieltisch_generators.klondike import KlondikeGenerator, hint
from spieltisch_generators.klondike.table import KlondikePosition

KLONDIKE = KlondikeGenerator()
STARTER = list(KLONDIKE.starter())
EMPTY = {"covered": [], "open": []}


def position(table):
    return {"columns": msgspec.to_builtins(table.columns), "stock": table.stock[:], "waste": table.waste[:]}


def endgame(*columns, stock=()):
    piles = [{"covered": column.split()[:-1], "open": column.split()[-1:]} for column in columns]
    return {"columns": [*piles, *[EMPTY] * 7][:7], "stock": list(stock), "waste": []}


@pytest.mark.parametrize("puzzle", STARTER[1::8], ids=lambda puzzle: f"{puzzle['draw']}-{puzzle['level']}")
def test_following_the_first_move_of_each_hint_wins_and_repeats_no_position(puzzle):
    table, chance = KlondikePosition.deal(puzzle["deck"], puzzle["draw"]), random.Random(1)
    for _ in range(2):
        table.play("draw")
        for card in chance.sample(puzzle["deck"], 52):
            with suppress(PuzzleFault):
                table.play(f"{card} {chance.choice('1234567f')}")
    seen = set()
    while table.cards():
        assert repr(table) not in seen
        seen.add(repr(table))
        table.play(KLONDIKE.hint(puzzle, position(table))[0])


def test_the_stored_line_serves_where_the_search_would_fail(monkeypatch):
    monkeypatch.setattr(hint, "POSITIONS", 1)
    puzzle = next(puzzle for puzzle in STARTER if puzzle["solution"][0] != "draw")
    table = KlondikePosition.deal(puzzle["deck"], 1)
    assert KLONDIKE.hint(puzzle, position(table)) == puzzle["solution"]
    table.play("draw")
    assert KLONDIKE.hint(puzzle, position(table)) == ["draw"] * 24 + puzzle["solution"]


def test_a_hint_frees_the_covered_queen():
    assert KLONDIKE.hint(STARTER[0], endgame("HQ HK")) == ["HK 2", "HQ f", "HK f"]


def test_a_lost_position_has_no_hint():
    assert KLONDIKE.hint(STARTER[0], endgame("HK HJ HQ")) is None


def test_a_won_position_has_nothing_left_to_play():
    assert KLONDIKE.hint(STARTER[0], endgame()) == []


@pytest.mark.parametrize(
    "bad",
    [
        None,
        {},
        endgame("HK", "HK"),
        endgame("HQ"),
        endgame("joker"),
        endgame() | {"columns": []},
        endgame() | {"columns": [{"covered": ["HK"], "open": []}, *[EMPTY] * 6]},
        endgame() | {"columns": [{"covered": [], "open": ["HK", "HQ"]}, *[EMPTY] * 6]},
    ],
)
def test_an_impossible_position_is_refused(bad):
    with pytest.raises(SpieltischError, match="not a Klondike position"):
        KLONDIKE.hint(STARTER[0], bad)
