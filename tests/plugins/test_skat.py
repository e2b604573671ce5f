import json
from pathlib import Path

import pytest
from msgspec.structs import replace

from spieltisch import Match
from spieltisch.kits.tricks import Entry, eyes
from spieltisch.texts import Phrasebook
from tests.plugins.trick_tables import (
    bot_move,
    dealt,
    ending,
    explained,
    node,
    panel,
    play,
    play_cards,
    play_out,
    refusal,
    scores,
)

RECORDS = Path(__file__).parents[3] / "shared" / "records" / "skat.jsonl"
ALL_BIDS = """
18 20 22 23 24 27 30 33 35 36 40 44 45 46 48 50 54 55 59 60 63 66 70 72 77 80 81 84 88 90 96 99 100
108 110 117 120 121 126 130 132 135 140 143 144 150 153 154 156 160 162 165 168 170 176 180 187 192
198 204 216 240 264
"""

WITH_1 = "CJ HJ CA CT CK C9 SA S7 H8 D7"
WITH_2 = "CJ SJ CA CT CK C9 SA S7 H8 D7"
WITH_4 = "CJ SJ HJ DJ CT C9 SA S7 H8 D7"
WITH_6 = "CJ SJ HJ DJ CA CT C9 SA H8 D7"
WITHOUT_2 = "HJ DJ CA CT CK C9 SA S7 H8 D7"
WITHOUT_6 = "CK CQ C9 C8 C7 SA ST HA H8 D7"
ALL_CLUBS = "CJ SJ HJ DJ CA CT CK CQ C9 C8"
BLANK = "D8 D9"


def declared(hand, game, bid=18, skat=BLANK, **options):
    """Forehand plays this game, and puts back the skat if it is taken."""
    match = play(dealt("skat", hand, rest=skat, **options), f"pass, pass, bid {bid}")
    return play(match, f"declare {game}" if "hand" in game else f"take, discard {skat}, declare {game}")


def ended(match, made, tricks=None):
    return ending(match, [0], made - eyes(match.state.skat.cards), tricks=tricks)


@pytest.mark.skipif(not RECORDS.exists(), reason="the records of real deals are not here")
def test_real_deals_replay_to_their_scores():
    deals = [json.loads(line) for line in RECORDS.read_text().splitlines()]
    assert deals
    for deal in deals:
        match = Match.new("skat", 3, {"deals": 1, "scoring": "simple"}, fixed=[deal["deck"]])
        for seat, move in deal["moves"]:
            match.play(seat, move)
        assert list(match.outcome.scores) == deal["scores"]


