import random
import sys
from functools import cache

import pytest

from spieltisch import Match, Sight
from spieltisch.bots.metering import QuietContext
from spieltisch.compiling import CompiledCode
from spieltisch_games.four_in_a_row import bot
from spieltisch_games.four_in_a_row.compiled import analysis
from spieltisch_games.four_in_a_row.rules import State
from tests.plugins.test_four_in_a_row import played


@pytest.fixture(autouse=True)
def little_work(monkeypatch):
    assert bot.SEARCH.is_ready()
    monkeypatch.setattr(analysis, "ROUNDS", 2)


def sight_of(match, out_of_time=bool):
    (seat,) = match.on_turn
    return Sight(seat, match.state, match.offers(seat), (), "strong", random.Random(0), out_of_time)


def exact_worths(game):
    """By the rules alone: for a position, what each move is worth."""
    ctx = QuietContext(random.Random(0))

    @cache
    def worth(cells, turn, move):
        after = game.apply(State(cells, turn), turn, move, ctx)
        if game.outcome(after):
            return 1 if after.four else 0.5
        best = 0
        for reply in game.moves(after, after.turn):
            if (best := max(best, worth(after.cells, after.turn, reply))) == 1:
                break
        return 1 - best

    return lambda state: {
        move[0]: worth(state.cells, state.turn, move) for move in game.moves(state, state.turn)
    }


def ending(game, empty, rng):
    """A random match in which nobody has made four, although they may have been able to."""
    while True:
        state, ctx = game.setup(None), QuietContext(rng)
        while state and state.cells.count(".") > empty:
            moves = rng.sample(moves := game.moves(state, state.turn), len(moves))
            afters = (game.apply(state, state.turn, move, ctx) for move in moves)
            state = next((after for after in afters if not can_win(game, after, ctx)), None)
        if state:
            return state


def can_win(game, state, ctx):
    return any(game.apply(state, state.turn, move, ctx).four for move in game.moves(state, state.turn))


@pytest.mark.parametrize("rows", [6, 7])
def test_what_it_proves_of_an_ending_is_what_the_rules_give(rows):
    match, rng, seen = Match.new("four-in-a-row", options={"rows": rows}), random.Random(rows), set()
    worths = exact_worths(match.game)
    for empty in [*range(1, 14)] * 2:
        match.state = ending(match.game, empty, rng)
        exact = worths(match.state)
        assert exact[match.suggest(match.state.turn)] == max(exact.values())
        for column, worth in exact.items():
            (move,) = (move for move in analysis.analyse(sight_of(match), column) if move.column == column)
            assert (move.least, move.most) == (worth, worth)
        seen.update(exact.values())
    assert seen == {0, 0.5, 1}


@pytest.mark.parametrize("game", ["four-in-a-row", "reihfall"])
@pytest.mark.parametrize(
    ("moves", "good"), [("", "d"), ("ababab", "a"), ("gagag", "g"), ("ccd", "be"), ("ccdde", "bf")]
)
def test_it_opens_in_the_middle_takes_a_win_and_blocks_even_when_lost(game, moves, good):
    assert played(moves, game).suggest(len(moves) % 2) in good


def test_without_time_it_still_sees_an_open_three_coming():
    assert bot.choose(sight_of(played("ccd"), lambda: True)) in "be"


def test_without_numba_the_general_search_plays(monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)
    monkeypatch.setattr(bot, "SEARCH", CompiledCode("spieltisch_games.four_in_a_row"))
    assert bot.choose(sight_of(match := played("ababab"))) is None
    assert match.suggest(0) == "a"


@pytest.mark.parametrize(
    ("moves", "column", "better"),
    [("gagag", "d", "g"), ("ccd", "g", "be"), ("ababab", "g", "a"), ("ccd", "e", ""), ("", "c", "")],
)
def test_its_verdict_names_a_better_move_only_after_a_blunder(moves, column, better):
    verdict = bot.appraise(sight_of(played(moves)), (column,))
    best = max(verdict.others, key=lambda other: other.value - 2 * other.error)
    marked = best.value - 2 * best.error - verdict.played.value >= verdict.tolerance
    assert best.play[0][0] in better if marked else not better
