from itertools import count

import pytest
from msgspec.structs import replace

from spieltisch import Feat, Match
from spieltisch_games.seesaw.stacks import Ball

COLOURS = {"r": "red", "b": "blue", "y": "yellow", "g": "green", "h": "heart"}


def field(ball, *columns):
    """Each column from the bottom, such as `r2 b1`, on seesaws that are at rest."""
    ids = count(1000)

    def balls(text):
        return tuple(Ball(next(ids), COLOURS[word[0]], int(word[1:])) for word in text.split())

    match = Match.new("seesaw", seed=1)
    stacks = tuple(map(balls, (*columns, *[""] * (8 - len(columns)))))
    weights = [sum(one.weight for one in stack) for stack in stacks]
    lifts = tuple(1 + (own < weights[x ^ 1]) - (own > weights[x ^ 1]) for x, own in enumerate(weights))
    match.state = replace(match.state, stacks=stacks, lifts=lifts, waiting=(*balls(ball), *balls("g1")))
    return match


def drop(match, column):
    match.play(0, str(column))
    return [" ".join(f"{one.colour[0]}{one.weight}" for one in stack) for stack in match.state.stacks]


def test_the_heavier_side_sinks_and_equal_weights_are_level_without_a_throw():
    match = field("r2")
    drop(match, 1)
    assert match.state.lifts[:3] == (0, 2, 1)
    match = field("b2", "r2")
    assert drop(match, 2)[:2] == ["r2", "b2"]
    assert match.state.lifts[:2] == (1, 1)


@pytest.mark.parametrize(
    ("light", "heavy", "column"), [("b1", "r4", 4), ("b1", "r6", 6), ("b4", "r9", 4), ("b4", "r5", 2)]
)
def test_the_rising_side_throws_further_the_greater_the_difference_and_the_lighter_the_ball(
    light, heavy, column
):
    stacks = drop(field(heavy, light), 2)
    assert (stacks[0], stacks[column - 1].split()[-1]) == ("", light)


def test_only_the_top_ball_flies_and_towards_the_heavy_side():
    assert drop(field("r4", "", "", "", "", "", "y1 b1"), 5)[3:6] == ["b1", "r4", "y1"]


def test_a_side_that_is_up_already_throws_nothing():
    assert drop(field("r3", "g5", "b1"), 1)[:2] == ["g5 r3", "b1"]


def test_a_ball_that_lands_can_tilt_another_seesaw():
    assert drop(field("r5", "b2", "", "", "y1", "", ""), 2)[:4] == ["", "r5", "b2 y1", ""]


def test_a_ball_that_leaves_the_field_comes_back_on_the_other_side_as_a_weightless_heart():
    match = field("r4", "", "b1")
    assert drop(match, 1) == ["r4", "", "", "", "", "", "h0", ""]
    assert match.state.lifts[6:] == (1, 1)
    assert [step.state.flight.column for step in match.last.steps if step.state.flight] == [0.5, -0.5, 7.5, 6]
    assert all(step.seconds < 0.4 for step in match.last.steps)


def test_three_side_by_side_clear_and_score_their_number_times_their_weight():
    match = field("r3", "r2", "r2", "", "b3")
    assert drop(match, 3)[:4] == ["", "", "", "b3"]
    assert match.state.points == 3 * 7


def test_three_at_different_heights_stay():
    assert drop(field("r3", "r2", "r2"), 3)[:3] == ["r2", "r2", "r3"]


def test_all_of_the_colour_that_touch_them_go_too():
    match = field("r3", "r1 r1 h0", "r2", "", "b3")
    assert drop(match, 3)[:4] == ["", "", "", "b3"]
    assert match.state.points == 5 * 7


def test_a_heart_matches_any_colour():
    match = field("y3", "h0", "h0", "", "b3")
    drop(match, 3)
    assert match.state.points == 3 * 3


def test_a_chain_reaction_counts_double():
    # The blues lie at different heights until the reds below them are gone.
    match = field("b1", "r1 b1", "r1 b1", "r1 r1", "r1 r1 g1")
    drop(match, 3)
    assert match.state.points == 6 * 6 + 2 * (3 * 3)


@pytest.mark.parametrize("tower", ["r1 r2 r3 r4", "r1 h0 r5 r4"])
def test_five_on_top_of_one_another_merge_into_one_of_their_weight(tower):
    match = field("r2", f"b1 {tower}")
    assert (drop(match, 1)[0], match.state.points) == ("b1 r12", 0)


@pytest.mark.parametrize(("other", "holds"), [("", 8), ("y4", 7), ("y9", 6)])
def test_a_column_holds_8_7_or_6_and_overflow_ends_the_game(other, holds):
    # Weightless balls of two colours leave the seesaw as it is.
    match = field("r0", " ".join(["g4", *["b0", "y0"] * 3][: holds - 1]), other)
    drop(match, 1)
    assert not match.outcome
    match.state = replace(match.state, waiting=(Ball(2000, "blue", 0),) * 2, points=12)
    drop(match, 1)
    assert (match.outcome.scores, match.game.feat(match.state)) == ((12,), Feat("points", 12, "points"))


@pytest.mark.parametrize(("dropped", "kinds"), [(47, 4), (48, 5), (98, 6)])
def test_every_50_balls_bring_a_colour_and_heavier_weights(dropped, kinds):
    match, new = field("r1"), []
    start = replace(match.state, dropped=dropped)
    for _ in range(60):
        match.state = start
        drop(match, 1)
        new.append(match.state.waiting[1])
    assert (len({ball.colour for ball in new}), max(ball.weight for ball in new)) == (kinds, kinds)


def test_the_arrows_move_the_crane_as_far_as_the_edge_and_drop_from_there():
    match = field("r1")
    for move in ["left"] * 5 + ["right", "drop"]:
        match.play(0, move)
    assert (len(match.state.stacks[1]), match.history(0)) == (1, ["2"])
