import pytest

from spieltisch import Feat, Match
from spieltisch.referee.storage import pack
from tests.generators.minefield.reasoning import drawn
from tests.plugins.pasture import neighbours, safe_steps
from tests.plugins.puzzle_tables import all_that_reaches, feat, nodes, play, refusal

ROWS = ("S....", ".....", ".....", "*...*", "..*..")


def pasture(*rows):
    """After the first step at a1, rows 1 to 3 are open, and so is b4 to d4."""
    match = Match.new("minefield", options={"daily": True}, puzzles=[drawn(*rows or ROWS, level="easy")])
    match.play(0, "a1")
    return match


def rows(match):
    cells = match.view(0)["cells"]
    return [cells[start : start + 5] for start in range(0, 25, 5)]


def numbers(match):
    return {cell: int(sign) for cell, sign in enumerate(match.view(0)["cells"]) if sign.isdigit()}


@pytest.mark.parametrize(
    ("level", "size"), [("easy", (9, 9, 10)), ("medium", (16, 16, 40)), ("hard", (30, 16, 99))]
)
def test_levels_have_the_classic_sizes_and_no_marked_start(level, size):
    view = Match.new("minefield", options={"level": level}, seed=1).view(0)
    assert (view["width"], view["height"], view["count"]) == size and "starts" not in view


def test_numbers_count_eight_neighbours_and_a_blank_area_opens_by_itself():
    assert rows(pasture()) == ["00000", "00000", "11011", ".212.", "....."]


def test_peg_guards_its_cell_until_it_is_pulled():
    play(match := pasture(), "peg a5")
    assert refusal(match, "a5") == "refusal.pegged"
    play(match, "peg a5", "a5")
    assert rows(match)[4] == "1...." and refusal(match, "peg a5") == "refusal.open"


def test_number_with_its_pegs_opens_the_other_neighbours():
    play(match := pasture(), "peg a4")
    assert refusal(match, "b4") == "refusal.pegs"
    play(match, "peg c5", "b4")
    assert rows(match)[4] == "12P.."


def test_wrong_peg_leads_into_a_cowpat_and_all_is_shown():
    match = Match.new("minefield", puzzles=[drawn(*ROWS, level="easy")])
    play(match, "a1", "peg a4", "peg a5", "b4")
    assert rows(match)[3:] == ["P212*", "!.X.."]
    assert match.outcome.ranks == (2,) and feat(match) is None


def test_a_wrong_step_does_not_give_the_daily_field_away():
    play(match := pasture(), "peg a4", "peg a5", "b4")
    assert rows(match)[3:] == ["P212.", "P.X.."] and match.outcome.ranks == (2,)


def test_last_safe_cell_wins_with_the_time_since_the_first_step():
    match = Match.new("minefield", puzzles=[drawn(*ROWS, level="easy")])
    match.wait(100)
    play(match, "a1", "a5", "b5", "d5")
    match.wait(7)
    match.play(0, "e5")
    assert (match.outcome.ranks, feat(match)) == ((1,), Feat("easy", 7000))


def test_hint_marks_a_safe_cell_and_numbers_that_prove_it_and_is_not_ranked():
    play(match := pasture(), "a5", "hint")
    marked = {
        mark: [name for name, node in nodes(match).items() if node.mark == mark] for mark in ("good", "last")
    }
    assert marked["good"] == ["b5"]
    # The 1 on a3 has only a4 left, which is then the one cowpat beside a5. So has the 1 on b3.
    assert marked["last"] in (["a3", "a5"], ["b3", "a5"])
    play(match, "b5", "d5", "e5")
    assert match.outcome.ranks == (1,) and feat(match) is None


def test_daily_field_must_be_begun_on_its_marked_start():
    match = Match.new("minefield", options={"daily": True}, puzzles=[drawn(*ROWS, level="easy")])
    assert [name for name, node in nodes(match).items() if node.mark] == ["a1"]
    assert refusal(match, "e1") == "status.start"


def test_frames_and_refusals_do_not_depend_on_covered_cowpats():
    one, other = (pasture("S....", ".....", "*****", ".....", last) for last in ("*....", "...*."))
    for match in (one, other):
        play(match, "peg a5", "peg b3")
    assert [refusal(one, move) for move in ("a5", "b2")] == [refusal(other, move) for move in ("a5", "b2")]
    for viewer in (0, None):
        assert all_that_reaches(one, viewer) == all_that_reaches(other, viewer)


def test_before_the_first_step_all_matches_look_alike():
    one, other = (Match.new("minefield", seed=seed) for seed in (1, 2))
    assert one.header.puzzles != other.header.puzzles
    assert all_that_reaches(one, 0) == all_that_reaches(other, 0)


def test_first_step_drops_the_other_fields_from_the_state():
    play(match := Match.new("minefield", options={"level": "hard"}, seed=1), "o8")
    assert len(pack(match.state)) < 1000


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_any_first_step_leads_to_a_field_that_needs_no_guess(level):
    match = Match.new("minefield", options={"level": level}, seed=3)
    fresh, grid = match.position, match.state.grid
    around, solved = neighbours(grid.columns, grid.rows), set()
    for name in grid.names:
        match.position = fresh
        match.play(0, name)
        cowpats, known = set(match.state.cowpats.value), numbers(match)
        # First steps into the same blank area of the same field leave the very same position.
        if (position := (match.state.cowpats.value, match.state.cells)) in solved:
            continue
        solved.add(position)
        for cell in safe_steps(known, around):
            assert cell not in cowpats
            known[cell] = len(around[cell] & cowpats)
        assert len(known) == len(around) - fresh.state.count, name


def test_solver_wins_through_the_game_from_the_view_alone():
    play(match := Match.new("minefield", options={"level": "medium"}, seed=5), "a1")
    known = numbers(match)
    for cell in safe_steps(known, neighbours(16, 16)):
        match.play(0, match.state.grid.names[cell])
        known |= numbers(match)
    assert match.outcome.ranks == (1,)


def test_solver_does_not_guess_where_two_cells_are_alike():
    assert list(safe_steps({0: 1, 1: 1}, neighbours(2, 2))) == []
