import pytest
from msgspec.structs import replace

from spieltisch import IllegalMove, Match
from spieltisch.kits.cards import Cards
from spieltisch.testing import check_game
from tests.plugins.turns import play


def table(hand, *rows, pile="Y8 Y7 Y6 Y5 Y4 Y3 Y2 Y1", seats=2):
    """The rows are given from the base upwards."""
    match = Match.new("cheeky-rows", seats, seed=1)
    state = match.state
    match.state = replace(
        state,
        hands=(Cards.of(hand.split(), 0), *state.hands[1:]),
        piles=(Cards.of(pile.split()), *state.piles[1:]),
        table=tuple((card, row) for row, cards in enumerate(rows, 1) for card in cards.split()),
    )
    return match


FIVE = ("R1 1:1", "R1 1:2", "G3 3:1", "G3 3:2", "B5 5:1")


@pytest.mark.parametrize(("seats", "each"), [(2, 48), (3, 32), (4, 24)])
def test_the_cards_are_shared_out_evenly(seats, each):
    view = Match.new("dreist", seats).view(0)
    assert [hand["size"] for hand in view["hands"]] == [5] * seats
    assert view["piles"] == [{"faces": None, "size": each - 5}] * seats


@pytest.mark.parametrize(
    ("move", "reason"),
    [("B4 5:1", "above the 4"), ("B4 4:1", "same colour"), ("B4 4:2", "touch"), ("B3 3:1", "already")],
)
def test_where_a_card_cannot_go(move, reason):
    with pytest.raises(IllegalMove, match=reason):
        play(table("B4 B3", "R3"), move)


def test_a_card_may_hang_beside_or_below_another_and_a_gap_frees_the_colour():
    assert table("R8", "B7", "B7", "R7").moves(0) == ["R8 8:3"]
    assert table("B8", "R7", "B7", "R7 R8").moves(0) == ["B8 8:2", "B8 8:4"]
    assert table("B5", "R3").moves(0) == ["B5 5:1"]


def test_one_who_can_lay_must_and_may_then_stop_and_fill_up():
    match = table("R1 R5")
    for move in ("done", "R1 discard"):
        with pytest.raises(IllegalMove, match="must lay"):
            play(match, move)
    state = play(match, "R1 1:1", "done")
    assert (state.turn, state.hands[0].size, state.piles[0].size) == (1, 5, 4)


def test_one_who_cannot_lay_discards_a_card_for_good():
    match = table("B4", "R3")
    assert match.moves(0) == ["B4 discard"]
    assert (play(match, "B4 discard").out, match.on_turn) == (1, [1])


@pytest.mark.parametrize(
    ("row", "bonus"),
    [("R2", 0), ("R1 R2", 1), ("R2 R4", 1), ("R1 R2 R4 R5", 1), ("R4 R5 R6", 0), ("R1 R4", 0)],
)
def test_a_row_earns_a_draw_when_it_first_reaches_three(row, bonus):
    assert play(table("R3 G8", row), "R3 3:1").bonus == bonus


def test_the_draw_is_by_choice_and_lapses_with_the_next_card():
    assert play(table("R3 G8", "R1 R2"), "R3 3:1", "draw").hands[0].cards == ("G8", "Y8")
    with pytest.raises(IllegalMove, match="only after"):
        play(table("R3 G8 G6", "R1 R2"), "R3 3:1", "G8 8:1", "draw")


def test_a_third_colour_clears_the_column_and_all_that_hung_on_it():
    state = play(table("G4 G8", "R4 B2", "B2 B3 B4 B5"), "G4 4:3")
    assert (set(state.table), state.out, state.bonus) == ({("B2", 1), ("B2", 2), ("B3", 2)}, 4, 1)


def test_a_third_card_in_two_colours_clears_nothing():
    assert len(play(table("R4 G8", "R4", "B4"), "R4 4:3").table) == 3


def test_a_column_with_a_gap_is_cleared_too():
    assert play(table("G4 G8", "R4 R5", "R5", "B4 B5"), "G4 4:4").table == (("R5", 1), ("R5", 2), ("B5", 3))


def test_a_row_and_a_column_at_once_earn_two_draws():
    assert play(table("G4 G8", "R4 R5", "B4 B5", "G5 G6"), "G4 4:3").bonus == 2


def test_five_cards_in_a_turn_earn_two_gifts_which_go_under_any_piles():
    state = play(table("R1 R1 G3 G3 B5", seats=3), *FIVE, "give 2", "give 3")
    assert [pile.cards[-1] for pile in state.piles[1:]] == ["Y8", "Y7"]
    assert (state.turn, state.left(0)) == (1, 6)


def test_a_smaller_hand_or_a_card_left_over_earns_no_gift():
    assert play(table("R1 R1 G3 G3"), *FIVE[:4]).turn == 1
    assert play(table("R1 R1 G3 G3 B5 R6"), *FIVE, "done").turn == 1


def test_one_wins_with_pile_and_hand_empty_also_by_a_gift():
    match = table("R1 R1 G3 G3 B5", pile="Y1")
    play(match, *FIVE)
    assert match.outcome is None
    play(match, "give 2")
    assert (match.outcome.ranks, match.outcome.scores) == ((1, 2), (0, 49))


def test_an_empty_pile_gives_neither_a_draw_nor_new_cards():
    match = table("R3 G8", "R1 R2", pile="")
    assert play(match, "R3 3:1").bonus == 0
    assert play(match, "done").hands[0].cards == ("G8",)


def test_timeouts_lay_one_card_and_end_the_turn():
    match = table("R1 R5")
    match.timeout(0)
    match.timeout(0)
    assert (len(match.state.table), match.on_turn) == (1, [1])


def test_play_goes_on_without_a_leaver():
    match = table("R1", seats=3)
    match.leave(0)
    assert (match.on_turn, match.outcome) == ([1], None)


def every_card_is_there(game, state):
    cards = [card for pile in state.hands + state.piles for card in pile.cards]
    cards += [card for card, _ in state.table]
    assert len(cards) + state.out == 96 and all(cards.count(card) <= 3 for card in set(cards))


def test_conforms():
    check_game("cheeky-rows", 5, invariant=every_card_is_there, seconds=1)
