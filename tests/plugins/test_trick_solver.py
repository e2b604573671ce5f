"""The `strong` bot of the trick games: its solver, its guesses, its bids and its review."""

import random

import numpy as np
import pytest
from msgspec.structs import replace

from spieltisch import Match, Sight
from spieltisch.api.context import Context, Guesswork
from spieltisch.kits.tricks import Goal, eyes, foresee, foresight
from spieltisch.kits.tricks.compiled import solved
from spieltisch.kits.tricks.compiled.deals import Guesser
from spieltisch.review import decisions, judge, mistakes
from spieltisch_games.doppelkopf import inference as doppelkopf
from spieltisch_games.doppelkopf.parties import known_parties
from spieltisch_games.doppelkopf.state import Announcement
from spieltisch_games.officers_skat import bot as officers
from spieltisch_games.schafkopf import inference as schafkopf
from spieltisch_games.skat import inference as skat
from tests.plugins.trick_tables import bot_move, dealt, ending, play, play_cards, play_out, scores

KNOWLEDGE = {
    "skat": skat.knowledge,
    "doppelkopf": doppelkopf.knowledge,
    "schafkopf": schafkopf.knowledge,
    "officers-skat": officers.knowledge,
}
HEARTS = "pass, pass, bid 18, declare hearts hand"


def knows(match, view):
    sight = Sight(view.turn, view, None, (), "strong", random.Random(0), bool)
    return KNOWLEDGE[match.game.id](match.game, sight), sight


def at_random(match, rng, cards):
    for _ in range(cards):
        play(match, rng.choice(match.game.playable(match.state, match.state.turn)))
    return match


def minimax(game, state, card, attackers):
    """The defenders' eyes after this card, by the game's own rules and without any pruning."""
    state = game.apply(state, state.turn, (card,), Context(Guesswork(random.Random(0))))
    if state.phase != "play":
        return state.eyes_of(set(state.players) - set(attackers))
    ends = (minimax(game, state, card, attackers) for card in game.playable(state, state.turn))
    return min(ends) if state.turn in attackers else max(ends)


@pytest.mark.parametrize(
    ("game", "options", "opening", "played"),
    [
        ("skat", {}, HEARTS, 19),
        ("doppelkopf", {}, "healthy, healthy, healthy, healthy", 37),
        ("officers-skat", {"harlekin": True}, "declare grand", 24),
    ],
)
def test_with_open_hands_the_solver_agrees_with_plain_minimax(monkeypatch, game, options, opening, played):
    monkeypatch.setattr(solved, "BLUR", 0)
    for seed in range(4):
        match = play(Match.new(game, options={"deals": 1, **options}, seed=seed), opening)
        state = at_random(match, random.Random(seed), played).state
        known, sight = knows(match, state)
        known.goal = Goal(lambda made: made)
        attackers = [seat for seat, chance in known.attack.items() if chance]
        ahead = foresee(known, sight, known.legal, effort=0)
        for card in known.legal:
            made = eyes(match.game.pack) - minimax(match.game, state, card, attackers)
            assert abs(ahead.points(card)) == pytest.approx(made)


def test_the_solver_turns_up_a_covered_card(monkeypatch):
    monkeypatch.setattr(solved, "BLUR", 0)
    tried = 0
    for seed in range(4):
        match = play(Match.new("officers-skat", options={"deals": 1}, seed=seed), "declare grand")
        rng = random.Random(seed)
        while sum(stack.beneath is not None for row in match.state.stacks for stack in row) > 1:
            at_random(match, rng, 1)
        if len(match.state.plays()) >= 25:
            known, sight = knows(match, match.position.view(match.state.turn))
            ahead, tried = foresee(known, sight, known.legal, effort=0), tried + 1
            found = [abs(ahead.points(card, Goal(lambda made: made))) for card in known.legal]
            assert found == [120 - minimax(match.game, match.state, card, [0]) for card in known.legal]
    assert tried


def guessed_hands(match, seat):
    known, _ = knows(match, match.position.view(match.state.turn))
    guesser = Guesser(known)
    rows, _, _ = guesser.guess(200, np.random.default_rng(0))
    theirs = guesser.layout["place"][: rows.shape[1]] == seat
    return [{guesser.cards[bit] for bit in row} for row in rows[:, theirs]]