@pytest.mark.parametrize(
    ("hand", "skat", "bid", "game", "made", "tricks", "score"),
    [
        (WITH_2, BLANK, 18, "clubs", 61, None, 36),
        (WITH_2, BLANK, 18, "clubs", 60, None, -72),
        (WITH_2, BLANK, 18, "spades", 75, None, 33),
        (WITH_2, BLANK, 18, "hearts", 75, None, 30),
        (WITH_1, BLANK, 18, "diamonds", 75, None, 18),
        (WITH_2, BLANK, 18, "grand", 75, None, 72),
        (WITHOUT_2, BLANK, 18, "clubs", 75, None, 36),
        # Schneider is 30 or fewer, on either side; Schwarz goes by tricks.
        (WITH_2, BLANK, 18, "clubs", 89, None, 36),
        (WITH_2, BLANK, 18, "clubs", 90, None, 48),
        (WITH_2, BLANK, 18, "clubs", 31, None, -72),
        (WITH_2, BLANK, 18, "clubs", 30, None, -96),
        (WITH_2, BLANK, 18, "clubs", 120, 10, 60),
        (WITH_2, BLANK, 18, "clubs", 120, 9, 48),
        (WITH_2, "HA DA", 18, "clubs", 22, 0, -120),
        # Matadors run on into the trump suit, and count the skat.
        (WITH_4, BLANK, 18, "clubs", 75, None, 60),
        (WITH_6, BLANK, 18, "clubs", 75, None, 84),
        (WITH_6, BLANK, 18, "grand", 75, None, 120),
        (WITHOUT_6, BLANK, 18, "clubs", 75, None, 84),
        (WITHOUT_6, BLANK, 18, "grand", 75, None, 120),
        (ALL_CLUBS, "C7 D8", 18, "clubs", 75, None, 144),
        (WITH_1, "SJ D8", 18, "clubs hand", 75, None, 60),
        # Hand and the announcements.
        (WITH_2, BLANK, 18, "clubs hand", 61, None, 48),
        (WITH_2, BLANK, 18, "clubs hand", 60, None, -96),
        (WITH_2, BLANK, 18, "clubs hand schneider", 90, None, 72),
        (WITH_2, BLANK, 18, "clubs hand schneider", 89, None, -144),
        (WITH_2, BLANK, 18, "clubs hand schneider", 30, None, -144),
        (WITH_2, BLANK, 18, "clubs hand schneider", 120, 10, 84),
        (WITH_2, BLANK, 18, "clubs hand schwarz", 120, 10, 96),
        (WITH_2, BLANK, 18, "clubs hand schwarz", 120, 9, -192),
        (WITH_2, BLANK, 18, "clubs hand ouvert", 120, 10, 108),
        (WITH_2, BLANK, 18, "clubs hand ouvert", 80, None, -216),
        (WITH_4, BLANK, 264, "grand hand ouvert", 120, 10, 264),
        # Overbidding.
        (WITH_2, BLANK, 36, "clubs", 75, None, 36),
        (WITH_2, BLANK, 40, "clubs", 89, None, -96),
        (WITH_2, BLANK, 40, "clubs", 90, None, 48),
        (WITH_1, BLANK, 50, "diamonds", 40, None, -108),
        (WITHOUT_2, BLANK, 48, "clubs hand", 75, None, 48),
        (WITHOUT_2, "CJ D8", 48, "clubs hand", 75, None, -96),
        (WITHOUT_2, "SJ D8", 40, "clubs hand", 75, None, -96),
        # Null.
        (WITH_1, BLANK, 23, "null", 0, 0, 23),
        (WITH_1, BLANK, 23, "null", 0, 1, -46),
        (WITH_1, BLANK, 35, "null hand", 0, 0, 35),
        (WITH_1, BLANK, 46, "null ouvert", 0, 0, 46),
        (WITH_1, BLANK, 59, "null hand ouvert", 0, 0, 59),
        (WITH_1, BLANK, 18, "null hand ouvert", 11, 1, -118),
    ],
)
def test_simple_list(hand, skat, bid, game, made, tricks, score):
    match = declared(hand, game, bid, skat, scoring="simple")
    assert scores(match, ended(match, made, tricks)) == [score, 0, 0]


@pytest.mark.parametrize(
    ("seats", "calls", "bock", "made", "expected"),
    [
        (3, "", 0, 61, [86, 0, 0]),
        (3, "", 0, 60, [-122, 40, 40]),
        (4, "", 0, 60, [-122, 30, 30, 30]),
        (3, "CJ, kontra", 0, 61, [122, 0, 0]),
        (3, "CJ, kontra, 0: re", 0, 60, [-338, 40, 40]),
        (3, "", 2, 61, [122, 0, 0]),
        (3, "CJ, kontra, 0: re", 1, 61, [338, 0, 0]),
    ],
)
def test_doubling_leaves_the_tournament_bonuses_alone(seats, calls, bock, made, expected):
    match = play(declared(WITH_2, "clubs", seats=seats, kontra=True), calls)
    assert scores(match, in_bock(ended(match, made), bock)) == expected


def in_bock(state, games):
    return replace(state, entries=(Entry(None, {}, (games,)),))


def test_the_value_is_counted_aloud():
    match = declared(WITH_2, "clubs")
    assert "Clubs, with 2, game 3, Schneider 4: 48" in explained(match, ended(match, 90))
    assert "Kreuz, mit 2, Spiel 3, Schneider 4: 48" in explained(match, ended(match, 90), "de")


