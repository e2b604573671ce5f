import random

import pytest

from spieltisch import Match, Sight
from spieltisch.kits.tricks import Knowledge, eyes
from tests.plugins.trick_tables import bot_move, dealt, play, play_out


@pytest.mark.parametrize("level", ["easy", "normal", "strong"])
@pytest.mark.parametrize(
    ("game", "options", "opening"),
    [
        ("skat", {"kontra": True}, "bid 18, pass, pass"),
        ("skat", {"ramsch": True}, "pass, pass, pass"),
        ("skat", {}, "bid 18, pass, pass, declare null hand ouvert"),
        ("officers-skat", {"scoring": "bidding_eyes", "harlekin": True}, ""),
        ("doppelkopf", {"compulsory_solo": True}, ""),
        ("schafkopf", {}, "play, play, pass, pass"),
    ],
)
def test_each_level_plays_a_deal_to_its_score(game, options, opening, level):
    match = play_out(play(Match.new(game, options={"deals": 1, **options}, seed=3), opening), level)
    assert match.state.tricks and any(match.outcome.scores)


def knowledge(level):
    """What forehand knows after middlehand has trumped the ace of spades."""
    match = dealt("skat", "SA", "SJ CA CT CK CQ C9 HA HT HK HQ", "S7 DJ")
    play(match, "pass, pass, bid 18, declare hearts hand, SA, HQ, S7, CA")
    view, offers = match.position.view(0), match.position.offers(0)
    return Knowledge(
        match.game, Sight(0, view, offers, (), level, random.Random(0), bool), {0: 1, 1: 0, 2: 0}
    )


def test_a_bot_counts_the_cards_and_remembers_who_did_not_follow():
    known = knowledge("normal")
    assert len(known.unseen) == 32 - 9 - 4 and "HQ" not in known.unseen
    assert known.is_void(1, "S") == 1 > known.is_void(2, "S")


def test_an_easy_bot_forgets_the_tricks_that_were_taken():
    known = knowledge("easy")
    assert "HQ" in known.unseen and known.is_void(1, "S") < 1


def test_an_easy_bot_cashes_its_ace_where_a_better_one_draws_trumps():
    match = play(dealt("skat", "CJ SJ HA HT HK H9 H8 SA S7 D7"), "pass, pass, bid 18, declare hearts hand")
    assert bot_move(match) in match.state.contract.order.trumps
    assert [bot_move(match, "easy", seed) for seed in range(20)].count("SA") > 15


def test_an_easy_bot_throws_no_ace_into_a_trick_that_is_lost():
    match = dealt("skat", "CJ", "C7", "HA HT H7 H8 D7 D8 D9 DQ DK DA")
    play(match, "pass, pass, bid 18, declare clubs hand, CJ, C7")
    assert all(eyes([bot_move(match, "easy", seed)]) < 10 for seed in range(40))


def test_an_easy_bot_passes_a_close_game():
    match = dealt("skat", "", "SJ DJ HA HK H9 SA S7 D7 D8 C9")
    assert (bot_move(match), bot_move(match, "easy")) == ("bid 18", "pass")
