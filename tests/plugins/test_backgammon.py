import pytest

from spieltisch import Match
from spieltisch_games.backgammon.rules import OPENING, State, dice_of, stacked
from spieltisch_games.backgammon.steps import turns
from tests.plugins.boards import assert_refused, piece_on, play

FIRST_ROLLS = {
    (1, 1): 42, (2, 1): 15, (3, 1): 16, (4, 1): 14, (5, 1): 8, (6, 1): 10, (2, 2): 75,
    (3, 2): 17, (4, 2): 18, (5, 2): 8, (6, 2): 14, (3, 3): 73, (4, 3): 17, (5, 3): 9,
    (6, 3): 14, (4, 4): 52, (5, 4): 9, (6, 4): 14, (5, 5): 4, (6, 5): 7, (6, 6): 11,
}  # fmt: skip
BAR = 25


def position(mine, theirs, roll, then=()):
    """Both sides by the points of seat 0, which is on turn. `then` are the next dice."""
    match = Match.new("backgammon", fixed=[2, 1, *then], seed=1)
    mirrored = {BAR - point or BAR: count for point, count in theirs.items()}
    match.state = State((stacked(mine), stacked(mirrored)), 0, roll, dice_of(roll))
    return match


@pytest.mark.parametrize(("roll", "count"), FIRST_ROLLS.items())
def test_positions_after_the_first_roll(roll, count):
    assert len(turns(*State((stacked(OPENING),) * 2).sides, dice_of(roll))) == count


@pytest.mark.parametrize(("dice", "first"), [([5, 2], 0), ([2, 5], 1), ([3, 3, 2, 5], 1)])
def test_the_higher_die_begins_and_plays_both(dice, first):
    match = Match.new("backgammon", fixed=dice)
    assert set(match.moves(first)) == {"24 22", "13 11", "8 6", "6 4", "13 8", "8 3"}


def test_one_move_a_die_and_then_the_other_side_has_rolled():
    match = Match.new("backgammon", fixed=[6, 5, 3, 1])
    play(match, "24/18")
    assert_refused(match, "13 7", "no_die")
    play(match, "18 13")
    assert (match.on_turn, match.state.dice) == ([1], (3, 1))


def test_a_double_counts_four_times():
    match = position({24: 1}, {1: 2}, (3, 3))
    for start in (24, 21, 18, 15):
        match.play(0, f"{start} {start - 3}")
    assert match.on_turn == [1]


def test_two_checkers_block_a_point_and_one_is_hit():
    match = position({24: 1, 13: 1}, {18: 2, 23: 1}, (6, 1), then=[4, 2])
    assert_refused(match, "24 18", "blocked")
    play(match, "24 23", "13 7")
    assert set(match.moves(1)) == {"bar 21", "bar 23"}


def test_the_bar_comes_first():
    match = position({BAR: 2, 13: 2}, {1: 2}, (5, 3))
    play(match, "bar 20")
    assert_refused(match, "13 10", "bar_first")
    assert match.moves(0) == ["bar 22"]


def test_a_seat_that_cannot_enter_is_skipped():
    match = position({6: 3, 5: 2, 13: 2}, {0: 1}, (2, 1), then=[6, 5, 4, 3])
    play(match, "13 11", "13 12")
    assert (match.on_turn, match.state.dice) == ([0], (4, 3))
    assert match.game.clock_share(match.state, 0) == 1


def test_both_dice_must_be_used_if_one_order_allows_it():
    match = position({24: 1, 13: 1}, {18: 2, 7: 2, 6: 2}, (6, 1))
    assert match.moves(0) == ["24 23"]
    assert_refused(match, "13 12", "use_dice")


def test_if_only_one_die_can_be_used_it_is_the_higher():
    match = position({24: 1}, {13: 2}, (5, 6), then=[2, 1])
    assert match.moves(0) == ["24 18"]
    play(match, "24 18")
    assert match.on_turn == [1]


def test_the_lower_die_is_used_if_the_higher_cannot_be():
    assert position({24: 1}, {18: 2, 13: 2}, (5, 6)).moves(0) == ["24 19"]


def test_from_the_bar_one_enters_so_that_both_dice_are_used():
    # After a 6 the 1 would be blocked, but after the 1 the checker on 13 can go six.
    match = position({BAR: 1, 13: 1}, {18: 2, 12: 2}, (6, 1))
    assert match.moves(0) == ["bar 24"]
    assert_refused(match, "bar 19", "use_dice")


