import pytest

from spieltisch import Match
from spieltisch.kits.cards import deck
from spieltisch.texts import Phrasebook
from tests.plugins.trick_tables import bot_move, ending, node, play, play_out, refusal, scores, stacked

WITH_1 = ("CJ HJ CA CT", "SJ")
WITH_2 = ("CJ SJ CA CT", "HJ")
WITH_6 = ("CJ SJ HJ DJ CA CT", "CK")
WITHOUT_3 = ("DJ CA CT", "CJ SJ HJ")
WITHOUT_5 = ("CT", "CJ SJ HJ DJ CA")


def table(first="", second="", beneath="", **options):
    """The cards lie open from the first pile on, except those `beneath` seat 0's first piles."""
    mine, theirs = first.split(), second.split()
    packets = (beneath.split(), mine[:4], [], theirs[:4], [], mine[4:], [], theirs[4:])
    order = stacked(deck(), *((4, " ".join(cards)) for cards in packets))
    return Match.new("officers-skat", 2, {"deals": 1, **options}, seed=1, fixed=[order])


@pytest.mark.parametrize("harlekin", [False, True])
@pytest.mark.parametrize(
    ("scoring", "cards", "calls", "made", "tricks", "expected"),
    [
        ("value", WITH_2, "declare clubs", 61, None, [36, 0]),
        ("value", WITH_2, "declare clubs", 60, None, [-72, 0]),
        ("value", WITH_2, "declare spades", 89, None, [33, 0]),
        ("value", WITH_2, "declare hearts", 90, None, [40, 0]),
        ("value", WITH_1, "declare diamonds", 31, None, [-36, 0]),
        ("value", WITH_1, "declare diamonds", 30, None, [-54, 0]),
        ("value", WITH_2, "declare grand", 70, None, [72, 0]),
        ("value", WITH_2, "declare clubs", 120, 16, [60, 0]),
        ("value", WITH_2, "declare clubs", 120, 15, [48, 0]),
        ("value", WITH_2, "declare clubs", 0, 0, [-120, 0]),
        ("value", WITH_6, "declare clubs", 70, None, [84, 0]),
        ("value", WITH_6, "declare grand", 70, None, [120, 0]),
        ("value", WITHOUT_3, "declare spades", 70, None, [44, 0]),
        ("value", WITHOUT_5, "declare clubs", 70, None, [72, 0]),
        ("eyes", WITH_2, "declare clubs", 73, None, [73, 47]),
        ("eyes", WITH_2, "declare grand", 60, None, [60, 60]),
        ("eyes", WITH_2, "declare clubs", 0, 0, [0, 120]),
        ("bidding", WITH_2, "bid 36, hold, pass, declare clubs", 61, None, [36, 0]),
        ("bidding", WITH_2, "bid 40, hold, pass, declare clubs", 89, None, [-96, 0]),
        ("bidding", WITH_2, "bid 40, hold, pass, declare clubs", 90, None, [48, 0]),
        ("bidding", WITH_2, "bid 18, pass, declare hearts", 59, None, [0, 30]),
        ("bidding", WITH_2, "bid 18, pass, declare hearts", 60, None, [0, -60]),
        ("bidding", WITH_2, "pass, bid 23, declare null", 0, 0, [23, 0]),
        ("bidding", WITH_2, "pass, bid 18, declare null", 0, 1, [-46, 0]),
        ("bidding_eyes", WITH_2, "bid 75, hold, pass, declare clubs", 75, None, [75, 45]),
        ("bidding_eyes", WITH_2, "bid 75, hold, pass, declare clubs", 74, None, [0, 120]),
        ("bidding_eyes", WITH_2, "bid 61, pass, declare clubs", 60, None, [120, 0]),
        ("bidding_eyes", WITH_2, "pass, pass, declare clubs", 40, None, [40, 80]),
    ],
)
def test_scoring(scoring, cards, calls, made, tricks, expected, harlekin):
    match = play(table(*cards, scoring=scoring, harlekin=harlekin), calls)
    assert scores(match, ending(match, [0], made, tricks=tricks)) == expected


