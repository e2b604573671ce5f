import pytest
from msgspec.structs import replace

from spieltisch import AWAY, Feat, Match


def at(x, y):
    return 20 * y + x


def crawling(level="easy", **fields):
    """The head is on (6, 10) and about to step on, to the right."""
    match = Match.new("snake", options={"level": level}, seed=1)
    match.state = replace(match.state, **{"phase": "crawling", "ring": at(0, 0), **fields})
    return match


def step(match, count=1):
    for _ in range(count):
        head = match.state.body[0]
        while match.state.body[0] == head and not match.outcome:
            match.tick([])
    return match.state.body[0]


def test_it_waits_for_the_first_key_and_then_crawls_by_itself():
    match = Match.new("snake", seed=1)
    first = match.state
    match.tick([])
    assert match.state == first
    match.tick(["up"])
    assert step(match, 2) == at(6, 7)


def test_a_ring_brings_a_point_and_a_square_of_length():
    match = crawling(ring=at(7, 10))
    step(match)
    assert (match.state.points, len(match.state.body)) == (1, 6)
    assert match.state.ring not in match.state.body


def test_two_quick_turns_within_one_step_are_both_kept():
    match = crawling(along=0)
    match.tick(["up", "left"])
    assert [step(match), step(match)] == [at(6, 9), at(5, 9)]


@pytest.mark.parametrize(("keys", "head"), [(["left"], at(8, 10)), (["up", "down"], at(6, 8))])
def test_the_snake_never_reverses(keys, head):
    match = crawling(along=0)
    match.tick(keys)
    assert (step(match, 2), match.outcome) == (head, None)


@pytest.mark.parametrize(("rings", "comes"), [(3, False), (4, True), (5, False), (9, True)])
def test_a_big_ring_comes_after_every_fifth(rings, comes):
    match = crawling(ring=at(7, 10), rings=rings)
    step(match)
    assert (match.state.big is not None) == comes


@pytest.mark.parametrize(("waited", "points"), [(0, 5), (7, 5), (8, 4), (39, 1), (40, 0)])
def test_the_big_ring_is_worth_less_the_longer_it_lies_and_then_fades(waited, points):
    match = crawling(ring=at(7, 10), rings=4)
    step(match)
    match.state = replace(match.state, ring=at(0, 0), big=at(1, 1), points=0)
    head = step(match, waited)
    if match.state.big is not None:
        match.state = replace(match.state, big=at((head + 1) % 20, 10))
    step(match)
    assert (match.state.points, match.state.big) == (points, None)


def test_on_easy_it_comes_back_in_on_the_other_side():
    assert step(crawling(), 14) == at(0, 10)


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_from_medium_the_edge_ends_the_game_and_the_points_go_to_the_levels_board(level):
    match = crawling(level, points=7)
    step(match, 14)
    assert (match.outcome.scores, match.outcome.reason.key) == ((7,), "outcome.crashed")
    assert match.game.feat(match.state) == Feat(level, 7, "points")


@pytest.mark.parametrize(("level", "faster"), [("easy", False), ("medium", True), ("hard", True)])
def test_from_medium_each_ring_makes_it_faster(level, faster):
    match = crawling(level)
    assert (match.game.pace(replace(match.state, rings=1)) > match.game.pace(match.state)) == faster


@pytest.mark.parametrize(("length", "bitten"), [(5, True), (4, False)])
def test_it_bites_itself_but_may_follow_its_tail(length, bitten):
    match = crawling(body=(at(5, 5), at(4, 5), at(4, 6), at(5, 6), at(6, 6))[:length])
    match.tick(["down"])
    assert (match.outcome is not None) == bitten


def test_a_full_sheet_wins():
    path = [at(x if y % 2 else 19 - x, y) for y in range(20) for x in range(20)]
    match = crawling(body=tuple(path[1:]), ring=path[0])
    step(match)
    assert match.outcome.ranks == (1,)


@pytest.mark.parametrize("key", ["pause", AWAY])
def test_a_pause_covers_the_sheet_until_the_player_goes_on(key):
    match = crawling()
    for keys in ([key], [], ["up"], []):
        match.tick(keys)
    assert match.state.body[0] == at(6, 10)
    assert [node.id for node in match.scene(0).panels[0].nodes] == ["cover", "paused"]
    match.tick(["go"])
    assert step(match) == at(7, 10)


def test_giving_up_does_not_count():
    match = crawling(points=9)
    match.leave(0)
    assert match.outcome
    assert match.game.feat(match.state) is None