def test_there_are_63_bids():
    assert dealt("skat").moves(1) == [*(f"bid {bid}" for bid in ALL_BIDS.split()), "pass"]
    assert len(ALL_BIDS.split()) == 63


@pytest.mark.parametrize(
    ("calls", "declarer"),
    [
        ("bid 18, hold, pass, pass", 0),
        ("bid 18, pass, pass", 1),
        ("bid 18, pass, bid 20, hold, pass", 1),
        ("pass, bid 30, pass", 2),
        ("pass, pass, bid 18", 0),
    ],
)
def test_whoever_stays_declares(calls, declarer):
    match = play(dealt("skat"), calls)
    assert match.on_turn == [declarer] and "take" in match.moves(declarer)


def test_a_bid_must_exist_and_rise():
    match = play(dealt("skat"), "bid 20, hold")
    assert "The next is 22" in refusal(match, "bid 21") == refusal(match, "bid 18")


def test_a_passed_in_deal_counts_and_the_next_seat_deals():
    match = play(dealt("skat", seats=4, deals=2), "pass, pass, pass")
    assert match.on_turn == [2] and match.view(0)["hands"][0]["size"] == 0
    assert play(match, "pass, pass, pass").outcome.scores == (0, 0, 0, 0)


def test_the_dealer_of_four_sees_no_hand():
    assert [hand["faces"] for hand in dealt("skat", seats=4).view(3)["hands"]] == [None, None, None, []]


def test_null_is_refused_below_the_bid():
    match = play(dealt("skat", rest=BLANK), "pass, pass, bid 36")
    assert [move for move in match.moves(0) if "null" in move] == ["declare null hand ouvert"]
    assert "worth 23" in refusal(play(match, "take, discard D9 D8"), "declare null")
    play(match, "declare null ouvert")


def test_announcements_need_hand_and_may_be_spelled_out():
    match = play(dealt("skat", rest=BLANK), "pass, pass, bid 18")
    assert "Take the skat first" in refusal(match, "declare clubs")
    refusal(match, "declare null hand schneider")
    assert play(match, "declare grand hand schneider schwarz").state.contract.announced == "schwarz"
    match = play(dealt("skat", rest=BLANK), "pass, pass, bid 18, take, discard D8 D9")
    assert "Only a hand game" in refusal(match, "declare clubs schneider")
    assert "no hand game" in refusal(match, "declare clubs hand")


def test_only_the_declarer_knows_the_discards_and_nobody_the_skat_of_a_hand_game():
    match = declared(WITH_2, "clubs")
    assert sorted(match.view(0)["skat"]["faces"]) == ["D8", "D9"]
    assert "D8" not in str((match.view(1), match.history(1), match.events(1), match.scene(None)))
    assert declared(WITH_2, "clubs hand").view(0)["skat"]["faces"] is None


def test_ouvert_shows_the_hand_to_all():
    match = declared(WITH_2, "null ouvert")
    assert [node(match, None, f"0.{card}").face for card in WITH_2.split()] == WITH_2.split()


def test_discards_are_picked_in_private_and_can_be_changed():
    match = play(dealt("skat", WITH_2, rest=BLANK), "pass, pass, bid 18, take")
    before = match.view(1)
    play(match, "pick SA, pick S7, pick SA, pick H8, pick D7")
    assert node(match, 0, "put_away").token == "discard H8 D7" and match.view(1) == before


def test_the_button_suggests_discards_until_two_are_picked():
    match = play(dealt("skat", WITH_2, rest="DK DQ"), "pass, pass, bid 18, take, pick SA")
    assert node(match, 0, "put_away") is None and node(match, 0, "do.discard.suggest")
    assert node(play(match, "discard suggest"), 0, "put_away").token == "discard S7 D7"


