from itertools import combinations_with_replacement

import pytest
from msgspec.structs import replace

from spieltisch import IllegalMove, Match
from spieltisch.arena import Contest, play_matches
from spieltisch.testing import check_game
from spieltisch_games.schocken import Schocken
from spieltisch_games.schocken.throws import Throw

ORDER = """111  611 511 411 311 211  666 555 444 333 222  654 543 432 321
665 664 663 662 661 655 653 652 651 644 643 642 641 633 632 631 622 621
554 553 552 551 544 542 541 533 532 531 522 521 443 442 441 433 431 422 421 332 331 322 221"""


def table(dice, seats=2, **state):
    match = Match.new("schocken", seats, seed=1, fixed=[int(die) for die in dice.replace(" ", "")])
    match.state = replace(match.state, **state)
    return match


def play(match, *moves):
    for move in moves:
        match.play(match.on_turn[0], move)
    return match


def one_throw_each(dice, **state):
    seats = len(dice.split())
    return play(table(dice, seats, **state), "roll", "stand", *["roll"] * (seats - 1))


def test_the_order_and_the_discs_of_all_56_throws():
    throws = sorted(map(Throw.of, combinations_with_replacement(range(1, 7), 3)), reverse=True)
    assert ["".join(map(str, throw.pips)) for throw in throws] == ORDER.split()
    assert len(set(throws)) == 56
    assert [throw.discs for throw in throws] == [13, 6, 5, 4, 3, 2] + [3] * 5 + [2] * 4 + [1] * 41


def test_the_worst_takes_what_the_best_is_worth_and_opens():
    match = one_throw_each("141 644 653")
    assert (match.state.discs, match.on_turn) == ((0, 4, 0), [1])


def test_the_opener_sets_the_number_of_throws():
    match = play(table("235 236 245 246", 3), "roll", "abc", "stand", "roll", "abc")
    assert match.on_turn == [2]


def test_of_equal_throws_the_later_is_worse():
    assert one_throw_each("642 246").state.discs == (0, 1)


def test_of_equal_throws_the_one_with_more_tries_is_worse():
    assert play(table("235 642 642"), "roll", "abc", "stand", "roll", "stand").state.discs == (1, 0)


def test_only_ones_are_laid_out_and_they_stay_out():
    match = play(table("153 24"), "roll")
    with pytest.raises(IllegalMove, match="Only ones"):
        play(match, "c")
    play(match, "mark a", "roll")
    with pytest.raises(IllegalMove, match="cannot go back"):
        play(match, "abc")


def test_a_single_six_does_not_turn():
    with pytest.raises(IllegalMove, match="another six"):
        play(table("642"), "roll", "mark a")


@pytest.mark.parametrize("dice", ["661", "666"])
def test_turned_sixes_count_for_a_schock_out(dice):
    match = play(table(f"{dice} 1 642"), "roll", "mark a", "mark c", "roll", "stand", "roll", "stand")
    assert (match.state.halves, match.state.collected) == ((1,), (0, 13))


def test_sixes_do_not_turn_without_a_throw_left():
    match = play(table("235 235 661", 2), "roll", "abc", "abc")
    assert (match.on_turn, match.notes(0), match.state.cups[0].dice.value.values) == ([1], [], (6, 6, 1))


def test_others_see_only_the_ones_that_were_laid_out_until_all_are_done():
    one, other = (play(table(dice, 3), "roll", "bc", "stand") for dice in ("153 24", "142 55"))
    for seat in (1, None):
        for seen in (Match.view, Match.scene, Match.events, Match.history):
            assert seen(one, seat) == seen(other, seat)
    assert one.view(None)["cups"][0]["out"] == "a"


def test_a_short_middle_pays_what_it_holds_and_those_without_discs_sit_out():
    state = one_throw_each("116 642 221", discs=(11, 0, 0)).state
    assert (state.discs, state.order) == ((11, 0, 2), (2, 0))


def test_then_the_best_pays_at_most_what_they_hold():
    assert one_throw_each("116 642 221", discs=(2, 6, 5)).state.discs == (0, 6, 7)


def test_a_schock_out_gathers_every_disc_and_a_new_half_begins():
    state = one_throw_each("111 642 221", discs=(2, 6, 1)).state
    assert (state.halves, state.discs, state.collected) == ((2,), (0, 0, 0), (0, 0, 12))


def test_two_losers_play_a_final():
    assert one_throw_each("111 642 221", halves=(0,)).state.order == (2, 0)


def test_whoever_loses_both_halves_is_last_and_the_rest_rank_by_discs():
    assert one_throw_each("111 642 221", halves=(2,), collected=(30, 4, 0)).outcome.ranks == (2, 1, 3)


def test_a_timeout_throws_once_and_then_stands():
    match = table("642")
    match.timeout(0)
    match.timeout(0)
    assert (match.on_turn, match.state.limit) == ([1], 1)


def test_a_leavers_discs_return_to_the_middle():
    match = table("", 3, discs=(5, 2, 0))
    match.leave(0)
    assert (match.state.middle, match.state.order) == (11, (1, 2))


def test_no_disc_is_made_or_lost():
    check_game("schocken", 7, invariant=lambda _, state: min(*state.discs, state.middle) >= 0, seconds=0.7)


def test_the_bots_finish():
    assert len(list(play_matches(Contest(Schocken, ("easy", "normal", "strong")), 3))) == 3
