import pytest
from msgspec.structs import replace

from spieltisch import Match
from spieltisch_games.mills.points import NAMES
from spieltisch_games.mills.rules import State
from tests.plugins.boards import assert_refused, perft, piece_on, play

BOTH = pytest.mark.parametrize("rules", ["mills", "mühle", "muehle"])


def position(white, black, rules="mills", in_hand=(0, 0)):
    match = Match.new(rules)
    owners = dict.fromkeys(white.split(), "0") | dict.fromkeys(black.split(), "1")
    match.state = State("".join(owners.get(name, ".") for name in NAMES), in_hand)
    return match


def test_known_move_counts():
    assert perft("mills", 4) == [24, 552, 12144, 255024]


def test_points_run_anticlockwise_from_the_top_left_and_inwards():
    match = Match.new("mills")
    first, second, inner = (piece_on(match, 0, name) for name in ("1a", "2a", "1b"))
    assert (second.x - first.x, second.y - first.y) == (0, 3)
    assert (inner.x - first.x, inner.y - first.y) == (1, 1)


def test_all_nine_are_placed_before_one_moves():
    match = Match.new("mills")
    play(match, *(f"{number}{ring}" for ring in "ac" for number in range(1, 9)))
    assert_refused(match, "2a 2b", "place")
    assert_refused(match, "1a", "occupied")
    play(match, "1b", "3b")
    assert set(match.moves(0)) == {"1b 2b", "1b 8b"}


def test_a_stone_goes_to_a_free_neighbour_and_corners_have_no_spoke():
    match = position("1a 4b 6c 7c", "2a 4a 5c")
    assert set(match.moves(0)) == {"1a 8a", "4b 3b", "4b 5b", "4b 4c", "6c 6b", "7c 8c"}
    assert_refused(match, "1a 1b", "too_far")


def test_three_stones_fly():
    assert len(position("1a 4b 6c", "2a 4a 5c 7b").moves(0)) == 3 * 17


@BOTH
def test_a_mill_takes_one_stone_that_is_in_no_mill(rules):
    match = position("2a 2b", "5a 6a 7a 8c", rules, (3, 3))
    play(match, "2c")
    assert match.moves(0) == ["8c"]
    assert_refused(match, "6a", "protected")
    assert_refused(match, "p", "no_pass")
    play(match, "8c")
    assert match.on_turn == [1]


def test_three_corners_are_no_mill():
    match = position("1a 1b", "5a 6a", in_hand=(3, 3))
    play(match, "1c")
    assert match.on_turn == [1]


def test_a_double_mill_takes_one():
    match = position("2a 3a 7a 8a", "1b 3b 5b", in_hand=(3, 3))
    play(match, "1a", "1b")
    assert match.on_turn == [1]


def test_a_double_mill_takes_two_under_the_other_rules():
    match = position("2a 3a 7a 8a", "1b 3b 5b", "mühle", (3, 3))
    play(match, "1a", "1b")
    assert match.moves(0) == ["3b", "5b"]
    play(match, "3b")
    assert match.on_turn == [1]


def test_the_second_stone_of_a_double_mill_is_not_taken_from_a_mill():
    match = position("2a 3a 7a 8a", "1b 2b 3b 5c", "mühle", (3, 3))
    play(match, "1a", "5c")
    assert match.moves(0) == ["pass"]


def test_mills_give_way_when_nothing_else_is_left():
    match = position("2a 2b", "5a 6a 7a", in_hand=(3, 3))
    play(match, "2c")
    assert match.moves(0) == ["5a", "6a", "7a"]


def test_with_only_mills_left_one_passes_under_the_other_rules():
    match = position("2a 2b", "5a 6a 7a", "mühle", (3, 3))
    play(match, "2c", "p")
    assert (match.on_turn, match.state.cells.count("1")) == ([1], 3)


@BOTH
def test_two_stones_lose(rules):
    match = position("2a 2b 1c 4a", "5a 6a 8b", rules)
    play(match, "1c 2c", "8b")
    assert match.outcome.ranks == (1, 2)


@BOTH
def test_a_side_that_is_shut_in_loses(rules):
    match = position("2a 4a 6a 8b", "1a 3a 5a 7a", rules)
    assert_refused(match, "a", "not_stuck")
    play(match, "8b 8a")
    assert (match.outcome.ranks, match.outcome.reason.key) == ((1, 2), "outcome.blocked")


def test_the_third_repetition_draws():
    match = position("1a 4b 6c 7c", "3c 5a 7b 4c")
    there_and_back = ["1a 2a", "5a 6a", "2a 1a", "6a 5a"]
    play(match, *there_and_back, *there_and_back[:3])
    assert match.outcome is None
    play(match, "6a 5a")
    assert match.outcome.ranks == (1, 1)


def test_fifty_moves_each_without_a_mill_draw_unless_the_last_closes_one():
    match = position("2a 2b 1c 4a", "5a 6a 8b 7c")
    match.state = start = replace(match.state, quiet=98)
    play(match, "4a 4b")
    assert match.outcome is None
    play(match, "8b 1b")
    assert match.outcome.reason.key == "outcome.no_mill"
    match = Match.new("mills")
    match.state = replace(start, quiet=99)
    play(match, "1c 2c", "8b")
    assert match.outcome is None


def test_a_stone_keeps_its_id_from_the_supply_to_the_board():
    match = Match.new("mills")
    supply = {node.id for node in match.scene(0).panels[0].nodes}
    play(match, "1a")
    assert piece_on(match, 0, "1a").id in supply
