import pickle
import re
import sys
from pathlib import Path
from types import ModuleType, SimpleNamespace

import pytest

from spieltisch import Bot, Match, SpieltischError
from spieltisch.bots import decide, levels_for
from spieltisch.bots.pricing import prices_for
from spieltisch.registry import Registry, installed
from tests.core.bots.toys import Gamble, Guess, GuessWithRedeal, Nim, Pair, Race, Stairs, evaluated

ALL = ("random", "easy", "normal", "strong")
FOUR = installed().games["four-in-a-row"]
both_searches = pytest.mark.parametrize(
    "search", [lambda game: game, evaluated], ids=["playouts", "evaluate"]
)


def ask(match, level="normal", seed=0, seat=None, **more):
    seat = match.on_turn[0] if seat is None else seat
    return " ".join(decide(match.game, seat, match.position.view(seat), [], level, seed, **more))


def after(game, moves, seats=None):
    match = Match.new(game, seats, seed=0)
    for move in moves:
        match.play(match.on_turn[0], move)
    return match


def changed(game, **members):
    return type(game.__name__, (game,), members)


@pytest.mark.parametrize(
    ("game", "levels"),
    [
        (Nim, ALL),
        (Guess, ("random",)),
        (GuessWithRedeal, ALL),
        (changed(Guess, bot=lambda self, sight: "red"), ALL),
        (changed(Nim, seats=(1, 1)), ()),
        (changed(Nim, room=True), ()),
    ],
)
def test_a_game_has_the_levels_that_can_think_about_it(game, levels):
    assert levels_for(game, {}) == levels


@both_searches
@pytest.mark.parametrize(
    ("game", "seats", "best"),
    [
        (Nim, 2, "2"),
        (Gamble, 2, "low"),
        (Gamble, 1, "low"),
        (Stairs, 2, "up"),
        (Pair, 2, "3 4"),
        (Race, 2, "2"),
    ],
)
def test_the_search_finds_the_best_move(search, game, seats, best):
    assert {ask(after(search(game), [], seats), seed=seed) for seed in range(3)} == {best}


@both_searches
def test_at_three_seats_it_keeps_the_next_from_winning(search):
    assert ask(after(search(Nim), "32", seats=3)) == "1"


@both_searches
@pytest.mark.parametrize(("moves", "forced"), [("ababab", "a"), ("gagag", "g"), ("aabbc", "d")])
def test_even_without_time_it_takes_a_win_and_stops_a_loss(search, moves, forced):
    match = after(search(FOUR), moves)
    assert {ask(match, seed=seed, seconds=0) for seed in range(10)} == {forced}


def test_normal_sees_an_open_three_coming():
    assert {ask(after(FOUR, "ccd"), seed=seed) for seed in range(3)} <= {"b", "e"}


def test_easy_takes_every_win_and_overlooks_some_threats():
    assert {ask(after(FOUR, "ababab"), "easy", seed) for seed in range(20)} == {"a"}
    assert 20 < [ask(after(FOUR, "gagag"), "easy", seed) for seed in range(40)].count("g") < 40


def test_easy_mostly_sees_a_big_difference_but_never_misses_a_win():
    game = changed(FOUR, evaluate=lambda *_: 0.5)
    assert {ask(after(game, "ababab"), "easy", seed) for seed in range(20)} == {"a"}
    assert 22 < [ask(after(game, "gagag"), "easy", seed) for seed in range(40)].count("g") < 38


def test_easy_is_tempted_by_the_score():
    match = after("reversi", ["d3", "c3", "b3", "d2"])
    gains = {
        move: after("reversi", ["d3", "c3", "b3", "d2", move]).state.cells.count("0")
        for move in match.moves(0)
    }
    greedy = [move for move in gains if gains[move] == max(gains.values())]
    assert len(greedy) <= len(gains) / 2
    assert sum(ask(match, "easy", seed) in greedy for seed in range(20)) >= 12


