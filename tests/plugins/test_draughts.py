import pytest
from msgspec.structs import replace

from spieltisch import Context, Match
from spieltisch_games.draughts.paths import NAMES, captures
from spieltisch_games.draughts.rules import State
from tests.plugins.boards import assert_refused, perft, piece_on, play

BOTH = pytest.mark.parametrize("rules", ["draughts", "dame"])


def position(white, black, rules="draughts", **options):
    """A capital letter makes a king."""
    match = Match.new(rules, options=options)
    pieces = {
        name.lower(): sign.upper() if name[0].isupper() else sign
        for sign, names in (("w", white), ("b", black))
        for name in names.split()
    }
    match.state = State("".join(pieces.get(name, ".") for name in NAMES))
    return match


def pieces(match, man):
    found = zip(NAMES, match.state.cells, strict=True)
    return {name.upper() if sign.isupper() else name for name, sign in found if sign.lower() == man}


def test_known_move_counts():
    assert perft("draughts", 6) == [7, 49, 302, 1469, 7361, 36768]


def test_a_man_neither_moves_nor_captures_backwards():
    match = position("d4", "c3 h8")
    assert set(match.moves(0)) == {"d4 c5", "d4 e5"}
    assert_refused(match, "d4 b2", "man")


def test_capturing_is_a_duty_and_a_chain_is_one_move():
    match = position("c3 h2", "d4 d6 h8")
    assert match.moves(0) == ["c3 e5 c7"]
    assert_refused(match, "h2 g3", "must_capture")
    assert_refused(match, "c3 e5", "go_on")
    play(match, "c3 e5 c7")
    assert (pieces(match, "b"), match.on_turn) == ({"h8"}, [1])


@pytest.mark.parametrize(
    ("white", "black", "move", "reason"),
    [
        ("a1", "b2 d4 h8", "a1 c3 e5 f6", "chain_over"),
        ("a1", "b2 d4 h8", "a1 c3 b4", "go_on"),
        ("a1", "b2 d4 h8", "a1 a3", "must_capture"),
        ("b6", "c7 e7", "b6 d8 f6", "crowned"),
    ],
)
def test_a_chain_is_refused_for_the_step_that_is_wrong(white, black, move, reason):
    assert_refused(position(white, black), move, reason)


def test_the_shorter_capture_may_be_chosen():
    assert set(position("c3", "b4 d4 d6").moves(0)) == {"c3 a5", "c3 e5 c7"}


@BOTH
def test_crowning_ends_the_move(rules):
    match = position("b6", "c7 e7", rules)
    assert not [move for move in match.moves(0) if move.startswith("b6 d8 ")]
    play(match, "b6 d8")
    assert (pieces(match, "w"), match.state.huffable) == ({"D8"}, ())


def test_a_king_slides_both_ways_up_to_a_piece():
    moves = position("C3 f6", "h8").moves(0)
    assert {move[3:] for move in moves if move.startswith("c3")} == {
        "a1",
        "b2",
        "d4",
        "e5",
        "a5",
        "b4",
        "d2",
        "e1",
    }


def test_a_king_captures_from_afar_and_lands_directly_behind():
    assert position("A1", "e5").moves(0) == ["a1 f6"]


def test_a_king_cannot_jump_two_in_a_row():
    assert set(position("A1", "d4 e5").moves(0)) == {"a1 b2", "a1 c3"}


def test_a_king_can_capture_its_way_back_to_where_it_stood():
    match = position("E1", "d2 d4 f4 f2 a7")
    play(match, "e1 c3 e5 g3 e1")
    assert (pieces(match, "w"), pieces(match, "b")) == ({"E1"}, {"a7"})


def test_a_man_captures_a_king():
    assert position("c3", "D4 h8").moves(0) == ["c3 e5"]


def test_kings_go_first_only_by_option():
    assert set(position("A1 h4", "d4 g5").moves(0)) == {"a1 e5", "h4 f6"}
    match = position("A1 h4", "d4 g5", kings_first=True)
    assert match.moves(0) == ["a1 e5"]
    assert_refused(match, "h4 f6", "kings_first")


