"""Holds a generated track against plain geometry that shares no code with the game's own."""

import random
from itertools import pairwise, product

from spieltisch import Match
from spieltisch_games.racetrack.track import HEIGHT, WIDTH, course_of


def side(a, b, c):
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def touch(a, b, c, d):
    overlap = all(min(a[i], b[i]) <= max(c[i], d[i]) and min(c[i], d[i]) <= max(a[i], b[i]) for i in (0, 1))
    return overlap and side(a, b, c) * side(a, b, d) <= 0 and side(c, d, a) * side(c, d, b) <= 0


def turn(a, b, centre):
    """Signed crossings of the ray from `centre` to the right. Round a loop they sum to its windings."""
    if a[1] <= centre[1] < b[1] and side(a, b, centre) > 0:
        return 1
    return -1 if b[1] <= centre[1] < a[1] and side(a, b, centre) < 0 else 0


def tenths(spot):
    return spot[0] * 10, spot[1] * 10


def prove(seed, steps):
    """Return the moves of a careful lap, and how many random steps hit a wall and crossed the line."""
    match = Match.new("racetrack", 1, seed=seed)
    track = match.state.track
    course = course_of(track)
    outer, inner = (list(pairwise((*wall, wall[0]))) for wall in track.walls)

    def within(wall, point):
        return sum(turn(a, b, point) for a, b in wall) != 0

    def hits(start, end):
        start, end = tenths(start), tenths(end)
        return any(touch(start, end, a, b) for a, b in outer + inner)

    assert not any(touch(a, b, c, d) for a, b in outer for c, d in inner)
    paper = list(product(range(WIDTH), range(HEIGHT)))
    road = [spot for spot in paper if within(outer, tenths(spot)) and not within(inner, tenths(spot))]
    road = [spot for spot in road if not hits(spot, spot)]
    assert set(road) == set(course.to_line) >= set(track.starts)

    while not match.outcome:
        before = match.state.cars[0].spot
        match.play(0, match.game.timeout_move(match.state, 0))
        car = match.state.cars[0]
        assert car.wreck is None and not hits(before, car.spot) and match.state.round < 100

    # The line's count must go with the turns round the infield, on any way to a point. Then no lap is short.
    infield = (track.line[0][0], track.line[0][1] - 5)
    assert within(inner, infield)

    def drift(start, end):
        return turn(tenths(start), tenths(end), infield) + track.heading * course.crossing(start, end)

    drifts, queue = {road[0]: 0}, [road[0]]
    for x, y in queue:
        for near in product((x - 1, x, x + 1), (y - 1, y, y + 1)):
            if near not in drifts and course.clear((x, y), near):
                drifts[near] = drifts[x, y] + drift((x, y), near)
                queue.append(near)

    rng, crashes, crossings = random.Random(seed), 0, 0
    for _ in range(steps):
        start, pace = rng.choice(road), rng.choice((2, 4, 8, WIDTH))
        end = start[0] + rng.randint(-pace, pace), start[1] + rng.randint(-pace, pace)
        crash = hits(start, end)
        assert course.clear(start, end) != crash
        assert crash or drifts[start] + drift(start, end) == drifts[end]
        crashes += crash
        crossings += not crash and course.crossing(start, end) != 0
    return match.state.round, crashes, crossings
