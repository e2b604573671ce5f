"""Conceding, claiming, a lost Schwarz and forced tricks, in all trick-taking games."""

import json
import random

import pytest

from spieltisch import IllegalMove, Match
from spieltisch.bots import decide
from spieltisch.referee.storage import restore
from spieltisch.texts import folder_of
from tests.plugins.test_skat import RECORDS
from tests.plugins.trick_tables import dealt, node, play, play_cards, refusal

WITH_2 = ("CJ SJ CA CT CK C9 SA S7 H8 D7", "HJ CQ C8 ST SK HA HT HK DA DT", "DJ C7 SQ S9 S8 HQ H9 H7 DK DQ")
"""The skat is the eight and the nine of diamonds."""
SURE = ("CJ SJ HJ DJ CA CT SA ST HA DA",)
TWO_TRICKS = "SA, ST, SQ, H8, HA, H7"
"""24 eyes for the declarer, and 11 for the defenders."""
QUEENS = "reservation, healthy, healthy, healthy, declare queens"
ALONE = "play, pass, pass, pass"
SOLO = ("CQ SQ HQ CJ HA HT CA S7", "DQ SA", "SK", "S8")
"""With three runners."""


def skat(game, hands=WITH_2, bid=18, **options):
    match = dealt("skat", *hands, rest="D8 D9", **{"scoring": "simple", **options})
    play(match, f"pass, pass, bid {bid}")
    return play(match, f"declare {game}" if "hand" in game else f"take, discard D8 D9, declare {game}")


@pytest.mark.parametrize(
    ("game", "bid", "moves", "score"),
    [
        # Before the second trick: the plain value with what was announced, lost.
        ("clubs", 18, "0: concede", -2 * 36),
        ("clubs", 18, "SA, ST, SQ, 0: concede", -2 * 36),
        ("clubs hand schneider", 18, "0: concede", -2 * 72),
        ("clubs", 40, "0: concede", -2 * 48),
        ("clubs", 18, "CJ, kontra, 0: concede", -2 * 72),
        ("null", 18, "0: concede", -46),
        # Later the rest goes to the defenders: Schneider with 24 eyes, and Schwarz without a trick.
        ("clubs", 18, "SA, ST, SQ, H8, 0: concede", -2 * 48),
        ("clubs", 18, "H8, HA, H7, HT, 0: concede", -2 * 60),
        ("clubs", 18, "SA, ST, SQ, CJ, CQ, DJ, 0: concede", -2 * 36),
        ("null", 18, "H8, HA, H7, HT, 0: concede", -46),
        # The defenders: the rest goes to the declarer, with the trick on the table.
        ("clubs", 18, "1: concede, 2: concede", 60),
        ("clubs", 18, "H8, HA, 2: concede, 1: concede", 60),
        ("clubs", 18, f"2: concede, {TWO_TRICKS}, 1: concede", 48),
        ("clubs", 18, "0: claim, 1: continue, 2: concede, 1: concede", 60),
        ("clubs", 66, "1: concede, 2: concede", -2 * 72),
        ("null", 18, "1: concede, 2: concede", 23),
        # With 2, game 3, hand 4, Schneider 5, announced 6, Schwarz 7, announced 8, ouvert 9.
        ("clubs hand schwarz", 18, TWO_TRICKS, -2 * 96),
        ("grand hand ouvert", 18, "H8, HA, H7", -2 * 216),
    ],
)
def test_a_deal_of_skat_ends_early(game, bid, moves, score):
    match = play(skat(game, bid=bid, kontra=True), moves)
    assert match.outcome.scores == (score, 0, 0)
    assert Match.replay(match.record().to_json()).outcome == match.outcome


def test_a_declarer_with_61_eyes_wins_although_giving_up_the_rest():
    match = play(skat("clubs"), "SA, ST, SQ, CJ, HJ, DJ, CA, CQ, C7, CT, C8, DK, CK, DA, DQ, 0: concede")
    assert match.outcome.scores == (36, 0, 0)


def test_play_goes_on_after_one_defender_a_claim_or_a_trick_against_schneider():
    assert play(skat("clubs"), f"1: concede, 0: claim, {TWO_TRICKS}").on_turn == [1]
    assert play(skat("clubs hand schneider"), TWO_TRICKS).on_turn == [1]


def test_a_claim_lays_only_the_declarers_hand_open():
    match = skat("clubs")
    assert "plays alone" in refusal(match, "1: claim")
    play(match, "0: claim")
    assert [hand["faces"] is not None for hand in match.view(None)["hands"]] == [True, False, False]
    assert node(match, 1, "0.CJ").face == "CJ" and "already" in refusal(match, "0: claim")
    assert match.scene(2).status.key == "tricks.status.claim"


