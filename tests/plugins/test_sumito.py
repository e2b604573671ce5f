import pytest
from msgspec.structs import replace

from spieltisch import Match
from spieltisch_games.sumito.rules import State
from spieltisch_games.sumito.shifts import GRID
from tests.plugins.boards import assert_refused, bot_move, nodes, perft, piece_on, play


def position(black, white, **fields):
    match = Match.new("sumito")
    owners = dict.fromkeys(black.split(), "0") | dict.fromkeys(white.split(), "1")
    match.state = State("".join(owners.get(name, ".") for name in GRID.names), **fields)
    return match


def marbles(match, seat):
    return " ".join(
        name for name, owner in zip(GRID.names, match.state.cells, strict=True) if owner == str(seat)
    )


def test_known_move_counts():
    assert perft("sumito", 2) == [44, 1936]


def test_the_standard_opening():
    match = Match.new("sumito")
    assert len(match.state.cells) == 61
    assert marbles(match, 0) == "a1 a2 a3 a4 a5 b1 b2 b3 b4 b5 b6 c3 c4 c5"
    assert marbles(match, 1) == "g5 g6 g7 h4 h5 h6 h7 h8 h9 i5 i6 i7 i8 i9"
    assert len(match.moves(0)) == 44


@pytest.mark.parametrize(
    ("target", "after"),
    [
        ("e7", "e5 e6 e7"),
        ("e3", "e3 e4 e5"),
        ("f7", "f5 f6 f7"),
        ("f4", "f4 f5 f6"),
        ("d3", "d3 d4 d5"),
        ("d6", "d4 d5 d6"),
    ],
)
def test_a_line_chosen_in_any_order_goes_any_of_six_ways(target, after):
    match = position("e4 e5 e6", "i9")
    play(match, f"e5 e6 e4 {target}")
    assert marbles(match, 0) == after


@pytest.mark.parametrize(
    ("black", "white", "target", "after"),
    [("e2 e3", "e4", "e4", "e5"), ("e1 e2 e3", "e4", "e4", "e5"), ("e1 e2 e3", "e4 e5", "e4", "e5 e6")],
)
def test_more_push_fewer(black, white, target, after):
    match = position(black, white)
    play(match, f"{black} {target}")
    assert marbles(match, 1) == after


@pytest.mark.parametrize(
    ("black", "white", "move", "reason"),
    [
        ("e3", "e4", "e3 e4", "too_few"),
        ("e2 e3", "e4 e5", "e2 e3 e4", "too_few"),
        ("e1 e2 e3", "e4 e5 e6", "e1 e2 e3 e4", "too_few"),
        ("e1 e2 e3 e4", "e5 e6 e7", "e1 e2 e3 e4 e5", "no_line"),
        ("e2 e3 e5", "e4", "e2 e3 e4", "no_room"),
        ("e2 e3", "f3", "e2 e3 f4", "sideways"),
        ("e2 e3 f3", "i9", "e2 e3 f4", "own_in_the_way"),
        ("e2 e4", "i9", "e2 e4 e5", "no_line"),
        ("e2", "e3", "e3 e4", "not_yours"),
    ],
)
def test_what_cannot_be_moved(black, white, move, reason):
    assert_refused(position(black, white), move, reason)


def test_own_marbles_stay_on_the_board():
    assert set(position("a1", "i9").moves(0)) == {"a1 a2", "a1 b1", "a1 b2"}


def test_a_marble_pushed_over_the_edge_is_out_and_glides_to_the_tray():
    match = position("e5 e6 e7", "e8 e9")
    first, second = (piece_on(match, 0, name).id for name in ("e8", "e9"))
    play(match, "e5 e6 e7 e8")
    assert (marbles(match, 0), marbles(match, 1)) == ("e6 e7 e8", "e9")
    assert match.game.standing(match.state).scores == (1, 0)
    assert (nodes(match, 0)[first].token, nodes(match, 0)[second].token) == ("e9", None)


def test_the_sixth_marble_wins():
    match = position("e7 e8", "e9 a1", won=("vwxyz", "tu"))
    play(match, "e7 e8 e9")
    assert (match.outcome.ranks, match.outcome.scores) == ((1, 2), (6, 2))


def test_the_third_repetition_draws_whoever_leads():
    match = position("a1", "i9", won=("xyz", ""))
    there_and_back = ["a1 a2", "i9 i8", "a2 a1", "i8 i9"]
    play(match, *there_and_back, *there_and_back[:3])
    assert match.outcome is None
    play(match, "i8 i9")
    assert match.outcome.ranks == (1, 1)


@pytest.mark.parametrize(("won", "ranks"), [(("x", "yz"), (2, 1)), (("x", "y"), (1, 1))])
def test_after_200_moves_each_more_pushed_out_wins(won, ranks):
    match = position("a1", "i9", won=won, played=398)
    play(match, "a1 a2")
    assert match.outcome is None
    play(match, "i9 i8")
    assert match.outcome.ranks == ranks


def test_a_side_that_cannot_move_loses():
    match = position("a2 b1 c3", "a1")
    play(match, "c3 b2")
    assert match.outcome.ranks == (1, 2)


@pytest.mark.parametrize("level", ["normal", "strong"])
def test_bots_take_a_win_and_step_away_from_a_loss(level):
    match = position("e7 e8 c3", "e9 g5", won=("vwxyz", "qrstu"))
    assert bot_move(match, level) == "e7 e8 e9"
    match.state = replace(match.state, turn=1)
    assert bot_move(match, level).startswith("e9")


def test_each_seat_has_its_home_rows_below():
    match = Match.new("sumito")
    assert piece_on(match, 0, "a1").y == piece_on(match, 1, "i9").y > piece_on(match, 0, "i9").y
