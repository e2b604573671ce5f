import pytest

from spieltisch import IllegalMove, Match
from spieltisch_games.ludo.rules import State

YARD = (0, 0, 0, 0)


def table(*steps, dice=()):
    match = Match.new("ludo", len(steps), seed=1, fixed=dice)
    match.state = State(steps)
    return match


def play(match, moves):
    for move in moves.split():
        match.play(match.on_turn[0], move)
    return match


def node(match, seat, name):
    return next(node for node in match.scene(seat).panels[0].nodes if node.id == name)


def test_piece_moves_as_far_as_the_die_shows():
    match = play(table((5, 0, 0, 0), YARD, dice=[3]), "roll 1")
    assert (match.state.steps[0], match.on_turn) == ((8, 0, 0, 0), [1])


def test_six_brings_a_piece_to_the_first_field_and_rolls_again():
    match = play(table(YARD, YARD, dice=[6]), "roll 2")
    assert (match.state.steps[0], match.moves(0)) == ((0, 1, 0, 0), ["roll"])


def test_six_that_cannot_be_used_still_rolls_again():
    assert play(table((39, 42, 43, 44), YARD, dice=[6]), "roll").moves(0) == ["roll"]


@pytest.mark.parametrize("steps", [YARD, (44, 0, 0, 0), (41, 0, 0, 0)])
def test_nobody_on_the_track_gives_three_tries(steps):
    match = play(table(steps, YARD, dice=[4, 5, 4, 1, 1]), "roll roll")
    assert match.on_turn == [0]
    assert play(match, "roll").on_turn == [1]
    assert play(match, "roll roll").on_turn == [1]


def test_blocked_piece_on_the_track_gives_one_try():
    assert play(table((40, 0, 0, 0), YARD, dice=[5]), "roll").on_turn == [1]


@pytest.mark.parametrize(("seats", "theirs"), [(2, 28), (3, 38), (4, 38)])
def test_landing_on_another_colour_sends_it_back(seats, theirs):
    match = play(table((5, 0, 0, 0), (theirs, 2, 0, 0), *[YARD] * (seats - 2), dice=[3]), "roll 1")
    assert match.state.steps[1] == (0, 2, 0, 0)


def test_coming_out_captures_too():
    assert play(table(YARD, (21, 0, 0, 0), dice=[6]), "roll 1").state.steps[1] == YARD


def test_neither_capturing_nor_coming_out_is_a_duty():
    assert play(table((2, 15, 0, 0), (28, 0, 0, 0), dice=[6]), "roll").moves(0) == ["1", "2", "3", "4"]


def test_piece_in_the_goal_is_safe():
    assert play(table((19, 0, 0, 0), (41, 0, 0, 0), dice=[2]), "roll 1").state.steps[1] == (41, 0, 0, 0)


@pytest.mark.parametrize(
    ("steps", "die", "reason"),
    [
        ((0, 9, 0, 0), 5, "Only a six"),
        ((0, 1, 0, 0), 6, "own pieces"),
        ((6, 9, 0, 0), 3, "own pieces"),
        ((40, 9, 0, 0), 5, "beyond the goal"),
        ((39, 9, 41, 0), 3, "jump"),
        ((41, 9, 42, 0), 2, "jump"),
    ],
)
def test_blocked_piece_is_refused_with_its_reason(steps, die, reason):
    with pytest.raises(IllegalMove, match=reason):
        play(table(steps, YARD, dice=[die]), "roll 1")


def test_own_pieces_are_passed_on_the_track():
    assert play(table((38, 40, 0, 0), YARD, dice=[6]), "roll 1").state.steps[0][0] == 44


def test_places_are_played_out():
    match = play(table((35, 42, 43, 44), (3, 0, 0, 0), (40, 42, 43, 44), dice=[6, 1, 2, 1, 1]), "roll 1")
    assert play(match, "roll 1 roll").on_turn == [1]
    assert play(match, "roll 1 roll 1").outcome.ranks == (1, 3, 2)


def test_leaver_is_taken_off_and_comes_last():
    match = table((30, 0, 0, 0), (40, 42, 43, 44), YARD, dice=[1])
    match.leave(0)
    assert match.state.steps[0] == ()
    assert play(match, "roll 1").outcome.ranks == (3, 1, 2)


def test_timeout_rolls_and_then_takes_a_capture():
    match = table((15, 5, 0, 0), (28, 0, 0, 0), dice=[3])
    match.timeout(0)
    match.timeout(0)
    assert match.state.steps == ((15, 8, 0, 0), YARD)


def test_everyone_starts_at_the_bottom_of_their_own_board():
    match = table(*[(1, 0, 0, 0)] * 4)
    pieces = [node(match, seat, f"piece.{seat}.0") for seat in range(4)]
    assert {(piece.x, piece.y) for piece in pieces} == {(4, 10)}


def test_moved_piece_is_marked_and_travels_round_the_corner():
    piece = node(play(table((4, 0, 0, 0), YARD, dice=[3]), "roll 1"), 0, "piece.0.0")
    assert (piece.mark, piece.via, (piece.x, piece.y)) == ("last", ((4, 6), (3, 6)), (2, 6))


def test_bot_clears_the_mouth_of_the_goal_first():
    match = table((41, 20, 0, 0), YARD, dice=[3])
    match.timeout(0)
    match.timeout(0)
    assert match.state.steps[0] == (44, 20, 0, 0)
