"""What a generated puzzle promises, checked from its plain data by brute force."""

import json
import subprocess
import sys
from collections import Counter
from itertools import pairwise, permutations, product

import pytest

from spieltisch.generator import CannotGenerate
from spieltisch_generators.logic_grid import LogicGrid, LogicGridOptions

GRID = LogicGrid()
LEVELS = ("easy", "medium", "hard")
STARTER = list(GRID.starter())


def is_true(clue, place):
    a, b, c, d = [place[item] for item in clue["items"]] + [None] * (4 - len(clue["items"]))
    return {
        "is": a == b,
        "is-not": a != b,
        "neither": a not in (b, c),
        "either-or": [b, c].count(a) == 1,
        "all-different": len({a, b, c, d} - {None}) == len(clue["items"]),
        "pairs": a != b and (a, b) in ((c, d), (d, c)),
        "before": a < b,
        "difference": a + clue.get("steps", 0) == b,
        "next-to": b in (a - 1, a + 1),
    }[clue["kind"]]


def arrangements(puzzle):
    *others, scale = puzzle["categories"].values()
    for orders in product(*map(permutations, others)):
        yield {item: place for order in (*orders, scale) for place, item in enumerate(order)}


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("size", [(3, 3), (3, 4), (4, 3), (5, 3), (4, 4)])
def test_only_the_solution_meets_all_clues_and_each_clue_is_needed(level, size):
    puzzle = GRID.generate(7, level, LogicGridOptions(*size))
    solutions, needed = [], set()
    for place in arrangements(puzzle):
        broken = [number for number, clue in enumerate(puzzle["clues"]) if not is_true(clue, place)]
        if not broken:
            solutions.append(place)
        elif len(broken) == 1:
            needed.update(broken)
    (place,) = solutions
    assert all(len({place[item] for item in row}) == 1 for row in puzzle["solution"])
    assert len(needed) == len(puzzle["clues"])


@pytest.mark.parametrize("level", LEVELS)
def test_every_size_comes_in_every_level(level):
    for categories, items in product((3, 4, 5), (3, 4, 5, 6)):
        puzzle = GRID.generate(1, level, LogicGridOptions(categories, items))
        assert puzzle["level"] == level
        assert [len(column) for column in puzzle["categories"].values()] == [items] * categories
        assert [len(row) for row in puzzle["solution"]] == [categories] * items


def test_an_unknown_level_is_refused():
    with pytest.raises(CannotGenerate, match="easy, medium, hard"):
        GRID.check("expert", LogicGridOptions())


def test_the_starter_pack_is_what_its_plan_and_seeds_give():
    plan = [(level, options) for level, options, count in GRID.starter_plan for _ in range(count)]
    for (level, options), stored in zip(plan, STARTER, strict=True):
        made = GRID.generate(stored["seed"], level, LogicGridOptions(**options))
        assert stored == {name: stored[name] for name in ("id", "kind", "seed", "format")} | {
            "version": GRID.version,
            **made,
        }


@pytest.mark.parametrize("level", LEVELS)
def test_twenty_numbered_levels_grow_and_change_their_theme(level):
    ladder = [puzzle for puzzle in STARTER if puzzle["level"] == level][: GRID.numbered]
    sizes = [len(puzzle["categories"]) * len(puzzle["solution"]) for puzzle in ladder]
    assert len(ladder) == 20
    assert sizes == sorted(sizes) and sizes[0] < sizes[-1]
    assert len({puzzle["theme"] for puzzle in ladder}) >= 8
    assert all(one["theme"] != other["theme"] for one, other in pairwise(ladder))
    assert any(GRID.fits(puzzle, LogicGridOptions()) for puzzle in ladder)


def test_all_nine_kinds_of_clue_are_in_use():
    kinds = Counter(clue["kind"] for puzzle in STARTER for clue in puzzle["clues"])
    assert len(kinds) == 9 and min(kinds.values()) >= 5


def test_a_puzzle_with_clues_and_categories_in_another_order_is_a_copy():
    puzzle = STARTER[-1]
    copy = json.loads(json.dumps(puzzle, sort_keys=True)) | {"id": 99, "clues": puzzle["clues"][::-1]}
    assert GRID.identity(copy) == GRID.identity(puzzle)
    assert GRID.identity(puzzle | {"clues": puzzle["clues"][1:]}) != GRID.identity(puzzle)
    assert len({GRID.identity(puzzle) for puzzle in STARTER}) == 72


def test_a_puzzle_fits_its_size_and_its_theme_or_any():
    puzzle = GRID.generate(1, "easy", LogicGridOptions(3, 5, "cats"))
    wishes = [(3, 5, "cats"), (3, 5, "any"), (3, 5, "robots"), (5, 3, "cats"), (3, 4, "any")]
    assert [GRID.fits(puzzle, LogicGridOptions(*wish)) for wish in wishes] == [True, True] + [False] * 3


def test_serving_a_puzzle_loads_no_solver():
    program = """
import sys
from spieltisch_generators.logic_grid import LogicGrid, LogicGridOptions
grid = LogicGrid()
(puzzle,) = grid.serve(puzzle for puzzle in grid.starter() if grid.fits(puzzle, LogicGridOptions()))
grid.identity(puzzle), grid.show(puzzle, "de", False)
print(sorted({"ortools", "numba", "reportlab"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "[]\n"
