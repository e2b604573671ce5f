from collections import Counter

import pytest
from msgspec.structs import replace

from spieltisch import IllegalMove, Match
from spieltisch.kits.cards import Cards
from spieltisch.testing import check_game


def table(top, *hands, stock="D9 DT DQ DK DA C9 CT", game="mau-mau", **options):
    match = Match.new(game, len(hands), options, seed=1)
    held = tuple(Cards.of(hand.split(), seat) for seat, hand in enumerate(hands))
    match.state = replace(match.state, hands=held, stock=Cards.of(stock.split()), discards=tuple(top.split()))
    return match


def play(match, *moves):
    for move in moves:
        match.play(match.on_turn[0], move)
    return match


def offered(match):
    return match.on_turn[0], set(match.moves(match.on_turn[0]))


def sizes(match):
    return [hand["size"] for hand in match.view(None)["hands"]]


@pytest.mark.parametrize(
    ("seats", "each", "cards"), [(2, 7, 32), (3, 5, 32), (4, 5, 32), (5, 5, 64), (8, 5, 64)]
)
def test_the_deal(seats, each, cards):
    match = Match.new("mau-mau", seats)
    assert (sizes(match), match.view(0)["stock"]["size"], match.on_turn) == (
        [each] * seats,
        cards - each * seats - 1,
        [0],
    )


def test_a_card_matches_in_suit_or_rank_and_one_who_can_must_play():
    match = table("H9", "HK S9 SK", "CA")
    assert offered(match) == (0, {"HK", "S9"})
    with pytest.raises(IllegalMove, match="suit or in rank"):
        play(match, "SK")
    assert "draw" in offered(table("H9", "HK", "CA", free_draw=True))[1]


def test_only_the_drawn_card_may_be_laid_and_it_need_not_be():
    assert offered(play(table("H9", "HK SK", "CA", free_draw=True), "draw")) == (0, {"D9", "pass"})
    assert offered(play(table("H8", "SK", "CA"), "draw")) == (0, {"pass"})


@pytest.mark.parametrize("top", ["H7", "H8", "HJ", "HA"])
def test_the_first_open_card_has_no_effect(top):
    assert offered(table(top, "HK SK", "CA")) == (0, {"HK"})


def test_sevens_add_up_and_a_jack_does_not_help():
    match = play(table("H9", "H7 SK", "S7 HJ HK", "SA CK"), "H7")
    assert offered(match) == (1, {"S7", "draw"})
    play(match, "S7", "draw")
    assert (sizes(match), offered(match)) == ([1, 2, 6], (2, {"SA", "pass"}))


@pytest.mark.parametrize(
    ("rule", "after_one", "after_sevens"), [("always", 0, 1), ("not_after_sevens", 0, 0), ("never", 1, 0)]
)
def test_laying_after_drawing(rule, after_one, after_sevens):
    assert play(table("H9", "SK", "CA", after_draw=rule), "draw").on_turn == [after_one]
    assert play(table("H9", "H7 SK", "CA", after_draw=rule), "H7", "draw").on_turn == [after_sevens]


def test_an_eight_skips_or_is_passed_on():
    hands = "H8 SK", "S8 HK", "SA CA"
    assert play(table("H9", *hands), "H8").on_turn == [2]
    match = play(table("H9", *hands, pass_eights=True), "H8")
    assert offered(match) == (1, {"S8", "pass"})
    assert offered(play(match, "S8")) == (2, {"pass"})
    assert offered(play(match, "pass")) == (0, {"SK"})


@pytest.mark.parametrize(("game", "cards"), [("mau-mau", {"DA"}), ("maumau", {"DA", "DJ", "draw"})])
def test_a_jack_goes_on_anything_and_asks_for_a_suit(game, cards):
    assert offered(play(table("H9", "SJ SK", "SA DA DJ", game=game), "SJ", "diamonds")) == (1, cards)


def test_another_card_after_an_ace_is_an_option():
    assert play(table("H9", "HA HK SK", "CA"), "HA").on_turn == [1]
    assert offered(play(table("H9", "HA HK SK", "CA", ace_again=True), "HA")) == (0, {"HK", "pass"})


def test_mau_is_called_by_itself():
    assert play(table("H9", "HK SK", "CA"), "HK").events(None)[-1].key == "event.mau"


def test_the_rest_count_their_hands():
    outcome = play(table("H9", "HK", "C7 C8 S9 ST", "SQ SK SA SJ"), "HK").outcome
    assert (outcome.scores, outcome.ranks) == ((0, 34, 38), (1, 2, 3))


def test_a_final_seven_is_drawn_before_scoring():
    assert play(table("H9", "H7", "SQ"), "H7").outcome.scores == (0, 3 + 9 + 10)


def test_the_next_round_is_dealt_after_its_result_was_shown_and_the_lead_moves_on():
    match = play(table("H9", "HK", "SA", rounds=2), "HK")
    assert (match.outcome, match.on_turn, sizes(match), match.view(0)["rounds"]) == (
        None,
        [1],
        [7, 7],
        [[0, 11]],
    )
    assert match.last.steps[0].state.phase == "scored"


def test_places_are_played_out():
    match = play(table("H9", "HK SA", "HQ", "HT", scoring="places"), "HK", "HQ")
    assert match.outcome is None
    assert play(match, "HT").outcome.ranks == (3, 1, 2)


def test_the_discards_become_the_stock_and_one_draws_what_there_is():
    match = play(table("CA H9", "H7 SK", "SQ", stock=""), "H7", "draw")
    assert (sizes(match), match.view(0)["discards"]) == ([1, 3], ["H7"])
    match = play(table("H9", "SK", "SQ", stock=""), "draw")
    assert (sizes(match), match.on_turn) == ([1, 1], [1])


def test_the_chat_rooms_shorthands():
    match = play(table("H9", "SK CJ", "DA SQ", game="maumau"), "1", "Pik", "z", "n")
    assert match.history(None) == ["CJ", "spades", "draw", "pass"]


def test_a_leavers_cards_go_under_the_stock_and_the_rest_play_on():
    match = table("H9", "SK CA", "HK", "HQ SA")
    match.leave(0)
    assert (match.on_turn, match.state.stock.cards[-2:]) == ([1], ("SK", "CA"))
    assert play(match, "HK").outcome.ranks == (3, 1, 2)


def test_no_card_is_created_or_lost():
    def whole(game, state):
        piles = (state.discards, state.stock.cards, *(hand.cards for hand in state.hands))
        return Counter(card for pile in piles for card in pile) == Counter(game.deck)

    check_game("mau-mau", 8, invariant=whole, seconds=1)
