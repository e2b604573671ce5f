import pytest

from tests.plugins.trick_tables import (
    bot_move,
    dealt,
    ending,
    explained,
    panel,
    play,
    play_cards,
    refusal,
    scores,
)

ALONE = "play, pass, pass, pass"
CALL = "partner acorns"
# Seat 0 declares, and seat 2 has the ace of acorns.
PLAIN = ("CQ CJ C7", "SQ SJ", "CA", "")
TWO = ("CQ SQ CJ SJ C7", "HQ HJ", "CA", "")
THREE = ("CQ SQ HQ CJ SJ HJ C7", "DQ DJ", "CA", "")
SHARED_FIVE = ("CQ HQ C7", "SJ", "CA SQ DQ CJ", "")
WITHOUT_THREE = ("DQ HJ C7", "CQ SQ CJ SJ", "CA", "HQ")
INTO_THE_SUIT = ("CJ SJ HJ DJ SA ST", "SK", "", "")


def declared(hands, game, **options):
    return play(dealt("schafkopf", *hands, **options), f"{ALONE}, declare {game}")


@pytest.mark.parametrize(
    ("hands", "game", "made", "tricks", "options", "value"),
    [
        (PLAIN, CALL, 61, None, {}, 10),
        (PLAIN, CALL, 60, None, {}, -10),
        (PLAIN, CALL, 61, None, {"tariff": 20}, 20),
        (PLAIN, CALL, 89, None, {}, 10),
        (PLAIN, CALL, 90, None, {}, 20),
        (PLAIN, CALL, 90, None, {"free_with_30": True}, 10),
        (PLAIN, CALL, 91, None, {"free_with_30": True}, 20),
        (PLAIN, CALL, 31, None, {}, -10),
        (PLAIN, CALL, 30, None, {}, -20),
        (PLAIN, CALL, 30, None, {"free_with_30": True}, -20),
        (PLAIN, CALL, 120, 8, {"tariff": 20}, 40),
        (PLAIN, CALL, 0, 0, {}, -30),
        # Runners.
        (TWO, CALL, 70, None, {}, 10),
        (THREE, CALL, 70, None, {}, 40),
        (THREE, CALL, 50, None, {}, -40),
        (SHARED_FIVE, CALL, 70, None, {}, 60),
        (WITHOUT_THREE, CALL, 70, None, {}, 40),
        (TWO, "wenz", 70, None, {}, 70),
        (TWO, "farbwenz bells", 70, None, {}, 50),
        (THREE, "farbwenz bells", 70, None, {}, 80),
        (WITHOUT_THREE, "wenz", 60, None, {}, -70),
        (INTO_THE_SUIT, "farbwenz leaves", 70, None, {}, 110),
        (INTO_THE_SUIT, "wenz", 70, None, {}, 90),
        # Single games.
        (PLAIN, "solo hearts", 61, None, {}, 50),
        (PLAIN, "solo hearts", 60, None, {"tariff": 20}, -50),
        (PLAIN, "wenz", 61, None, {}, 50),
        (THREE, "solo leaves", 90, None, {}, 90),
        (THREE, "solo leaves", 120, 8, {}, 100),
        (PLAIN, "solo leaves tout", 120, 8, {}, 100),
        (THREE, "solo leaves tout", 120, 8, {}, 160),
        (THREE, "solo leaves tout", 100, 7, {}, -160),
        (TWO, "wenz tout", 120, 8, {}, 140),
        (TWO, "farbwenz acorns tout", 120, 8, {}, 100),
    ],
)
def test_tariff(hands, game, made, tricks, options, value):
    match = declared(hands, game, **options)
    party, expected = ([0, 2], [value, -value] * 2) if game == CALL else ([0], [3 * value, *[-value] * 3])
    assert scores(match, ending(match, party, made, tricks=tricks)) == expected


def test_a_trick_without_eyes_saves_from_schwarz():
    match = declared(("CQ CJ C7", "SQ S7", "CA D7", "H7"), CALL)
    assert scores(match, ending(match, [0, 2], 120, tricks=7))[0] == 20


@pytest.mark.parametrize(("calls", "value"), [("1: stoss", 100), ("3: stoss, 2: retour", 200)])
def test_stoss_and_retour_double_everything(calls, value):
    match = play(declared(THREE, CALL), calls)
    assert scores(match, ending(match, [0, 2], 95))[0] == value


def test_the_result_is_explained_line_by_line():
    match = play(declared(THREE, "solo leaves"), "1: stoss")
    assert explained(match, ending(match, [0], 95)) == [
        "Solo in leaves: 50",
        "Schneider: +10",
        "With 3 runners: +30",
        "Stoß doubles it: 180",
        "3 × 180 for Seat 1: +540",
    ]


def test_stoss_is_for_defenders_before_their_first_card_and_retour_before_the_next():
    match = declared(PLAIN, CALL)
    assert [seat for seat in range(4) if "stoss" in match.moves(seat)] == [1, 3]
    play_cards(match, 2)
    assert [seat for seat in range(4) if "stoss" in match.moves(seat)] == [3]
    play_cards(play(match, "3: stoss"), 1)
    assert [seat for seat in range(4) if "retour" in match.moves(seat)] == [0]