def test_the_time_runs_from_a_bots_first_look_at_it(monkeypatch):
    def bot(self, sight):
        now[0] += 5
        looks.append((sight.live, sight.out_of_time()))
        now[0] += 1
        looks.append((sight.live, sight.out_of_time()))
        return "1"

    now, looks = [0], []
    monkeypatch.setattr("spieltisch.bots.time", SimpleNamespace(monotonic=lambda: now[0]))
    for seconds in (1, None):
        ask(after(changed(Nim, bot=bot), []), seconds=seconds)
    assert looks == [(True, False), (True, True), (False, False), (False, False)]


def test_with_secrets_it_goes_by_the_odds_and_not_by_the_truth():
    match = Match.new(GuessWithRedeal, fixed=["blue"])
    assert {ask(match, seed=seed) for seed in range(5)} == {"red"}


def test_with_secrets_and_no_redeal_the_timeout_move_stands_in():
    assert ask(Match.new(changed(Guess, timeout_move=lambda *_: "blue"))) == "blue"


@pytest.mark.parametrize("game", ["four-in-a-row", "mau-mau"])
def test_a_decision_repeats_after_pickling(game):
    match = Match.new(game, options={"free_draw": True} if game == "mau-mau" else {}, seed=2)
    for seed in range(8):
        arguments = match.game, 0, match.position.view(0), match.events(0), "easy", bytes([seed])
        assert decide(*pickle.loads(pickle.dumps(arguments))) == decide(*arguments)


def test_without_time_a_search_over_deals_still_moves():
    match = Match.new("mau-mau", options={"free_draw": True}, seed=2)
    assert len(match.moves(0)) > 1
    assert ask(match, "strong", seconds=0) in match.moves(0)


def test_a_dear_game_is_charged_more_and_a_debugger_keeps_its_trace():
    def apply(self, state, seat, move, ctx):
        sum(number for number in range(1000))
        return Nim.apply(self, state, seat, move, ctx)

    tracer = sys.gettrace()
    cheap, dear = (prices_for(after(game, []).game, None) for game in (Nim, changed(Nim, apply=apply)))
    assert dear.step > 10 * cheap.step
    assert dear.moves == cheap.moves
    assert sys.gettrace() is tracer


def test_a_plugin_comes_before_the_games_bot_and_that_before_the_search():
    class Three(Bot):
        def choose(self, game, sight):
            return "3"

    match = after(changed(Nim, bot=lambda self, sight: "1" if sight.level == "easy" else None), [])
    assert [ask(match, "three", plugin=Three()), ask(match, "easy"), ask(match)] == ["3", "1", "2"]
    assert {ask(match, "random", seed) for seed in range(20)} == {"1", "2", "3"}


def test_a_move_that_is_not_offered_names_the_bot():
    with pytest.raises(SpieltischError, match="the bot normal chose '7'"):
        ask(after(changed(Nim, bot=lambda self, sight: "7"), []))


@pytest.mark.parametrize("level", ALL)
def test_off_turn_the_search_makes_no_move(level):
    assert ask(after(changed(Nim, optional_moves=lambda *_: ["shout"]), []), level, seat=1) == ""


def test_the_plugin_in_the_manual_plays():
    manual = (Path(__file__).parents[3] / "docs/bots.md").read_text(encoding="utf-8")
    module, registry = ModuleType("middle"), Registry()
    exec(re.search(r"```python\n(from spieltisch import Bot.*?)```", manual, re.S)[1], vars(module))
    registry.add("middle", lambda: module)
    assert levels_for(FOUR, registry.bots) == (*ALL, "middle")
    assert levels_for(Nim, registry.bots) == ALL
    assert ask(after(FOUR, []), "middle", plugin=registry.bots["middle"]) == "d"
    assert ask(after(FOUR, "dddddd"), "middle", plugin=registry.bots["middle"]) in "ce"