@pytest.mark.parametrize(
    ("game", "hands", "opening", "options"),
    [
        ("skat", (), "pass, pass, bid 18, take", {}),
        ("skat", (), "pass, pass, pass", {"ramsch": True}),
        ("schafkopf", ("C7 CQ SQ HQ DQ CJ SJ H7",), f"{ALONE}, declare partner acorns", {}),
        ("doppelkopf", ("CQ CQ",), "healthy, healthy, healthy, healthy", {}),
        ("doppelkopf", ("CQ CQ",), "reservation, healthy, healthy, healthy, declare wedding", {}),
    ],
)
def test_nobody_concedes_or_claims_without_a_declared_lone_player(game, hands, opening, options):
    match = play(dealt(game, *hands, **options), opening)
    assert not {"concede", "claim"} & {move for seat in range(match.seats) for move in match.moves(seat)}
    assert "once it is declared" in refusal(match, "2: concede")


def test_a_dealer_who_sits_out_has_no_say():
    match = skat("clubs", seats=4)
    assert match.moves(3) == [] and play(match, "1: concede, 2: concede").outcome.scores == (60, 0, 0, 0)


@pytest.mark.parametrize(
    ("game", "moves", "value"),
    [
        ("solo hearts", "0: concede", -(50 + 30)),
        ("solo hearts", "1: stoss, 0: concede", -2 * (50 + 30)),
        ("solo hearts tout", "0: concede", -2 * (50 + 30)),
        ("solo hearts", "S7, SA, SK, S8, DQ, 0: concede", -(50 + 30 + 20)),
        ("solo hearts", "1: concede, 2: concede, 3: concede", 50 + 30 + 20),
        ("solo hearts tout", "1: concede, 2: concede, 3: concede", 2 * (50 + 30)),
    ],
)
def test_a_single_game_of_schafkopf_is_conceded(game, moves, value):
    match = play(dealt("schafkopf", *SOLO), f"{ALONE}, declare {game}, {moves}")
    assert match.outcome.scores == (3 * value, -value, -value, -value)


@pytest.mark.parametrize(
    ("moves", "value"),
    [
        ("0: concede", -1),
        ("0: re, 0: no90, 1: kontra, 0: concede", -(1 + 2 + 1 + 2)),
        ("S9, SA, SK, SJ, HA, 0: concede", -5),
        ("0: re, 1: concede, 2: concede, 3: concede", 5 + 2),
    ],
)
def test_a_solo_of_doppelkopf_is_conceded(moves, value):
    match = play(dealt("doppelkopf", "S9", "SA HA", "SK", "SJ"), f"{QUEENS}, {moves}")
    assert match.outcome.scores == (3 * value, -value, -value, -value)


@pytest.mark.parametrize("word", ["concede", "claim"])
def test_one_click_neither_concedes_nor_claims(word):
    """A client asks before it sends a move that could go on."""
    match = skat("clubs")
    before = match.state
    assert node(match, 0, f"do.{word}").token == word and f"{word} no" in match.notes(0)
    assert play(match, f"{word} no").state == before


def test_a_leader_who_cannot_be_beaten_has_the_rest_played_out():
    match = skat("grand", SURE)
    assert "finish" not in match.moves(1) and "no card can beat" in refusal(skat("clubs"), "finish")
    assert play(match, "finish").outcome.scores == (24 * 7, 0, 0) and len(match.state.tricks) == 10


def test_the_offer_to_finish_does_not_tell_what_lies_in_an_unseen_skat():
    match = dealt("skat", "CJ SJ HJ DJ CA CT SA ST HA DT", rest="DA D9")
    before = match.record()
    assert "finish" not in play(match, "pass, pass, bid 18, declare grand hand").moves(0)
    assert "finish" in play(
        Match.replay(before), "pass, pass, bid 18, take, discard DA D9, declare grand"
    ).moves(0)


@pytest.mark.parametrize(
    ("game", "opening", "cards"),
    [
        ("skat", "pass, pass, bid 18, declare clubs hand", 27),
        ("officers-skat", "declare clubs", 30),
        ("doppelkopf", "healthy, healthy, healthy, healthy", 44),
        ("schafkopf", f"{ALONE}, declare wenz", 29),
    ],
)
def test_anybody_has_the_last_trick_played_at_once(game, opening, cards):
    match = play_cards(play(Match.new(game, options={"deals": 1}, seed=1), opening), cards)
    by_hand = Match.replay(match.record())
    while not by_hand.outcome:
        play_cards(by_hand, 1)
    assert play(match, f"{match.state.after(match.on_turn[0])}: finish").outcome == by_hand.outcome


def answer(match, seat):
    return " ".join(decide(match.game, seat, match.position.view(seat), (), "normal", 0))