def test_a_discard_is_swapped_in_private_until_the_game_is_named():
    match = play(dealt("skat", WITH_2, rest=BLANK), "pass, pass, bid 18, take, discard CJ D8")
    before = match.view(1)
    play(match, "swap CJ D9")
    assert set(match.state.skat.cards) == {"D8", "D9"} and match.view(1) == before
    assert "swap" not in str(play(match, "declare clubs").notes(0))


def test_each_hand_game_has_a_button_that_names_it_and_its_value():
    match = play(dealt("skat", WITH_2), "pass, pass, bid 36")
    say = Phrasebook.of(type(match.game)).say
    assert say(node(match, 0, "do.declare.clubs.hand").text) == "♣ hand 48"
    assert say(node(match, 0, "do.declare.null.hand.ouvert").text) == "Null hand ouvert"


def test_the_table_keeps_its_panels_and_size_through_a_deal():
    match, shapes = dealt("skat", kontra=True), set()
    for move in ["pass", "pass", "bid 18", "take", "discard", "declare clubs", "claim", *["card"] * 7]:
        match.timeout(match.on_turn[0]) if move in ("discard", "card") else play(match, move)
        for seat in range(3):
            felt = panel(match, seat, "felt")
            shapes.add((felt.width, felt.height, *(one.id for one in match.scene(seat).panels)))
    assert len(shapes) == 1


def test_jacks_are_trumps_and_not_of_their_suit():
    match = play(dealt("skat", "SA", "SJ CA CT CK CQ C9 HA HT HK HQ", "S7 DJ"), "pass, pass, bid 18")
    play(match, "declare hearts hand, SA")
    assert len(match.game.playable(match.state, 1)) == 10
    assert "follow suit: spades" in refusal(play(match, "SJ"), "DJ")
    assert play(match, "S7").on_turn == [1]


def test_null_puts_the_ten_below_the_jack_and_ends_at_the_declarers_trick():
    match = play(dealt("skat", "SJ", "ST", "S9", scoring="simple"), "pass, pass, bid 18, declare null hand")
    assert play(match, "SJ, ST, S9").outcome.scores == (-70, 0, 0)


def test_the_hand_is_sorted_by_the_games_order():
    def shown(game):
        return " ".join(card.face for card in panel(declared(WITH_1, game), 0, "hand").nodes)

    assert shown("spades") == "CJ HJ SA S7 CA CT CK C9 H8 D7"
    assert shown("null") == "CA CK CJ CT C9 HJ H8 SA S7 D7"


def test_the_last_trick_can_be_looked_at():
    match = play_cards(declared(WITH_2, "clubs"), 7)
    last = [node(match, 2, f"{seat}.{card}") for seat, card in match.state.tricks[1].laid()]
    (current,) = (node(match, 2, f"{seat}.{card}") for seat, card in match.state.trick.laid())
    assert last[0].x < last[1].x < last[2].x and current.w > 2 * last[0].w


def test_kontra_is_for_a_defender_on_turn_before_the_first_card():
    match = play(declared(WITH_2, "clubs", kontra=True), "CJ")
    assert "kontra" in match.moves(1) and "kontra" not in match.moves(2)
    assert not any("kontra" in play_cards(match, 3).moves(seat) for seat in range(3))
    assert "without Kontra" in refusal(play(declared(WITH_2, "clubs"), "CJ"), "kontra")


def test_re_is_due_before_the_declarers_next_card():
    match = play_cards(play(declared(WITH_2, "clubs", kontra=True), "CJ, kontra"), 2)
    assert "re" in match.moves(0)
    assert "re" not in play(match, "SJ").moves(0)


@pytest.mark.parametrize(
    ("made", "tricks", "expected"),
    [
        ((50, 40, 30), None, [-50, 0, 0]),
        ((45, 45, 30), None, [-45, -45, 0]),
        ((70, 50, 0), None, [-140, 0, 0]),
        ((120, 0, 0), 10, [120, 0, 0]),
    ],
)
def test_ramsch_costs_the_most_eyes_and_ignores_bock(made, tricks, expected):
    match = play(dealt("skat", WITH_2, rest=BLANK, ramsch=True), "pass, pass, pass")
    assert match.on_turn == [0]

    def accept(state):
        return state.eyes_of([1]) == made[1] and bool(state.taken([2])) == bool(made[2])

    state = in_bock(ending(match, [0], made[0], tricks=tricks, accept=accept), 2)
    assert scores(match, state) == expected and match.game.reckon(state).entry.carry == (1,)