def test_one_calls_a_suit_that_one_holds_without_its_ace_and_never_hearts():
    match = play(dealt("schafkopf", "C7 SA S7 DQ DJ H7 H8 H9"), ALONE)
    assert [move for move in match.moves(0) if "partner" in move] == ["declare partner acorns"]
    assert "plain card" in refusal(match, "declare partner bells")


@pytest.mark.parametrize(
    ("bids", "declarer", "lowest"),
    [
        ("bid partner, pass", 0, "declare partner acorns"),
        ("bid partner, bid wenz, pass", 2, "declare wenz"),
        ("bid partner, bid wenz, bid wenz, pass", 0, "declare wenz"),
        ("bid solo, bid farbwenz tout, pass", 2, "declare farbwenz acorns tout"),
    ],
)
def test_the_higher_game_plays_and_the_earlier_seat_among_equals(bids, declarer, lowest):
    match = play(dealt("schafkopf", *PLAIN), f"play, pass, play, pass, {bids}")
    assert match.on_turn == [declarer] and match.moves(declarer)[0] == lowest


def test_a_later_seat_must_go_higher_and_the_first_cannot_back_out():
    match = play(dealt("schafkopf"), "play, play, pass, pass")
    assert "would play" in refusal(match, "pass")
    assert "higher game" in refusal(play(match, "bid wenz"), "bid wenz")


def test_four_passes_throw_the_deal_in():
    assert play(dealt("schafkopf"), "pass, pass, pass, pass").outcome.scores == (0, 0, 0, 0)


@pytest.mark.parametrize(
    ("game", "order"),
    [
        (CALL, "SQ DQ CJ H7 CT CK SA D9"),
        ("solo bells", "SQ DQ CJ D9 CT CK H7 SA"),
        ("farbwenz leaves", "CJ SA SQ CT CK H7 DQ D9"),
        ("wenz", "CJ CT CK H7 SA SQ DQ D9"),
    ],
)
def test_each_game_has_its_order_in_bavarian_cards(game, order):
    cards = panel(declared(["D9 SA CK CT H7 CJ DQ SQ"], game), 0, "hand").nodes
    assert " ".join(card.face for card in cards) == order and {card.deck for card in cards} == {"bavarian"}


def called(partner):
    """Seat 1 calls, and forehand has the ace."""
    hands = (partner, "CT HA HT HK H9 H8 CQ SQ", "CK SA ST SK S9 S8 DA DT")
    return play(dealt("schafkopf", *hands), f"pass, play, pass, pass, declare {CALL}")


def test_the_called_ace_must_fall_when_its_suit_is_led():
    match = play(declared(("C7", "C8", "CA CT"), CALL), "C7, C8")
    assert match.moves(2) == ["CA"] and "must play the ace" in refusal(match, "CT")


def test_running_away_takes_four_cards_and_frees_the_ace():
    assert "four of it" in refusal(called("CA C9 C8 S7 D7 D8 D9 DK"), "C8")
    match = play(called("CA C9 C8 C7 D7 D8 D9 DK"), "C7, CT, CK, S7, CQ, SA, DJ")
    assert "CA" in match.moves(0)
    assert match.position.view(None).known_parties() == {0: True, 1: True, 2: False, 3: False}


def test_the_called_ace_is_not_thrown_off_before_the_last_trick():
    match = play(called("CA C9 C8 C7 D7 D8 D9 DK"), "D7, HA, DA, S7")
    for trump in ("CQ", "SQ", "HT", "HK", "H9", "H8"):
        if match.on_turn != [1]:
            break
        play_cards(play(match, trump), 2)
        assert "cannot be thrown off" in refusal(match, "CA")
        play_cards(match, 1)
    assert len(match.state.tricks) > 2
    assert play_cards(match, 32 - len(match.state.plays())).outcome


def test_the_partner_is_known_only_to_the_partner():
    match = declared(PLAIN, CALL)
    assert match.position.view(0).known_parties() == match.position.view(None).known_parties() == {0: True}
    assert match.position.view(1).known_parties() == {0: True, 1: False}
    assert match.position.view(2).known_parties() == {0: True, 1: False, 2: True, 3: False}


def test_a_tout_ends_with_its_first_lost_trick():
    match = declared(("DJ CQ", "CJ", "SJ", "HJ"), "wenz tout")
    assert play(match, "DJ, CJ, SJ, HJ").outcome.scores == (-480, 160, 160, 160)


def test_a_defending_bot_seeks_the_called_ace():
    hands = ("C7 C8 S7 S8 D7 D8 H7 H8", "C9", "CA")
    assert bot_move(play(dealt("schafkopf", *hands), f"pass, play, pass, pass, declare {CALL}"))[0] == "C"


def test_one_click_does_not_bind_a_seat_to_play():
    match = dealt("schafkopf")
    assert (match.notes(0), match.notes(1)) == (["play no"], [])
