"""The review of a record, with the three general searches as its judges."""

import pytest
from msgspec.structs import replace

from spieltisch import Appraisal, Match, Record, Worth, review
from spieltisch.bots import appraising, levels
from spieltisch.referee.inputs import Input
from tests.core.bots.toys import Gamble, Guess, GuessWithRedeal, Nim, evaluated
from tests.core.toys import Race

both_searches = pytest.mark.parametrize(
    "search", [lambda game: game, evaluated], ids=["playouts", "evaluate"]
)


@pytest.fixture(autouse=True)
def little_work(monkeypatch):
    monkeypatch.setattr(appraising, "WORK", 20_000)
    monkeypatch.setitem(levels.LEVELS, "strong", levels.Level(30_000, 8))


def played(game, moves, seats=2, **how):
    match = Match.new(game, seats, seed=0, **how)
    for move in moves:
        match.play(match.on_turn[0], move)
    return match


def verdicts(match, seat=0):
    return [*filter(None, map(review.judge, review.decisions(type(match.game), match.record(), seat)))]


def found(match, seat=0):
    return [(one.inputs, *one.played, *one.better) for one in review.mistakes(verdicts(match, seat))]


@both_searches
def test_only_the_move_that_gives_a_won_game_away_is_a_mistake(search):
    # From 10, seat 0 leaves 8, then 6 where 4 would win, and seat 1 makes no mistake after that.
    match = played(search(Nim), "211213")
    assert (found(match, 0), found(match, 1)) == ([(3, "1", "3")], [])


def test_chances_fall_with_the_mistake():
    chances = dict(review.chances(verdicts(played(Nim, "211213"))))
    assert [round(chances[inputs]) for inputs in range(1, 7)] == [1, 1, 1, 0, 0, 0]


@both_searches
def test_a_bet_is_judged_by_its_odds_and_not_by_the_die(search):
    unlucky, lucky = played(search(Gamble), ["low"], fixed=[6]), played(search(Gamble), ["five"], fixed=[5])
    assert (unlucky.outcome.ranks, lucky.outcome.ranks) == ((2, 1), (1, 2))
    assert (found(unlucky), found(lucky)) == ([], [(1, "five", "low")])


def test_a_guess_is_judged_by_what_the_seat_knew_and_not_by_the_secret():
    unlucky, lucky = (played(GuessWithRedeal, [move], fixed=["blue"]) for move in ("red", "blue"))
    assert (found(unlucky), found(lucky)) == ([], [(1, "blue", "red")])
    assert verdicts(lucky) == verdicts(played(GuessWithRedeal, ["blue"], fixed=["red"]))
    assert verdicts(unlucky)[0].chances[1] == pytest.approx(0.75, abs=0.1)


def test_a_stone_that_is_left_to_a_mill_is_a_mistake_by_the_games_evaluation():
    match = played("mills", ["1a", "4b", "2a", "6c"])
    [mistake] = review.mistakes(verdicts(match, 1))
    assert (mistake.inputs, mistake.better, mistake.unit) == (4, ("3a",), "evaluation")


def test_timeouts_and_moves_that_were_taken_back_are_not_judged():
    match = played(Nim, "11")
    match.timeout(0)
    inputs = (*match.inputs[:3], Input("undo", 0, data=[1, 2]), Input("move", 0, ("2",)))
    moves = [
        [one.move for one in review.decisions(Nim, record, 0)]
        for record in (match.record(), Record(1, match.header, inputs))
    ]
    assert moves == [[("1",)], [("2",)]]


def test_a_bot_is_told_what_the_seat_had_heard_by_then_and_a_move_begins_before_its_notes():
    class Watched(Race):
        def appraise(self, sight, move):
            heard.append((move, [event.key for event in sight.events]))

    heard, match = [], Match.new(Watched, 2)
    for seat, move in (
        (1, "peek"),
        (0, "peek"),
        (1, "jot x"),
        (0, "jot y"),
        (0, "up"),
        (0, "cheer"),
        (0, "roll"),
    ):
        match.play(seat, move)
    decisions = review.decisions(Watched, match.record(), 0)
    assert [one.before for one in decisions] == [2, 3, 7] and not any(map(review.judge, decisions))
    assert heard[:2] == [(("peek",), []), (("up",), ["event.saw", "event.jotted"])]


def judging(*appraisals):
    """A match of Nim in which seat 0's moves get these appraisals."""
    waiting = iter(appraisals)

    class Long(Nim):
        start = 100

        def apply(self, state, seat, move, ctx):
            return replace(super().apply(state, seat, move, ctx), turn=0)

        def appraise(self, sight, played):
            return next(waiting)

    return review.mistakes(verdicts(played(Long, "1" * len(appraisals))))


def losing(loss, error=0, unfinished=False):
    better = Worth((("2",), ("3",)), loss, error=error)
    return Appraisal(Worth((("1",),), 0), [better], "points", tolerance=4, unfinished=unfinished)


def test_a_loss_within_the_noise_is_no_mistake():
    mistakes = judging(losing(3.9), losing(9, error=3), losing(9, error=2), losing(10), losing(-20))
    assert [(one.inputs, one.loss, one.blunder) for one in mistakes] == [(3, 9, False), (4, 10, True)]


def test_only_the_worst_five_are_given_in_their_order():
    assert [one.loss for one in judging(*map(losing, (9, 5, 20, 6, 7, 4, 8)))] == [9, 20, 6, 7, 8]


def test_the_steps_of_a_turn_are_one_mistake_from_the_first_that_loses():
    steps = losing(0, unfinished=True), losing(3, unfinished=True), losing(2), losing(3)
    assert judging(*steps) == [review.Mistake(2, ("1", "1"), ("2", "3"), 5, "points")]


def test_puzzles_real_time_and_secrets_that_nobody_can_guess_have_no_review():
    def can(game):
        return appraising.can_appraise(Match.new(game).game)

    assert all(map(can, (Nim, GuessWithRedeal, "mau-mau", "reversi", "ludo")))
    assert not any(map(can, (Guess, "paint-bombs", "sudoku")))