def test_guessed_deals_fit_the_play_and_the_bidding():
    match = dealt("skat", "CJ SA S7 H7", "CA CT CK CQ C9 C8 DA DT DK HQ", "S8")
    play(match, f"{HEARTS}, SA, HQ, S8, CA")
    trumper, declarer = guessed_hands(match, 1), guessed_hands(match, 0)
    assert not any(card[0] == "S" and card != "SJ" for hand in trumper for card in hand)
    assert len({frozenset(hand) for hand in trumper}) > 100

    def trumps(hands):
        return np.mean([len(hand.intersection(match.state.contract.order.trumps)) for hand in hands])

    assert trumps(declarer) > trumps(trumper) + 2


def test_the_called_ace_is_never_guessed_into_the_callers_hand():
    match = dealt("schafkopf", "C7 CQ SQ HQ HA", "S7", "CA")
    play_cards(play(match, "play, pass, pass, pass, declare partner acorns"), 1)
    assert all("CA" not in hand and hand & {"C7", "C8", "C9", "CK", "CT"} for hand in guessed_hands(match, 0))


@pytest.mark.parametrize(("re", "kontra"), [(-1, -1), (0, -1), (-1, 0), (0, 0), (2, 0), (-1, 1), (1, 1)])
def test_what_the_doppelkopf_bot_plays_for_is_what_the_list_pays(re, kontra):
    match = play(dealt("doppelkopf"), "reservation, healthy, healthy, healthy, declare queens")
    said = [Announcement(seat, not seat, n) for seat, top in enumerate((re, kontra)) for n in range(top + 1)]
    for made in (59, 89, 90, 120, 121, 150, 151, 181):
        state = replace(ending(match, [0], made), announcements=tuple(said))
        assert known_parties(state)[0]
        assert 3 * doppelkopf.goal(state).points(made) == scores(match, state)[0]


def test_it_bids_by_what_its_cards_would_take():
    assert bot_move(dealt("skat", "", "CK CQ C9 SK SQ S8 HK H9 DQ D8"), "strong") == "pass"
    assert bot_move(play(dealt("skat", "CJ SJ HA HT HK SA ST S7 D7 D8"), "bid 60"), "strong") == "hold"
    assert bot_move(play(dealt("skat", "CJ SJ HK HQ H9 H8 H7 SA S7 D7"), "bid 60"), "strong") == "pass"


def test_it_saves_two_bare_tens_in_the_skat():
    match = dealt("skat", "CJ DJ HA HK H9 H8 H7 SA S7 DT", rest="CT S8")
    play(match, "pass, pass, bid 18, take")
    assert set(bot_move(match, "strong").split()) == {"discard", "CT", "DT"}


def test_without_numba_it_still_plays(monkeypatch):
    monkeypatch.setattr(foresight.SOLVER, "is_ready", lambda sight: False)
    match = play(dealt("skat", "CJ SA", "SK", "HT H7 H8 D7 D8 D9 DQ DK HQ H9"), "pass, pass, bid 18")
    assert bot_move(play(match, "declare clubs hand, SA, SK"), "strong") != "HT"
    assert foresee(*knows(match, match.position.view(2))) is None


def test_the_review_marks_an_ace_that_is_thrown_to_the_declarer(monkeypatch):
    monkeypatch.setattr(foresight, "REVIEW_EFFORT", 0.5)
    hands = "CJ SJ HJ CA CK SA H7 H8 D7 D8", "DJ CT CQ ST S9 S8 HK HQ DQ DK", "C9 C8 C7 HA HT H9 DA DT D9 S7"
    match = play(dealt("skat", *hands), "pass, pass, bid 18, declare clubs hand")
    play(match, "CJ, CQ, C7, SJ, DJ, C8, HJ, CT, C9, SA, S8, S7")
    play(match, "H7, HK, HA, HT, H8, HQ, DT, D7, DK, H9, CK, DQ, CA, S9")
    inputs = len(match.inputs)
    play_out(play(match, "DA"))
    found = mistakes(filter(None, map(judge, decisions(type(match.game), match.record(), 2))))
    assert [(mistake.inputs, mistake.played) for mistake in found] == [(inputs, ("DA",))]