def test_the_last_trick_of_a_ramsch_gets_the_skat():
    match = play(dealt("skat", WITH_2, rest="HA DA", ramsch=True), "pass, pass, pass")

    def accept(state):
        return state.tricks[-1].winner == 0 and 20 < state.eyes_of([1]) < 48

    assert scores(match, ending(match, [0], 30, accept=accept)) == [-52, 0, 0]


@pytest.mark.parametrize(
    ("trigger", "hand", "game", "calls", "made", "bock"),
    [
        ("bock_sixty", WITH_2, "clubs", "", 60, 3),
        ("bock_sixty", WITH_2, "clubs", "", 59, 0),
        ("bock_grand_hand", WITH_2, "grand hand", "", 61, 3),
        ("bock_grand_hand", WITH_2, "grand hand", "", 60, 0),
        ("bock_kontra", WITH_2, "clubs", "CJ, kontra", 50, 3),
        ("bock_kontra", WITH_2, "clubs", "CJ, kontra", 70, 0),
        ("bock_re", WITH_2, "clubs", "CJ, kontra, 0: re", 70, 3),
        ("bock_hundred", WITH_4, "grand", "", 70, 3),
        ("bock_hundred", WITH_2, "grand hand", "CJ, kontra", 70, 0),
    ],
)
def test_bock_rounds_follow_their_trigger_and_queue_up(trigger, hand, game, calls, made, bock):
    match = play(declared(hand, game, kontra=True, **{trigger: True}), calls)
    state = ended(match, made)
    assert match.game.reckon(state).entry.carry == (bock,)
    assert match.game.reckon(in_bock(state, 2)).entry.carry == (bock + 1,)


def test_timeouts_pass_take_discard_the_weakest_declare_the_cheapest_and_play_low():
    match = dealt("skat", WITH_2, rest="HA DA")
    match.timeout(1)
    play(match, "pass, bid 30")
    for _ in range(4):
        match.timeout(0)
    last = match.history(0)
    assert last[0] == "pass" and last[-4:] == ["take", "discard S7 D7", "declare hearts", "C9"]


def test_three_go_on_when_one_of_four_leaves():
    match = dealt("skat", seats=4, deals=2)
    match.leave(1)
    assert match.state.players == (0, 2, 3)
    assert play_out(match).outcome.ranks[1] == 4


def test_the_help_line_names_the_game_and_its_value():
    match = dealt("skat", "CJ SJ HK HQ H9 H8 H7 SA S7 D7")
    advice = Phrasebook.of(type(match.game)).say(node(match, 0, "advice").text)
    assert advice == "Your cards suggest: Hearts, with 2, game 3. That is worth 30."


def test_a_bot_bids_to_its_value_and_passes_with_nothing():
    strong = "CJ SJ HK HQ H9 H8 H7 SA S7 D7"
    assert bot_move(play(dealt("skat", strong), "bid 30")) == "hold"
    assert bot_move(play(dealt("skat", strong), "bid 33")) == "pass"
    assert bot_move(dealt("skat", "", "CK CQ C9 SK SQ S8 HK H9 DQ D8")) == "pass"


def test_a_bot_gives_eyes_to_its_partners_trick_and_none_to_the_declarers():
    def third_card(lead):
        match = dealt("skat", "SA S7", "SK", "HT H7 H8 D7 D8 D9 DQ DK HQ H9")
        return bot_move(play(match, f"pass, pass, bid 18, declare clubs hand, {lead}, SK"))

    assert third_card("S7") == "HT"
    assert eyes([third_card("SA")]) == 0