def test_covered_cards_count_as_matadors():
    match = play(table("CJ", "DJ", beneath="SJ HJ"), "declare clubs")
    assert scores(match, ending(match, [0], 70)) == [48, 0]


def test_the_game_is_named_on_four_piles_and_then_there_are_eight():
    match = table()
    assert [len(row) for row in match.view(0)["stacks"]] == [4, 4] and match.on_turn == [0]
    assert [len(row) for row in play(match, "declare grand").view(0)["stacks"]] == [8, 8]


def test_a_covered_card_is_secret_from_its_owner_until_the_one_above_is_played():
    match = play(table("HA", beneath="DT"), "declare grand")
    assert "DT" not in str((match.view(0), match.scene(0)))
    assert play(match, "HA").view(1)["stacks"][0][0]["top"] == "DT"


def test_only_open_cards_must_follow_suit():
    others = "C7 C8 C9 S7 S8 S9 D7"
    assert play(table("HA", f"H7 {others}"), "declare grand, HA").moves(1) == ["H7"]
    assert len(play(table("HA", f"D8 {others}"), "declare grand, HA").moves(1)) == 8


def test_harlekin_follows_from_hand_and_table_and_hides_the_hand():
    match = table("HA", "H7", beneath="H8", harlekin=True, scoring="bidding")
    play(match, "bid 18, pass, declare grand")
    assert match.view(1)["hands"][0] == {"faces": None, "size": 8}
    assert match.on_turn == [0] and len(match.moves(0)) == 16
    assert {"HA", "H8"} <= set(play(match, "H8, H7").state.cards_of(0))


def test_null_needs_bidding_and_a_bid_of_23_at_most():
    assert "only where game values are bid" in refusal(table(), "declare null")
    assert "worth 23" in refusal(play(table(scoring="bidding"), "bid 24, pass"), "declare null")


def test_null_ends_with_the_declarers_first_trick():
    match = play(table("HA", "H7", scoring="bidding"), "pass, bid 18, declare null, HA, H7")
    assert match.outcome.scores == (-46, 0)


def test_two_passes_throw_the_deal_in_and_the_other_seat_deals():
    match = play(table(scoring="bidding", deals=2), "pass, pass")
    assert match.state.players == (1, 0) and len(match.state.entries) == 1


def test_a_deal_has_sixteen_tricks():
    match = play_out(table(scoring="eyes"))
    assert len(match.state.tricks) == 16 and sum(match.outcome.scores) == 120


def test_bot_and_timeout_name_the_long_suit():
    match = table("HA HT H9 SJ", "C7 S8 D9 CK")
    assert bot_move(match) == "declare hearts"
    match.timeout(0)
    assert match.state.kind == "hearts"


@pytest.mark.parametrize(
    ("answer", "words", "seat"),
    [
        ("SA", "Bob has the higher card and takes 21 eyes.", 1),
        ("H7", "A trump beats every other suit: Bob takes 10 eyes.", 1),
        ("DA", "Another suit cannot beat the first card: Ada takes 21 eyes.", 0),
    ],
)
def test_the_table_marks_the_trumps_and_says_why_a_trick_is_taken(answer, words, seat):
    match = play(table("ST CJ", f"{answer} C7 C8 C9 CK CQ D7 D8"), "declare hearts")
    assert node(match, 0, "trump.CJ") and not node(match, 0, "trump.ST")
    say = Phrasebook.of(type(match.game), nicks=("Ada", "Bob")).say
    (step,) = play(match, f"ST, {answer}").last.steps
    plate = next(panel for panel in match.scene(0).panels if panel.id == f"seat{seat}")
    assert say(plate.text) in words
    match.state = step.state
    assert say(match.scene(0).status) == words
