import pytest
from msgspec.structs import replace

from spieltisch import Match
from spieltisch.referee.inputs import Input
from tests.plugins.boards import assert_refused, bot_move, perft, play


def position(drawn=None, free=None, seats=2):
    """Either these lines are drawn, or all but these."""
    match = Match.new("dots-and-boxes", seats)
    paper = match.game.paper
    there = set(paper.names) - set(free.split()) if free else set(drawn.split())
    lines = "".join("1" if name in there else "." for name in paper.names)
    boxes = "".join("." if "." in (lines[side] for side in sides) else "1" for sides in paper.sides)
    match.state = replace(match.state, lines=lines, boxes=boxes)
    return match


def last_move(match):
    return match.inputs[-1].move[0]


def test_known_move_counts():
    assert perft("dots-and-boxes", 3) == [60, 3540, 205320]


@pytest.mark.parametrize(("size", "lines"), [(5, 60), (7, 112), (9, 180)])
def test_sizes(size, lines):
    assert len(Match.new("dots-and-boxes", options={"size": size}).moves(0)) == lines


@pytest.mark.parametrize("typed", ["a1-b1", "A1 B1", "b1a1"])
def test_a_line_is_named_by_its_dots_and_drawn_once(typed):
    match = Match.new("dots-and-boxes")
    play(match, typed)
    assert last_move(match) == "a1-b1"
    assert_refused(match, typed, "drawn")
    assert_refused(match, "a1-b2", "no_line")


def test_the_fourth_side_wins_the_box_and_another_turn():
    match = Match.new("dots-and-boxes", 3)
    play(match, "a1-b1", "a1-a2", "a2-b2", "b1-b2")
    assert (match.on_turn, match.game.standing(match.state).scores) == ([0], (1, 0, 0))
    play(match, "e6-f6")
    assert match.on_turn == [1]


def test_one_line_closes_two_boxes_and_the_most_boxes_win():
    match = position(free="b1-b2")
    play(match, "b1-b2")
    assert (match.outcome.ranks, match.outcome.scores) == ((2, 1), (2, 23))


def test_the_timeout_move_gives_no_third_side_while_it_can_avoid_it():
    match = Match.new("dots-and-boxes")
    sides = match.game.paper.sides

    def has_third_side(lines):
        return any(sum(lines[side] != "." for side in box) == 3 for box in sides)

    while not has_third_side(before := match.state.lines):
        play(match, match.game.timeout_move(match.state, *match.on_turn))
        last = before
    free = [line for line, drawn in enumerate(last) if drawn == "."]
    assert all(has_third_side(f"{last[:line]}0{last[line + 1 :]}") for line in free)


def test_the_timeout_move_takes_a_box():
    match = position("c3-d3 c3-c4 c4-d4")
    match.timeout(0)
    assert last_move(match) == "d3-d4"


def test_the_timeout_move_opens_the_shortest_chain():
    match = position(free="a1-a2 b1-b2 c1-c2 c1-d1 e6-f6 f5-f6")
    match.timeout(0)
    assert last_move(match) in ("e6-f6", "f5-f6")


def test_only_the_strong_bot_leaves_two_boxes_to_win_a_longer_chain():
    match = position(free="b1-b2 b1-c1 a5-a6 b5-b6 c5-c6 d5-d6 e5-e6 f5-f6")
    assert (bot_move(match, "normal"), bot_move(match, "strong")) == ("b1-b2", "b1-c1")


def test_the_others_play_on_and_a_leaver_comes_last():
    match = position(free="a1-b1", seats=3)
    match.state = replace(match.state, turn=1)
    match.leave(1)
    match.play(2, "a1-b1")
    assert (match.outcome.ranks, match.outcome.scores) == ((2, 3, 1), (0, 24, 1))


def test_leaving_a_duel_loses_it():
    match = position(free="a1-b1")
    match.leave(1)
    assert match.outcome.ranks == (1, 2)


def test_a_resignation_is_named_as_one_and_nobody_is_asked_to_draw_any_more():
    match = position(free="a1-b1")
    assert match.scene(0).status.key == "status.close" and match.scene(1).status is None
    match.submit(Input("resign", 1))
    assert match.outcome.reason.key == "outcome.resigned"
    assert match.scene(0).status is None


def test_of_two_leavers_the_earlier_is_lower_whatever_their_boxes():
    match = position(free="a1-b1", seats=4)
    match.leave(1)
    match.leave(3)
    match.play(0, "a1-b1")
    assert (match.outcome.ranks, match.outcome.scores) == ((1, 4, 2, 3), (1, 24, 0, 0))
