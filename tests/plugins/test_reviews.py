"""The review marks a planted blunder, in the games whose own bots judge it.

Backgammon and five dice have this test beside those of their bots.
"""

import pytest

from spieltisch import Match
from spieltisch.review import decisions, judge, mistakes
from spieltisch_games.dots_and_boxes.bot import Sketch
from spieltisch_games.sumito import Sumito
from spieltisch_games.sumito.rules import State
from spieltisch_games.sumito.shifts import GRID
from tests.plugins import trick_tables
from tests.plugins.boards import play


def found(match, seat=0):
    return mistakes(filter(None, map(judge, decisions(type(match.game), match.record(), seat))))


def go_on(match, moves):
    for _ in range(moves):
        if not match.outcome:
            play(match, match.suggest(match.on_turn[0]))


def test_four_in_a_row_marks_the_move_that_allows_an_open_three_and_not_the_hopeless_one_after_it():
    match = Match.new("four-in-a-row", seed=1)
    play(match, *"ddeacbf")
    assert match.outcome.ranks == (1, 2)
    [mistake] = found(match, 1)
    assert (mistake.inputs, mistake.played) == (4, ("a",)) and mistake.better in {("c",), ("f",)}


def test_dots_and_boxes_marks_a_long_chain_that_is_given_away():
    match = Match.new("dots-and-boxes", seed=3)
    while (sketch := Sketch(match.game.paper, match.state.lines)).safe_lines() or sketch.closing_lines():
        go_on(match, 1)
    seat, inputs = match.on_turn[0], len(match.inputs)
    generous = match.game.paper.names[max(sorted(sketch.free), key=lambda line: sketch.after(line).harvest())]
    play(match, generous)
    go_on(match, 60)
    assert [(mistake.inputs, mistake.played) for mistake in found(match, seat)] == [(inputs, (generous,))]
    assert not found(match, 1 - seat)


@pytest.mark.long
def test_racetrack_marks_a_start_in_the_wrong_direction():
    match = Match.new("racetrack", seed=3)
    forwards = match.suggest(0)
    play(match, "1")
    assert [(mistake.played, mistake.better) for mistake in found(match)] == [(("1",), (forwards,))]


def test_sumito_marks_a_marble_that_was_not_pushed_off():
    class AtTheEdge(Sumito):
        def setup(self, ctx):
            owners = {"e7": "0", "e8": "0", "c3": "0", "e9": "1", "h6": "1"}
            return State("".join(owners.get(name, ".") for name in GRID.names))

    missed, pushed = Match.new(AtTheEdge), Match.new(AtTheEdge)
    play(missed, "e8 e7 e6")
    play(pushed, "e8 e7 e9")
    assert [mistake.better for mistake in found(missed)] == [("e7 e8 e9",)] and not found(pushed)


def null_game(*defenders, cards):
    """Forehand plays a null hand in which only the ace of clubs is a danger."""
    match = trick_tables.dealt("skat", "C7 C8 C9 CT CA S7 S8 H7 H8 D7", *defenders)
    return trick_tables.play(match, f"pass, pass, bid 18, declare null hand, {cards}")


def test_skat_marks_the_ace_that_takes_a_trick_in_a_null_game():
    match = null_game("DK CK SA", "D8 CJ SK", cards="D7, DK, D8, SA, SK, S8, CK, CJ, CA")
    assert match.outcome.scores[0] < 0
    [mistake] = found(match)
    assert (mistake.played, mistake.blunder) == (("CA",), True)
    assert mistake.better[0] in {"C7", "C8", "C9", "CT"}


def test_skat_judges_a_card_alike_wherever_the_unseen_ones_lie():
    matches = [null_game(*hands, cards="C8") for hands in (("CJ CQ CK", ""), ("", "CJ CQ CK"))]
    one, other = (judge(decisions(type(match.game), match.record(), 0)[-1]) for match in matches)
    assert one == other and one.chances[1] > 0.5
