from fractions import Fraction

import pytest

from spieltisch import IllegalMove, Match
from spieltisch_games.racetrack.bot import LEVELS, steer
from spieltisch_games.racetrack.rules import Car, State
from spieltisch_games.racetrack.track import Track, meeting
from tests.plugins.racetrack_proof import prove

# Lanes 1 to 6 above and 8 to 13 below a thin infield from x = 7 to 23. The line is at x = 15.5, below.
OVAL = Track(
    (((5, 5), (295, 5), (295, 135), (5, 135)), ((65, 65), (235, 65), (235, 75), (65, 75))),
    tuple((15, y) for y in range(8, 14)),
    1,
)


def car(x, y, step=(0, 0), crossings=1):
    return Car(((x, y),), step, crossings)


def race(*cars):
    match = Match.new("racetrack", len(cars), seed=1)
    match.state = State(OVAL, cars)
    return match


@pytest.mark.parametrize(
    ("digit", "spot"), [("5", (13, 11)), ("6", (14, 11)), ("4", (12, 11)), ("8", (13, 10)), ("1", (12, 12))]
)
def test_digits_shift_the_repeated_step_as_on_a_number_pad(digit, spot):
    match = race(car(10, 10, (3, 1)))
    match.play(0, digit)
    assert (match.state.cars[0].spot, match.state.cars[0].step) == (spot, (spot[0] - 10, spot[1] - 10))


def test_six_cars_start_still_and_side_by_side():
    match = Match.new("racetrack", 6, seed=2)
    assert {one.spot for one in match.state.cars} == set(match.state.track.starts)
    assert {one.step for one in match.state.cars} == {(0, 0)}


def test_car_may_pass_through_another_but_not_land_on_it():
    match = race(car(10, 10, (2, 0)), car(12, 10))
    with pytest.raises(IllegalMove, match="Another car"):
        match.play(0, "5")
    match.play(0, "6")
    assert match.state.cars[0].spot == (13, 10)


def test_step_over_the_infield_crashes_although_it_ends_on_the_road():
    match = race(car(10, 10, (0, -5)), car(20, 3))
    match.play(0, "5")
    assert (match.state.cars[0].spot, match.state.cars[0].step) == ((10, 8), (0, 0))


def test_crashed_car_stops_short_of_a_car_at_the_wall():
    match = race(car(10, 10, (0, -5)), car(10, 8))
    match.play(0, "5")
    assert match.state.cars[0].spot == (10, 9)


@pytest.mark.parametrize(
    ("edge", "share"),
    [
        (((15, -5), (15, 5)), Fraction(3, 8)),
        (((20, 0), (25, 9)), Fraction(1, 2)),
        (((30, 0), (90, 0)), Fraction(3, 4)),
        (((40, -5), (40, 5)), 1),
        (((41, -5), (41, 5)), None),
        (((20, 1), (25, 9)), None),
        (((-30, 0), (-1, 0)), None),
    ],
)
def test_touching_a_wall_is_exact(edge, share):
    assert meeting((0, 0), (4, 0), edge) == share


@pytest.mark.parametrize(("speed", "missed"), [(1, 0), (2, 1), (3, 1), (4, 2), (5, 2)])
def test_crash_costs_half_the_speed_in_rounds(speed, missed):
    match = race(car(29, 10, (speed, 0)), car(20, 3))
    match.play(0, "5")
    for _ in range(missed + 1):
        assert match.on_turn == [1]
        match.play(1, "5")
    assert match.on_turn == [0]


def test_alone_each_round_in_the_gravel_counts_as_a_move():
    match = race(car(15, 13, (0, 4)))
    for digit in "56":
        match.play(0, digit)
    assert (match.outcome.ranks, match.outcome.scores) == ((1,), (4,))
    assert match.game.feat(match.state).value > 0


def test_reversing_over_the_line_wins_nothing():
    match = race(car(15, 10, crossings=0))
    for digit in "64466446":
        match.play(0, digit)
    assert match.outcome is None


def test_lap_the_wrong_way_round_wins_nothing():
    match = race(car(16, 10, (-1, 0), crossings=0))
    for digit in "566":
        match.play(0, digit)
    assert match.state.cars[0].spot == (16, 10) and match.outcome is None


def test_round_is_finished_and_the_car_farther_beyond_the_line_wins():
    match = race(car(15, 9, (2, 0)), car(14, 10, (4, 0)), car(10, 11, (1, 0)))
    match.play(0, "5")
    match.play(1, "5")
    assert match.on_turn == [2]
    match.play(2, "5")
    assert (match.outcome.ranks, match.outcome.scores) == ((2, 1, 3), (2, 3, -5))


def test_timeout_brakes_before_a_wall():
    match = race(car(26, 10, (3, 0)))
    for _ in range(2):
        match.timeout(0)
        assert match.state.cars[0].wreck is None


def test_leaver_frees_the_point_and_comes_last():
    match = race(car(16, 10), car(15, 10, (1, 0)), car(3, 3))
    match.leave(0)
    match.play(1, "5")
    match.play(2, "5")
    assert match.outcome.ranks == (3, 1, 2)


def test_points_into_the_wall_are_crosses():
    nodes = race(car(10, 13)).scene(0).panels[0].nodes
    assert {node.id for node in nodes if getattr(node, "form", "") == "cross"} == {
        "point.1",
        "point.2",
        "point.3",
    }


def test_each_match_has_a_new_track():
    assert len({Match.new("racetrack", seed=seed).state.track for seed in range(8)}) == 8


@pytest.mark.parametrize("seed", range(5))
def test_generated_track_is_drivable_and_lets_no_car_through_or_cut_short(seed):
    _, crashes, crossings = prove(seed, 400)
    assert crashes and crossings


def test_stronger_bots_drive_faster_laps():
    laps = []
    for level in LEVELS.values():
        match = race(car(15, 10, crossings=0))
        while not match.outcome:
            match.play(0, steer(match.state, 0, level))
        laps.append(match.outcome.scores[0])
    assert laps[0] > laps[1] > laps[2]


def test_the_plates_say_what_the_scores_of_a_race_mean():
    match = Match.new("racetrack", 2, seed=1)
    while not match.outcome:
        seat = match.on_turn[0]
        match.play(seat, match.game.finish(match.state, 0) if seat == 0 else "5")
    winner, idler = (panel for panel in match.scene(0).panels if panel.id.startswith("seat"))
    assert (winner.text.key, idler.text.key) == ("label.beyond", "label.short")
    assert (int(winner.score), -int(idler.score)) == match.outcome.scores