def test_without_huffing_no_piece_can_be_removed():
    match = position("c3 h2", "d4 h8")
    assert_refused(match, "h2 g3", "must_capture")
    play(match, "c3 e5")
    assert_refused(match, "e5", "not_yours")


def test_a_missed_capture_may_be_huffed_before_the_own_move():
    match = position("c3 h2", "d4 h8", "dame")
    play(match, "h2 g3")
    assert_refused(match, "g3", "not_yours")
    play(match, "c3")
    assert (pieces(match, "w"), match.on_turn) == ({"g3"}, [1])


def test_a_piece_that_moved_away_from_its_capture_is_huffed_where_it_stands():
    match = position("c3 h2", "d4 h8", "dame")
    play(match, "c3 b4")
    assert match.state.huffable == ("b4",)


@pytest.mark.parametrize("move", ["c3 e5", "c3 e5 e5"])
def test_an_unfinished_capture_may_be_huffed(move):
    match = position("c3 h2", "d4 d6 h8", "dame")
    play(match, move, "e5")
    assert (pieces(match, "w"), pieces(match, "b")) == ({"h2"}, {"d6", "h8"})


def test_one_finished_capture_excuses_the_others():
    match = position("c3 h2", "b4 g3 h8", "dame")
    play(match, "c3 a5")
    assert match.state.huffable == ()


def test_a_king_is_huffed_when_a_man_captured_in_its_place():
    match = position("A1 h4", "d4 g5", "dame")
    play(match, "h4 f6")
    assert match.state.huffable == ("a1",)


def test_only_one_piece_is_huffed():
    match = position("c3 h2 a1", "b4 g3 h8", "dame")
    play(match, "a1 b2")
    assert set(match.state.huffable) == {"c3", "h2"}
    play(match, "c3")
    assert_refused(match, "h2", "not_yours")


def test_the_right_to_huff_lapses_with_the_own_move():
    match = position("c3 h2", "b4 a5 h8", "dame")
    match.state = replace(match.state, turn=1, huffable=("h2",))
    play(match, "b4 d2", "h2 g3")
    assert_refused(match, "g3", "not_yours")


def test_huffing_the_last_piece_wins():
    match = position("c3", "d4", "dame")
    play(match, "c3 b4", "b4")
    assert match.outcome.ranks == (2, 1)


@BOTH
def test_a_side_that_cannot_move_loses(rules):
    match = position("g1 a3", "h2", rules)
    assert_refused(match, "a", "not_stuck")
    play(match, "a3 b4")
    assert (match.outcome.ranks, match.outcome.reason.key) == ((1, 2), "outcome.blocked")


def test_the_third_repetition_draws():
    match = position("C1", "H8")
    there_and_back = ["c1 d2", "h8 g7", "d2 c1", "g7 h8"]
    play(match, *there_and_back, *there_and_back[:3])
    assert match.outcome is None
    play(match, "g7 h8")
    assert match.outcome.ranks == (1, 1)


def test_25_king_moves_each_without_a_capture_draw():
    match = position("C1", "H8")
    seen = {match.state.cells}
    for _ in range(50):
        assert match.outcome is None
        seat, game = match.state.turn, match.game
        afters = {
            move: game.apply(match.state, seat, move, Context(None)) for move in game.moves(match.state, seat)
        }
        calm = (move for move, after in afters.items() if not captures(after.cells, 1 - seat))
        play(match, next(move for move in calm if afters[move].cells not in seen))
        seen.add(match.state.cells)
    assert match.outcome.reason.key == "outcome.idle_kings"


def test_each_seat_has_its_own_pieces_below_and_a_piece_travels_along_its_chain():
    match = position("c3", "d4 d6 h8")
    before = piece_on(match, 0, "c3")
    assert (before.y, piece_on(match, 1, "c3").y) == (5, 2)
    play(match, "c3 e5 c7")
    after = piece_on(match, 0, "c7")
    assert (after.id, after.via) == (before.id, ((before.x + 2, 3),))