def test_from_the_bar_one_enters_with_the_higher_die_if_only_one_can_be_used():
    assert position({BAR: 1, 1: 2}, {18: 2}, (1, 6)).moves(0) == ["bar 19"]


def test_in_bearing_off_both_dice_must_be_used():
    # After 6 off, the 1 could not move the checkers on 3.
    match = position({6: 1, 3: 2}, {2: 2}, (6, 1))
    assert match.moves(0) == ["6 5"]
    assert_refused(match, "6 off", "use_dice")
    play(match, "6 5")
    assert match.moves(0) == ["5 off"]


def test_in_bearing_off_the_higher_die_is_used_if_only_one_can_be():
    # Either die can move the checker, but the other would then land on 3.
    assert position({6: 1}, {3: 2}, (1, 2)).moves(0) == ["6 4"]


def test_in_bearing_off_the_hindmost_moves_up_so_that_the_higher_die_can_be_used():
    assert position({6: 1, 2: 2}, {1: 2}, (5, 2)).moves(0) == ["6 4"]


def test_bearing_off_waits_until_all_are_home():
    match = position({7: 1, 3: 2}, {24: 2}, (3, 1))
    assert_refused(match, "3 off", "not_home")
    play(match, "7 6")
    assert "3 off" in match.moves(0)


def test_a_higher_die_bears_off_only_the_hindmost():
    assert position({4: 2, 2: 2}, {24: 2}, (6, 5)).moves(0) == ["4 off"]
    match = position({6: 2, 2: 2}, {24: 2}, (5, 4))
    assert set(match.moves(0)) == {"6 1", "6 2"}
    assert_refused(match, "2 off", "not_off")


@pytest.mark.parametrize(
    ("loser", "points"),
    [
        ({24: 14}, 1),
        ({24: 15}, 2),
        ({24: 14, 7: 1}, 2),
        ({24: 14, 6: 1}, 3),
        ({24: 14, 0: 1}, 3),
        ({24: 13, 0: 1}, 1),
    ],
)
def test_a_win_scores_one_two_or_three(loser, points):
    match = position({1: 1}, loser, (2, 1))
    play(match, "1 off")
    assert (match.outcome.ranks, match.outcome.scores) == ((1, 2), (points, 0))


def test_a_whole_turn_has_sixty_seconds():
    match = Match.new("backgammon", fixed=[6, 5])
    assert (match.game.move_seconds, match.game.clock_share(match.state, 0)) == (60, 1)
    match.timeout(0)
    assert match.game.clock_share(match.state, 0) is None


def test_a_checker_with_one_way_needs_no_target():
    match = Match.new("backgammon", fixed=[6, 5])
    assert match.scene(0).eager
    assert_refused(match, "13", "whither")
    play(match, "24")
    assert match.inputs[-1].move == ("24", "18")


def test_each_seat_has_its_home_at_the_bottom_right():
    match = Match.new("backgammon")
    white, black = (piece_on(match, seat, "6") for seat in (0, 1))
    assert (white.tone, black.tone) == ("white", "black")
    assert (white.x, white.y) == (black.x, black.y) == (7, 7.5)


def test_steps_are_tried_and_undone_until_the_turn_is_confirmed():
    match = position({24: 1, 13: 2}, {18: 1, 1: 2}, (6, 5), then=[3, 1])
    before, theirs = match.state, match.scene(1)
    play(match, "try 24 18", "try 13 8")
    assert (match.moves(0), match.scene(1)) == (["done"], theirs)
    play(match, "undo", "undo")
    assert match.state == before
    assert_refused(match, "done", "no_done")
    play(match, "try 13 7", "try 13 8", "done")
    assert (match.on_turn, match.state.dice, match.state.sides[0][BAR]) == ([1], (3, 1), 0)


def test_one_try_uses_several_dice_by_a_way_that_is_open():
    match = position({24: 1, 13: 1}, {18: 2, 19: 1}, (6, 5), then=[3, 1])
    play(match, "try 24 13", "done")
    assert (match.state.sides[1][13], match.state.sides[0][BAR]) == (2, 1)
    assert_refused(position({24: 1, 13: 2}, {18: 2, 19: 2}, (6, 5)), "try 24 13", "no_die")


def test_a_timeout_keeps_the_steps_that_were_tried():
    match = position({24: 1, 13: 2}, {1: 2}, (6, 5), then=[3, 1])
    play(match, "try 13 2")
    match.timeout(0)
    assert (match.on_turn, match.state.sides[1][2]) == ([1], 1)
