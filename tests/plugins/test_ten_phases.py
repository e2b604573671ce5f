import random
from collections import Counter
from itertools import combinations

import pytest
from msgspec.structs import replace

from spieltisch import Match
from spieltisch.kits.cards import Cards
from spieltisch.testing import check_game
from spieltisch_games.ten_phases.phases import PHASES, complete
from tests.plugins.turns import play, refusal

DECK = [f"{colour}{number}" for colour in "RBGY" for number in range(1, 13)] * 2 + ["W"] * 8 + ["S"] * 4
SETS = "R1 B1 G1 / R2 B2 G2"


def table(*hands, phase=1, last=10, **changes):
    match = Match.new("ten-phases", len(hands), {"phases": last}, seed=1)
    held = tuple(Cards.of(hand.replace("/", "").split(), seat) for seat, hand in enumerate(hands))
    fields = {"hands": held, "phases": (phase - 1,) * len(hands), "step": "play", "turn": 0}
    match.state = replace(match.state, **fields | changes)
    return match


def test_ten_cards_each_from_108():
    state = Match.new("ten-phases", 6, seed=1).state
    assert ([hand.size for hand in state.hands], state.stock.size) == ([10] * 6, 47)


@pytest.mark.parametrize(
    ("phase", "cards"),
    [
        *enumerate(
            [
                SETS,
                "R1 B1 G1 / R5 B6 G7 Y8",
                "R1 B1 G1 Y1 / R5 B6 G7 Y8",
                "R1 B2 G3 Y4 R5 B6 G7",
                "R1 B2 G3 Y4 R5 B6 G7 Y8",
                "R1 B2 G3 Y4 R5 B6 G7 Y8 R9",
                "R1 B1 G1 Y1 / R2 R2 B2 B2",
                "R1 R1 R4 R6 R7 R9 R12",
                "R1 R1 B1 G1 Y1 / R2 B2",
                "R1 R1 B1 G1 Y1 / R2 B2 G2",
            ],
            1,
        )
    ],
)
def test_each_phase_takes_its_cards_and_no_fewer(phase, cards):
    match = table(f"{cards} Y12", "R3", phase=phase)
    assert "Needs 1 more" in refusal(match, f"lay {cards[3:]}")
    assert play(match, f"lay {cards}").hands[0].cards == ("Y12",)


def test_a_joker_is_any_card_but_a_part_needs_a_real_one():
    match = table("R1 B1 G1 W W W R5 S", "R3")
    assert "Not jokers alone" in refusal(match, "lay R1 B1 G1 / W W W")
    assert "No skip" in refusal(match, "lay R1 B1 G1 / R5 W S")
    assert "do not hold that red 9" in refusal(match, "lay R1 B1 G1 / R9 W W")
    assert play(match, "lay R1 B1 G1 / W R5 W").melds[1] == ("R5", "W", "W")


def test_the_parts_may_be_named_in_either_order():
    assert play(table("R1 B1 G1 R5 B6 G7 Y8 S", "R3", phase=2), "lay Y8 R5 B6 G7 / R1 B1 G1").melds == (
        ("R1", "B1", "G1"),
        ("R5", "B6", "G7", "Y8"),
    )


def test_the_phase_is_offered_exactly_when_some_choice_of_cards_makes_it():
    def possible(phase, hand):
        return not phase or any(
            not phase[0].fault(part) and possible(phase[1:], [*(Counter(hand) - Counter(part)).elements()])
            for part in combinations(hand, phase[0].least)
        )

    rng, found = random.Random(1), Counter()
    for phase in PHASES * 12:
        hand = ("W",) * (jokers := rng.choice((2, 3, 4, 8))) + tuple(
            rng.sample(DECK[:96] + ["S"] * 20, 10 - jokers)
        )
        way = complete(phase, hand)
        found[bool(way)] += 1
        assert bool(way) == possible(phase, hand), hand
        assert not way or not any(kind.fault(part) for kind, part in zip(phase, way, strict=True))
    assert min(found[True], found[False]) > 10


def test_a_turn_is_one_draw_then_a_discard():
    match = table("R1 R2", "R3", step="draw", discards=("B9",))
    assert "Draw a card first" in refusal(match, "R1 discard")
    assert "B9" in play(match, "take").hands[0].cards
    assert "already" in refusal(match, "draw")
    assert (play(match, "R1 discard").discards, match.moves(1)) == (("R1",), ["draw", "take"])


def test_an_empty_stock_is_refilled_from_all_but_the_top_discard():
    state = play(table("R1", "R3", step="draw", stock=Cards.of(), discards=("B1", "B2", "B3")), "draw")
    assert (state.discards, {*state.stock.cards, *state.hands[0].cards}) == (("B3",), {"R1", "B1", "B2"})


