import json

import pytest
from typer.testing import CliRunner

from spieltisch import Game, Match, Outcome, SpieltischError
from spieltisch.arena import Contest, play_matches, tally, wilson
from spieltisch.bots.levels import LEVELS
from spieltisch.cli import build_app
from spieltisch.perft import Perft
from spieltisch.registry import installed
from tests.core.bots.toys import Count, Gamble, Nim, Pair, Race


def run(line):
    return CliRunner().invoke(build_app(), line.split(), catch_exceptions=False)


def total(game, bots, matches, **more):
    return tally(list(play_matches(Contest(game, tuple(bots.split()), **more), matches)))


@pytest.mark.parametrize(
    ("wins", "matches", "interval"),
    [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (1, 29, (0.0061, 0.1718))],
)
def test_intervals_are_those_of_newcombe_1998(wins, matches, interval):
    assert wilson(wins, matches) == interval


def test_seats_rotate():
    class FirstWins(Nim):
        def outcome(self, state):
            return Outcome.won_by(0, 3)

    assert total(FirstWins, "random easy normal", 7).wins == [3, 2, 2]


def test_a_match_in_which_all_come_first_is_a_draw():
    class Drawn(Nim):
        def outcome(self, state):
            return Outcome.won_by(None, 2)

    found = total(Drawn, "random random", 3)
    assert (found.wins, found.draws) == ([0, 0], 3)


def test_alarms_are_waited_out_and_wins_go_to_the_bot():
    class Sprint(Race):
        def bot(self, sight):
            return "2" if sight.level == "strong" else "1"

    found = total(Sprint, "easy strong", 4)
    assert (found.wins, found.mean_scores) == ([0, 4], [2.5, 6])


def test_a_real_time_game_is_ticked_with_what_the_bots_hold():
    class Tug(Nim):
        tick_rate = 20
        keys = ("pull",)

        def bot(self, sight):
            return "pull" if sight.level == "strong" else ()

        def tick(self, state, held, ctx):
            return Count(state.left - 1, winner=held.index(["pull"]))

    assert total(Tug, "easy strong", 2).wins == [0, 2]


def test_a_bot_may_make_an_optional_move_off_turn():
    class Snap(Nim):
        def optional_moves(self, view, seat):
            return ["10"] if view.left == 10 and seat == 1 else []

        def bot(self, sight):
            return "10" if ("10",) in sight.moves else None

        def bot_reaction(self, view, seat, level):
            return 900

    assert total(Snap, "normal easy", 1).wins == [0, 1]


def test_a_match_that_is_stuck_is_reported():
    class Stuck(Race):
        def alarm(self, state):
            return None

    with pytest.raises(SpieltischError, match="match 1: nobody has a move"):
        total(Stuck, "random random", 1)


@pytest.mark.parametrize(
    "options", [{"rounds": 2}, {"scoring": "places", "pass_eights": True, "free_draw": True}]
)
def test_mau_mau_bots_finish_at_a_large_table(options, monkeypatch):
    monkeypatch.setitem(LEVELS, "normal", LEVELS["normal"]._replace(work=8500))
    game = installed().games["mau-mau"]
    assert sum(total(game, "normal easy random easy normal", 2, options=options).wins) >= 2


def test_the_result_is_the_same_for_any_number_of_jobs():
    one, two = (
        json.loads(run(f"arena mau-mau --bots easy,random --matches 8 --json --jobs {jobs}").stdout)
        for jobs in (1, 2)
    )
    assert sum(one["wins"]) + one["draws"] == 8
    assert [one[key] for key in ("wins", "mean_scores")] == [two[key] for key in ("wins", "mean_scores")]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("arena mau-mau --bots normal,clever", "no bot 'clever' .bots: random, easy"),
        ("arena four-in-a-row --bots normal", "is for 2 seats, not for 1"),
        ("arena four-in-a-row -o rows=9", "option 'rows' cannot be"),
        ("perft chess 1", "there is no game 'chess'"),
    ],
)
def test_bad_arguments_name_their_cause(line, cause):
    with pytest.raises(SpieltischError, match=cause):
        run(line)


def test_an_author_is_told_what_the_general_bots_need():
    class Unguessed(installed().games["mau-mau"]):
        redeal, bot = Game.redeal, Game.bot

    with pytest.raises(SpieltischError, match="needs the method `redeal` or `bot`"):
        Contest(Unguessed, ("normal", "random")).check()


@pytest.mark.parametrize(("depth", "count"), [(0, 1), (1, 7), (2, 49), (5, 16807)])
def test_perft_prints_the_bare_count(depth, count):
    assert run(f"perft four-in-a-row {depth}").stdout == f"{count}\n"


def test_perft_leaves_out_matches_that_ended_sooner():
    # Four takes of one to three pass ten only as 3333 and the four orders of 3332.
    assert Perft(Match.new(Nim)).count(4) == 3**4 - 5
    assert Perft(Match.new(Nim)).count(10) == 1


def test_perft_counts_each_legal_instance_of_a_pattern():
    assert Perft(Match.new(Pair)).count(1) == 3


def test_perft_counts_every_order_of_seats_that_move_at_once():
    assert Perft(Match.new(Race)).count(2) == 6 * 6


def test_perft_says_when_chance_had_a_say():
    counter = Perft(Match.new(Gamble))
    assert (counter.count(2), counter.met_chance) == (0, True)
    assert "--seed 3 only" in run("perft mau-mau 2 --seed 3").stderr
    assert "--seed" not in run("perft four-in-a-row 2").stderr
