import pytest
from msgspec.structs import replace

from spieltisch import Feat, IllegalMove, Match
from spieltisch_games.match_three.stones import first_swap, rows

# No two equal stones are near enough for a swap to line up three.
BARREN = ["".join("BCDEF"[(x + 2 * y) % 5] for x in range(8)) for y in range(8)]


def board(*top, refill="", mode="moves"):
    """The barren board, with these stones in place of its dots. New stones come from `refill`."""
    first = Match.new("match-three", seed=1).inputs[0].chance
    match = Match.new("match-three", options={"mode": mode}, seed=1, fixed=[*first, *refill])
    lines = [*top, *[""] * (8 - len(top))]
    stones = (
        new if new != "." else old
        for line, barren in zip(lines, BARREN, strict=True)
        for new, old in zip(line.ljust(8, "."), barren, strict=True)
    )
    match.state = replace(match.state, stones="".join(stones))
    assert not rows(match.state.stones)
    return match


def waves(match):
    """The points after each clearing."""
    return [step.state.points for step in match.last.steps if step.state.clearing]


@pytest.mark.parametrize(("top", "points"), [("AA", 30), ("AA.A", 80), ("AA.AA", 150)])
def test_three_four_and_five_in_a_row(top, points):
    match = board(top, "..A")
    match.play(0, "c1 c2")
    assert waves(match)[0] == points


def test_six_in_a_row_bring_30_more_than_five():
    # No single swap makes six, but new stones can. As the first chain reaction they count double.
    match = board("AA.AAB", "..A..", "..EAAC", refill="BBBBB")
    match.play(0, "c2 c1")
    assert waves(match)[:2] == [150, 150 + 2 * 180]


def test_a_stone_in_two_rows_counts_for_both():
    match = board("AA.A", "..A", "..A")
    match.play(0, "d1 c1")
    assert waves(match)[0] == 30 + 30


def test_chain_reactions_count_double_and_then_triple():
    match = board("AA", "..A", refill="AAAAAAABA")
    match.play(0, "c1 c2")
    assert waves(match) == [30, 30 + 60, 30 + 60 + 90]


def test_stones_fall_and_keep_their_ids_and_every_step_is_an_animation():
    match = board("", "AA", "..A", refill="ABA")
    match.play(0, "c2 c3")
    assert (match.state.stones[:3], match.state.stones[8:11]) == ("ABA", "BCD")
    assert match.state.ids[8:11] == (0, 1, 2)
    assert len(match.last.steps) == 3
    assert all(step.seconds < 0.4 for step in match.last.steps)


@pytest.mark.parametrize(
    ("move", "why"), [("g7 g8", "no_row"), ("c1 d2", "neighbours"), ("h1 a2", "neighbours")]
)
def test_a_swap_needs_neighbours_and_must_make_a_row(move, why):
    with pytest.raises(IllegalMove) as refusal:
        board("AA", "...A").play(0, move)
    assert refusal.value.reason.key == f"refusal.{why}"


@pytest.mark.parametrize("seed", range(20))
def test_the_board_starts_without_a_row_and_with_a_move(seed):
    stones = Match.new("match-three", seed=seed).state.stones
    assert (len(stones), len(set(stones)), rows(stones)) == (64, 6, [])
    assert first_swap(stones)


def test_a_board_without_a_move_is_reshuffled():
    match = board("AA", "..A", refill="ACA")
    match.play(0, "c1 c2")
    assert match.events(0)[-1].key == "event.reshuffled"
    assert first_swap(match.state.stones)
    assert not rows(match.state.stones)


def test_the_game_on_moves_ends_after_30():
    match = Match.new("match-three", seed=2)
    for _ in range(30):
        match.play(0, match.moves(0)[0])
    assert match.game.feat(match.state) == Feat("moves", match.outcome.scores[0], "points")


def test_the_timed_game_ends_after_two_minutes():
    match = board("AA", "..A", mode="timed")
    match.wait(119.9)
    assert not match.outcome
    match.wait(0.1)
    assert match.game.feat(match.state) == Feat("timed", 0, "points")


def test_the_endless_game_lasts_until_it_is_stopped_and_is_not_ranked():
    match = Match.new("match-three", options={"mode": "endless"}, seed=2)
    for _ in range(31):
        match.play(0, match.moves(0)[-1])
    match.wait(999)
    match.play(0, "stop")
    assert match.outcome
    assert match.game.feat(match.state) is None
