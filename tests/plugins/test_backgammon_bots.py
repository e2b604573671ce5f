import random

import numpy as np
import pytest

from spieltisch import Match
from spieltisch.bots import decide
from spieltisch.review import chances, decisions, judge, mistakes
from spieltisch_games.backgammon import Backgammon, bot
from spieltisch_games.backgammon.compiled.boards import as_boards, plays
from spieltisch_games.backgammon.compiled.lookahead import prospect
from spieltisch_games.backgammon.rules import CHECKERS, OPENING, State, dice_of, stacked
from spieltisch_games.backgammon.steps import BAR, OFF, turns
from tests.plugins.boards import bot_move, play


def sides(mine, theirs):
    """Each by its own points."""
    return State((stacked(mine), stacked(theirs))).sides


def after_turn(level, mine, theirs, roll):
    match = Match.new("backgammon", fixed=[2, 1, 2, 1], seed=1)
    match.state = State((stacked(mine), stacked(theirs)), 0, roll, dice_of(roll))
    while not (match.outcome or match.state.throws):
        play(match, bot_move(match, level))
    return {place: len(stack) for place, stack in enumerate(match.state.stacks[0]) if stack and place != OFF}


def verdicts(match, seat=0):
    return [judge(decision) for decision in decisions(Backgammon, match.record(), seat)]


def test_the_arrays_allow_the_same_plays_as_the_rules():
    rng, positions, rolls, expected = random.Random(1), [], [], []
    for _ in range(6):
        position = sides(OPENING, OPENING)
        while position[1][OFF] < CHECKERS:
            positions.append(position)
            rolls.append((rng.randint(1, 6), rng.randint(1, 6)))
            expected.append(sorted(end[::-1] for end in turns(*position, dice_of(rolls[-1]))))
            position = rng.choice(expected[-1])
    reached, origin = plays(as_boards(positions), np.array(rolls, np.int32))
    for number, ends in enumerate(expected):
        boards = reached[origin == number, :, : BAR + 1].tolist()
        assert sorted(tuple(map(tuple, board)) for board in boards) == ends


@pytest.mark.parametrize(("theirs", "points"), [({1: 14}, 1), ({7: 15}, 2), ({1: 14, 19: 1}, 3)])
def test_a_game_that_is_over_is_worth_its_points(theirs, points):
    assert prospect(sides({}, theirs)) == (points, 1)


def test_looking_ahead_counts_the_rolls_that_bear_off():
    # Nine rolls fail to take a checker off the six point, and then the other side wins.
    assert prospect(sides({1: 1}, {6: 1})) == pytest.approx((-0.5, 0.25))


@pytest.mark.parametrize(("roll", "point"), [((3, 1), 5), ((4, 2), 4), ((6, 1), 7)])
@pytest.mark.parametrize("level", ["normal", "strong"])
def test_bots_make_a_point_with_the_first_roll(level, roll, point):
    assert after_turn(level, OPENING, OPENING, roll)[point] == 2


@pytest.mark.parametrize("level", ["easy", "normal", "strong"])
@pytest.mark.parametrize("theirs", [{1: 5}, {6: 5, 5: 5, 4: 4}])
def test_bots_bear_off_whether_the_race_is_lost_or_won(level, theirs):
    assert after_turn(level, {5: 2, 3: 2, 2: 2, 1: 2}, theirs, (2, 1)) == {5: 2, 3: 2, 2: 1, 1: 1}


def test_the_strong_bot_plays_without_its_net_as_in_a_browser(monkeypatch):
    monkeypatch.setattr(bot, "HAS_NET", False)
    assert after_turn("strong", OPENING, OPENING, (3, 1))[5] == 2


def test_with_no_time_the_strong_bot_goes_by_its_first_impression():
    match = Match.new("backgammon", fixed=[3, 1])
    assert decide(match.game, 0, match.state, (), "strong", 0, seconds=0) in {("8", "5"), ("6", "5")}


@pytest.mark.parametrize("level", ["easy", "normal", "strong"])
def test_a_bot_confirms_a_turn_that_it_takes_over(level):
    match = Match.new("backgammon", fixed=[6, 5])
    play(match, "try 24 13")
    assert bot_move(match, level) == "done"


@pytest.mark.parametrize("blunder", [("6 3", "3 2"), ("try 6 2", "done"), ("try 6 3", "3 2")])
def test_the_review_marks_a_planted_blunder_as_one_play(blunder):
    match = Match.new("backgammon", fixed=[3, 1, 6, 5, 4, 2], seed=1)
    play(match, *blunder, "24 18", "18 13", "8 4", "6 4")
    judged = verdicts(match)
    (mistake,) = mistakes(judged)
    assert (mistake.inputs, " ".join(mistake.played), mistake.blunder) == (1, "6 3 3 2", True)
    assert sorted(mistake.better) == ["6 5", "8 5"]
    (_, with_best_play), (_, with_blunder), *_ = chances(judged)
    assert with_best_play > 0.5 > with_blunder
    assert not mistakes(verdicts(match, 1))
