from collections import Counter

import pytest
from msgspec.structs import replace

from spieltisch import IllegalMove, Match
from spieltisch.bots import decide
from spieltisch.kits.cards import Cards
from spieltisch.testing import check_game
from spieltisch_games.stockpile.rules import Player
from tests.plugins.turns import play

ALL_CARDS = Counter({str(number): 12 for number in range(1, 13)} | {"W": 18})


def player(seat, hand, pile, discards=""):
    heaps = (*(tuple(heap.split()) for heap in discards.split("/")), (), (), ())[:4]
    top, *covered = pile.split()
    return Player(Cards.of(hand.split(), seat), Cards.of(covered), top, heaps)


def table(hand, pile="9 9", discards="", height=0, stock="8 8 8 8 8 8 8 8 8", rival=("7", "7 7 7")):
    match = Match.new("stockpile", seed=1)
    builds = (tuple(map(str, range(1, height + 1))), (), (), ())
    players = (player(0, hand, pile, discards), player(1, *rival))
    match.state = replace(match.state, players=players, builds=builds, stock=Cards.of(stock.split()))
    return match


@pytest.mark.parametrize(("seats", "pile"), [(2, 30), (3, 30), (4, 20), (5, 20), (6, 10)])
def test_the_seats_limit_the_piles(seats, pile):
    state = Match.new("stockpile", seats).state
    assert [one.pile for one in state.players] == [pile] * seats
    assert state.stock.size == 162 - seats * pile - 5
    assert Match.new("stockpile", seats, {"pile": 7}).state.players[0].pile == 7


@pytest.mark.parametrize(("pile", "key"), [("1 9", "status.play"), ("2 9", "status.discard")])
def test_the_status_says_when_only_a_discard_is_left(pile, key):
    assert table("3 5", pile=pile).scene(0).status.key == key


def test_one_builds_upwards_from_hand_pile_and_the_top_of_a_discard_pile():
    match = table("3 5", pile="3 9", discards="9 3/3 9", height=2)
    assert {move for move in match.moves(0) if "b" in move} == {"3 b1", "pile b1", "d1 b1"}
    with pytest.raises(IllegalMove, match="needs the 3"):
        play(match, "5 b1")


def test_a_joker_is_the_number_that_is_due():
    assert play(table("W 4 9", height=2), "W b1", "4 b1").builds[0] == ("1", "2", "W", "4")


def test_a_discard_from_the_hand_ends_the_turn_and_the_next_hand_is_filled():
    match = table("5 6")
    with pytest.raises(IllegalMove, match="from your hand"):
        play(match, "pile d1")
    with pytest.raises(IllegalMove, match="by discarding"):
        play(match, "pass")
    state = play(match, "5 d2")
    assert (state.turn, [one.hand.size for one in state.players]) == (1, [1, 5])


def test_an_emptied_hand_is_filled_at_once():
    state = play(table("1"), "1 b1")
    assert (state.turn, state.players[0].hand.size) == (0, 5)


def test_a_twelve_clears_its_pile_which_returns_when_the_stock_runs_out():
    state = play(table("12 5", height=11), "12 b1")
    assert (state.builds[0], len(state.cleared)) == ((), 12)
    state = play(table("12", height=11, stock="8 8"), "12 b1")
    assert (state.players[0].hand.size, state.stock.size, state.cleared) == (5, 9, ())


def test_the_last_card_of_the_pile_wins():
    match = table("5", pile="1 2")
    play(match, "pile b1", "pile b1")
    assert (match.outcome.ranks, match.outcome.scores) == ((1, 2), (0, 3))


def test_when_all_are_stuck_the_smallest_pile_wins():
    match = table("", pile="9 9 9 9", discards="1", stock="", rival=("", "7 7 7"))
    play(match, "pass")
    assert match.outcome is None
    play(match, "pass")
    assert match.outcome.ranks == (2, 1)


def test_only_the_top_of_a_pile_is_open_even_to_its_owner():
    mine, theirs = Match.new("stockpile").view(0)["players"]
    assert mine["top"] and mine["covered"]["faces"] is None and theirs["hand"]["faces"] is None


def test_a_timeout_discards_and_keeps_the_joker():
    match = table("W 5")
    match.timeout(0)
    assert (match.on_turn, match.state.players[0].hand.cards) == ([1], ("W",))


def test_play_goes_on_without_a_leaver():
    match = Match.new("stockpile", 3, seed=1)
    match.leave(0)
    assert (match.on_turn, match.state.stock.size) == ([1], 162 - 90 - 5)


def test_the_normal_bot_spends_a_joker_to_reach_its_pile_and_for_nothing_else():
    def choice(match):
        return decide(match.game, 0, match.position.view(0), [], "normal", 1)

    assert choice(table("W 2 9", pile="3 3")) == ("W", "b1")
    assert choice(table("W 9", pile="7 7"))[0] == "9"


def every_card_is_there(game, state):
    heaps = [state.stock.cards, state.cleared, *state.builds]
    for one in state.players:
        heaps += [one.hand.cards, one.covered.cards, [one.top] if one.top else [], *one.discards]
    assert Counter(card for heap in heaps for card in heap) == ALL_CARDS


def test_conforms():
    check_game("stockpile", 5, invariant=every_card_is_there, seconds=1)