@pytest.mark.parametrize(
    ("game", "hands", "moves", "word"),
    [
        ("grand", SURE, "0: claim", "concede"),
        ("grand", SURE, "1: concede", "continue"),
        ("clubs", WITH_2, "0: claim", "continue"),
        ("null", ("C7 C9 CJ S7 S8 H7 H8 H9 D7 S9", "CA", "CK"), "CJ, CA, CK, 0: claim", "concede"),
        ("null", ("C7 C9 CJ S7 S8 H7 H8 HQ D7 S9", "CA", "CK"), "CJ, CA, CK, 0: claim", "continue"),
    ],
)
def test_a_bot_answers_at_once_and_gives_up_only_to_a_claim_that_holds(game, hands, moves, word):
    match = skat(game, hands)
    assert match.position.reaction(2, "normal") is None
    play(match, moves)
    assert match.position.reaction(2, "normal") < 100 and answer(match, 2) == word
    assert play(match, f"2: {word}").position.reaction(2, "normal") is None


def can_go_wrong(order, hands, leader, null):
    """By trying every play: seat 0 takes a trick in a null game, or else loses one."""

    def search(hands, seats, cards):
        if len(cards) == len(seats):
            winner = seats[order.best(cards)]
            following = [(winner + step) % len(hands) for step in range(len(hands))]
            return (winner == 0) == null or (bool(hands[0]) and search(hands, following, ()))
        seat = seats[len(cards)]
        return (all if seat == 0 else any)(
            search([hand - {card} for hand in hands], seats, (*cards, card))
            for card in order.following(list(hands[seat]), cards)
        )

    return search(hands, [(leader + step) % len(hands) for step in range(len(hands))], ())


@pytest.mark.parametrize("game", ["clubs", "grand", "null"])
def test_what_is_taken_for_certain_cannot_go_wrong(game):
    rng, certain = random.Random(1), 0
    for seed in range(60):
        match = play(Match.new("skat", seed=seed), f"pass, pass, bid 18, declare {game} hand, 0: claim")
        order, null = match.game.order(match.state), game == "null"
        while not match.state.entries:
            state = match.state
            if len(state.tricks) >= 6 and match.game.answer(match.position.view(1), 1) == "concede":
                certain += 1
                assert not can_go_wrong(order, [set(hand.cards) for hand in state.hands], state.turn, null)
            cards = match.game.playable(state, state.turn)
            careful = null and state.turn == 0
            match.play(state.turn, order.lowest(cards) if careful else rng.choice(cards))
    assert certain


@pytest.mark.parametrize("number", [2, 3])
def test_a_stored_match_in_which_a_lost_schwarz_was_played_on_goes_on_to_the_same_result(number):
    """In the first, the declarer ends with 60 eyes, so that the next deal is a Bock game."""
    game = Match.new("skat").game
    text = (folder_of(type(game)) / f"records/skat-v1-{number}.json").read_text("utf-8")
    match, kept = Match.replay(text), json.loads(text)
    assert list(match.outcome.scores) == kept["outcome"]["scores"]
    entry, moves = match.state.entries[0], match.inputs[kept["snapshot"]["ledger"]["inputs"] :]
    match.position, _ = restore(match.game, kept["snapshot"])
    assert match.state.taken([1, 2]) and not match.state.entries
    for given in moves:
        match.wait(0)
        if not match.state.entries:
            match.play(given.seat, given.move)
    assert (match.state.entries[0].points, match.state.carry) == (entry.points, entry.carry)


def real_deals():
    if not RECORDS.exists():
        pytest.skip("the records of real deals are not here")
    return [json.loads(line) for line in RECORDS.read_text().splitlines()]


def replayed(deal, moves):
    match = Match.new("skat", 3, {"deals": 1, "scoring": "simple"}, fixed=[deal["deck"]])
    for seat, move in moves:
        match.play(seat, move)
    return match


def test_real_deals_that_were_given_up_replay_to_their_scores():
    deals = [deal for deal in real_deals() if any(move == "concede" for _, move in deal["moves"])]
    if not deals:
        pytest.skip("nobody gives up in the real deals that are here")
    for deal in deals:
        assert list(replayed(deal, deal["moves"]).outcome.scores) == deal["scores"]


def test_real_deals_keep_their_scores_if_those_who_take_no_more_tricks_give_up():
    tried = 0
    for deal in real_deals():
        end = replayed(deal, deal["moves"]).state
        if len(end.tricks) == 10:
            won = end.tricks[-1].winner == end.declarer
            losers = [seat for seat in range(3) if (seat == end.declarer) != won]
            rest = next((n for n, trick in enumerate(end.tricks[::-1]) if trick.winner in losers), 8)
            match = replayed(deal, [*deal["moves"][: -3 * rest], *((seat, "concede") for seat in losers)])
            assert list(match.outcome.scores) == deal["scores"]
            tried += 1
    assert tried


def test_a_card_out_of_turn_is_refused_as_that_although_giving_up_is_on_offer():
    match = skat("clubs")
    assert "concede" in match.moves(1)
    with pytest.raises(IllegalMove) as refused:
        match.play(1, "HJ")
    assert refused.value.code == "not_your_turn"
