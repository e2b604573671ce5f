import pytest
from msgspec.structs import replace

from spieltisch import IllegalMove, Match
from spieltisch.arena import Contest, play_matches
from spieltisch.bots import decide
from spieltisch.kits.cards import deck
from spieltisch.testing import check_game
from spieltisch_games.schwimmen import Schwimmen

LOW, FAIR, GOOD, MIDDLE = "C7 S8 H9", "DK DQ C8", "HA HK S7", "ST C9 D7"


def dealt(*packets, choice="keep", lives=None, seats=None, **options):
    """The hands, the dealer's last, and then the second packet."""
    cards = " ".join(packets).split()
    order = cards + [card for card in deck() if card not in cards]
    match = Match.new("schwimmen", seats or len(packets) - 1, options, 1, fixed=[order])
    match.state = replace(match.state, lives=lives or match.state.lives)
    return play(match, choice)


def play(match, *moves):
    for move in moves:
        match.play(match.on_turn[0], move)
    return match


def closed(match):
    return play(match, *["pass"] * match.seats, "close", *["pass"] * (match.seats - 1))


def every_card_is_there(_, state):
    held = [card for pile in (state.stock, state.middle, *state.hands) for card in pile.cards]
    assert sorted([*held, *state.aside]) == sorted(deck())


@pytest.mark.parametrize(
    ("cards", "aces", "points"),
    [
        ("HA HT HJ", "plain", 31),
        ("C7 C8 HA", "plain", 15),
        ("C7 S9 HA", "plain", 11),
        ("C7 S7 H7", "fire", 30.5),
        ("CA SA HA", "thirty_one", 31),
        ("CA SA HA", "fire", 31),
        ("CA SA HA", "plain", 30.5),
    ],
)
def test_what_a_hand_counts(cards, aces, points):
    assert Match.new("schwimmen", options={"aces": aces}).game.points(cards.split()) == points


@pytest.mark.parametrize(("choice", "hand", "middle"), [("b", FAIR, MIDDLE), ("t", MIDDLE, FAIR)])
def test_the_dealer_keeps_or_takes_the_second_packet(choice, hand, middle):
    view = dealt(LOW, FAIR, MIDDLE, choice=choice).view(1)
    assert (view["hands"][1]["faces"], view["middle"]["faces"]) == (hand.split(), middle.split())


def test_the_dealer_does_not_see_the_second_packet():
    assert Match.new("schwimmen").view(1)["middle"]["faces"] is None


@pytest.mark.parametrize("move", ["C9 C7", "C7 C9", "2 1"])
def test_one_card_is_swapped(move):
    assert play(dealt(LOW, FAIR, MIDDLE), move).state.middle.cards == ("ST", "C7", "D7")


def test_all_cards_are_swapped():
    assert play(dealt(LOW, FAIR, MIDDLE), "a").state.middle.cards == tuple(LOW.split())


def test_the_middle_is_replaced_only_when_all_pass_in_a_row():
    match = play(dealt(LOW, FAIR, MIDDLE), "p", "all", "p")
    assert match.state.aside == ()
    assert play(match, "p").state.aside == tuple(FAIR.split())


def test_a_short_stock_takes_in_the_cards_that_were_put_aside():
    order = [suit + rank for rank in "789TJQKA" for suit in "CSHD"]
    match = play(dealt(*order, seats=9), *["pass"] * 9)
    assert (match.state.stock.size, match.state.middle.size, match.state.aside) == (2, 3, ())
    assert "event.reshuffled" in [event.key for event in match.events(None)]
    every_card_is_there(match.game, match.state)


def test_closing_waits_until_all_have_had_a_turn():
    with pytest.raises(IllegalMove, match="everybody has had a turn"):
        play(dealt(LOW, FAIR, MIDDLE), "pass", "s")


def test_after_closing_the_others_move_once_and_the_lowest_loses_a_life():
    match = closed(dealt(LOW, FAIR, GOOD, MIDDLE))
    assert (match.state.lives, match.state.dealer) == ((2, 3, 3), 0)
    assert match.last.steps[0].state.hands[1].faces.is_for(None, 3)


def test_all_who_tie_for_lowest_lose():
    assert closed(dealt(LOW, "S9 H8 D8", GOOD, MIDDLE)).state.lives == (2, 2, 3)


def test_31_ends_the_round_at_once():
    assert play(dealt(GOOD, FAIR, "HT C9 D7"), "HT S7").state.lives == (3, 2)


@pytest.mark.parametrize(
    ("aces", "lives"), [("thirty_one", (2, 3, 3)), ("fire", (2, 2, 3)), ("plain", (3, 3, 3))]
)
def test_three_aces(aces, lives):
    assert dealt(LOW, FAIR, "CA SA HA", MIDDLE, aces=aces).state.lives == lives


def test_7_8_9_may_be_replaced_before_ones_move_if_the_table_allows():
    assert "renew" not in dealt(GOOD, FAIR, LOW).moves(0)
    assert "renew" not in dealt(GOOD, FAIR, MIDDLE, renew=True).moves(0)
    match = play(dealt(GOOD, FAIR, LOW, renew=True), "t")
    assert (match.state.aside, match.on_turn) == (tuple(LOW.split()), [0])


def test_one_swims_without_lives_and_sinks_with_the_next_loss():
    assert closed(dealt(LOW, FAIR, MIDDLE, lives=(1, 1))).outcome is None
    assert closed(dealt(LOW, FAIR, MIDDLE, lives=(0, 0))).outcome.ranks == (2, 1)


def test_the_round_is_replayed_if_all_would_sink():
    match = closed(dealt(LOW, "S9 H8 D8", MIDDLE, lives=(0, 0)))
    assert (match.state.lives, match.state.phase) == ((0, 0), "choose")


def test_a_timeout_passes():
    match = dealt(LOW, FAIR, MIDDLE)
    match.timeout(0)
    assert match.history(None)[-1] == "pass"


def test_the_round_is_dealt_anew_without_a_leaver():
    match = dealt(LOW, FAIR, GOOD, MIDDLE)
    match.leave(2)
    assert ([hand.size for hand in match.state.hands], match.on_turn) == ([3, 3, 0], [0])


def test_no_card_is_made_or_lost():
    check_game("schwimmen", 8, invariant=every_card_is_there, seconds=0.7)


def test_the_bots_finish():
    assert len(list(play_matches(Contest(Schwimmen, ("easy", "normal", "strong"), {"renew": True}), 1))) == 1


@pytest.mark.parametrize("level", ["normal", "strong"])
def test_a_bot_takes_a_better_middle_rather_than_close(level):
    match = dealt("SQ ST S9", FAIR, "C7 D7 H7")
    match.state = replace(match.state, turns=2)
    assert decide(match.game, 0, match.position.view(0), [], level, 1) == ("all",)