def test_one_adds_to_any_meld_but_only_after_laying():
    match = table(f"{SETS} Y7 Y1 Y9 Y9", "R3", melds=(("R7", "B7", "G7"), ("R8", "B8", "G8")), owners=(1, 1))
    assert "own phase first" in refusal(match, "Y7 m1")
    assert play(match, f"lay {SETS}", "Y7 m1", "Y1 m3").hands[0].cards == ("Y9", "Y9")
    assert "Numbers must match" in refusal(match, "Y9 m2")


def test_a_joker_stays_inside_a_run_and_moves_along_at_its_end():
    match = table("B4 B9 B2 S", "R3", phase=4, melds=(("R3", "W", "R5", "R6", "R7", "R8", "W"),), owners=(0,))
    assert "joker has taken" in refusal(match, "B4 m1")
    assert play(match, "B9 m1", "B2 m1").melds[0] == ("B2", "R3", "W", "R5", "R6", "R7", "R8", "B9", "W")


def test_a_skip_hits_the_chosen_seat_once_and_cannot_be_taken():
    match = table("S R1", "R3 S", "R4 R5")
    play(match, "S seat3")
    assert "Nobody may take" in refusal(match, "take")
    play(match, "draw")
    assert "not yet due" in refusal(match, "S seat3")
    assert (play(match, "R3 discard").turn, match.state.skipped) == (0, ())


def test_a_skip_turned_up_first_hits_the_leader():
    assert Match.new("ten-phases", 3, fixed=[[*DECK[:30], "S", *DECK[30:-1]]]).on_turn == [1]


def test_going_out_scores_the_hands_and_moves_on_those_who_laid():
    match = table(f"{SETS} R9", "R1 R9 R10 R12 S W")
    state = play(match, f"lay {SETS}", "R9 discard")
    assert (state.rounds, state.phases) == (((0, 5 + 5 + 10 + 10 + 15 + 25),), (1, 0))
    assert match.last.steps[0].state.step == "scored"


def test_of_two_who_make_the_last_phase_the_one_with_fewer_points_wins():
    theirs = {"melds": (("R7", "B7", "G7"), ("R8", "B8", "G8")), "owners": (1, 1), "rounds": ((50, 0, 0),)}
    match = table(f"{SETS} R9", "R3", "R4", last=1, **theirs)
    play(match, f"lay {SETS}", "R9 discard")
    assert (match.outcome.ranks, match.outcome.scores) == ((2, 1, 3), (50, 5, 5))


def test_a_round_in_which_nobody_can_go_out_is_scored_as_it_stands():
    runs = tuple(
        tuple(f"{colour}{number}" for number in range(1, top)) for colour, top in (("R", 12), ("B", 13))
    )
    state = play(table("G12 G1 G2", "G3", phase=4, melds=runs, owners=(0, 1)), "G12 m1")
    assert (state.rounds, state.phases) == (((10, 5),), (4, 4))


def test_a_draft_is_private_says_what_is_missing_and_can_be_made_out_of_turn():
    match = table("R3", SETS)
    before = match.view(0), match.view(None)
    match.play(1, "R1 B1 part1")
    assert (match.view(0), match.view(None)) == before
    draft = next(panel for panel in match.scene(1).panels if panel.id == "draft")
    verdict = next(node.text for node in draft.nodes if node.id == "part1.verdict")
    assert (verdict.key, verdict.args) == ("meld.short", {"count": 1})


def test_a_card_in_the_draft_is_discarded_only_if_all_are_in_it():
    match = table("R1 B1 R9", "R3")
    play(match, "R1 B1 part1")
    assert "out of your draft" in refusal(match, "R1 discard")
    assert play(match, "R9 part2", "R1 discard").draft(0).groups == (("B1",), ("R9",))


def test_a_timeout_lays_a_finished_draft_and_then_discards():
    match = table(f"{SETS} R9 R12", "R3")
    play(match, "suggest")
    match.timeout(0)
    match.timeout(0)
    assert (len(match.state.melds), match.state.discards[-1], match.on_turn) == (2, "R12", [1])


def test_the_hand_of_a_leaver_goes_under_the_stock():
    match = table("R1 R2", "R3", "R4", stock=Cards.of(["B1"]))
    match.leave(0)
    assert (match.on_turn, match.state.stock.cards[0], match.state.stock.size) == ([1], "B1", 3)


def every_card_is_there(game, state):
    heaps = [state.stock.cards, state.discards, *state.melds, *(hand.cards for hand in state.hands)]
    assert sorted(card for heap in heaps for card in heap) == sorted(DECK)


def test_conforms():
    check_game("ten-phases", 5, invariant=every_card_is_there, seconds=1)
