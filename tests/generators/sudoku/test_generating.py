import json
import random
import shutil
import subprocess
import sys
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spieltisch.compiling.jit import compiled
from spieltisch.generator import CannotGenerate, PuzzleFault
from spieltisch_generators.sudoku import SudokuOptions, proof
from tests.generators.sudoku.samples import ALL_UNITS, STARTER, SUDOKU, ambiguous, marks, put

LEVELS = ("easy", "medium", "hard", "expert", "master")
ANY = SudokuOptions()


def yields_to(givens, size):
    """Whether singles solve it, with intersections and pairs from size 2, subsets and fish from size 3."""
    digits = range(1, 10)
    left = marks(givens)
    cells = [[{(cell, d) for d in digits} for cell in unit] for unit in ALL_UNITS]
    places = [[{(cell, d) for cell in unit} for d in digits] for unit in ALL_UNITS]
    # In each pair, n needs of one side that lie within n of the other side use those up.
    pairs = list(zip(cells, places, strict=True))
    if size > 2:
        pairs += [([u[d] for u in places[:9]], [u[d] for u in places[9:18]]) for d in range(9)]
    pairs += [(b, a) for a, b in pairs]
    crossings = [
        (a[d], b[d]) for a in places for b in places if len(a[0] & b[0]) == 3 for d in range(9) if size > 1
    ]
    for n in range(1, size + 1):
        before = None
        while before != left and len(left) > givens.count("."):
            before = set(left)
            for base, cover in crossings:
                if base & left and base & left <= cover:
                    left -= cover - base
            for bases, covers in pairs:
                open_needs = [need & left for need in bases if 0 < len(need & left) <= n]
                for k in range(1, n + 1):
                    for chosen in combinations(open_needs, k):
                        inside = set().union(*chosen)
                        touched = [cover for cover in covers if cover & inside]
                        if len(touched) == k:
                            left -= set().union(*touched) - inside
    return len(left) == givens.count(".")


@pytest.mark.parametrize("level", LEVELS)
def test_a_level_needs_its_techniques_and_no_harder_ones(level):
    for puzzle in SUDOKU.generate_many(range(4), level, ANY):
        assert puzzle["level"] == level
        sizes = (size for size in (1, 2, 4) if yields_to(puzzle["givens"], size))
        assert next(sizes, None) in {"easy": [1], "medium": [2], "hard": [4, None]}.get(level, [None])


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    ("symmetry", "image"),
    [
        ("half-turn", lambda rows: [row[::-1] for row in rows[::-1]]),
        ("quarter-turn", lambda rows: list(zip(*rows[::-1], strict=True))),
        ("mirror", lambda rows: [row[::-1] for row in rows]),
        ("diagonal", lambda rows: list(zip(*rows, strict=True))),
    ],
)
def test_givens_have_the_wanted_symmetry(level, symmetry, image):
    options = SudokuOptions(symmetry=symmetry)
    puzzle = SUDOKU.generate(1, level, options)
    rows = [tuple(cell == "." for cell in puzzle["givens"][i : i + 9]) for i in range(0, 81, 9)]
    assert image(rows) == rows
    assert puzzle["level"] == level
    SUDOKU.verify(puzzle)
    assert SUDOKU.fits(puzzle, options)
    assert SUDOKU.fits(puzzle, ANY)
    assert not SUDOKU.fits(SUDOKU.generate(1, "easy", ANY), options)


def test_a_seed_gives_the_same_puzzle_as_when_the_starter_pack_was_made():
    plan = [(level, options) for level, options, count in SUDOKU.starter_plan for _ in range(count)]
    for stored, (level, options) in zip(STARTER, plan[: len(STARTER)], strict=True):
        assert SUDOKU.generate(stored["seed"], level, SudokuOptions(**options)).items() <= stored.items()


def test_any_integer_is_a_seed_of_its_own():
    seeds = [0, 1, -1, 2**64, 2**200]
    assert len({puzzle["givens"] for puzzle in SUDOKU.generate_many(seeds, "easy", ANY)}) == len(seeds)


def test_an_unknown_level_is_refused():
    with pytest.raises(CannotGenerate, match="easy, medium, hard, expert"):
        SUDOKU.generate(1, "evil", ANY)


def test_no_puzzle_is_given_out_when_the_proof_hits_its_limit(monkeypatch):
    monkeypatch.setattr(proof, "LIMIT", 0)
    with pytest.raises(CannotGenerate, match="limit"):
        SUDOKU.generate(1, "expert", ANY)
    with pytest.raises(PuzzleFault, match="limit"):
        SUDOKU.verify(STARTER[-1])


GOOD = STARTER[30]
GIVEN = next(cell for cell in range(81) if GOOD["givens"][cell] != ".")
EMPTY = GOOD["givens"].index(".")


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ({"level": "hard"}, "level is medium"),
        ({"level": ["easy"]}, "`level`"),
        ({"techniques": ["x_wing"]}, "`techniques`"),
        ({"givens": GOOD["givens"][1:]}, "81 characters"),
        ({"givens": GOOD["givens"] + "\n"}, "81 characters"),
        ({"givens": "." * 81}, "ambiguous"),
        ({"givens": GOOD["solution"]}, "already solved"),
        ({"givens": put(GOOD["givens"], GIVEN, int(GOOD["givens"][GIVEN]) % 9 + 1)}, "differs from a given"),
        ({"solution": put(GOOD["solution"], EMPTY, int(GOOD["solution"][EMPTY]) % 9 + 1)}, "twice"),
        ({"solution": "٣" * 81}, "81 digits"),
        (dict(zip(("givens", "solution"), ambiguous(), strict=True)), "more than one solution"),
    ],
)
def test_verify_names_a_planted_fault(fault, reason):
    with pytest.raises(PuzzleFault, match=reason):
        SUDOKU.verify(GOOD | fault)


def test_verify_needs_only_level_givens_and_solution():
    assert SUDOKU.verify({name: GOOD[name] for name in ("level", "givens", "solution")}) is None


JSON = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner, max_size=2),
    max_leaves=3,
)


@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(st.sampled_from(["level", "givens", "solution", "techniques"]), JSON)
def test_verify_answers_any_json_with_a_fault(name, value):
    with pytest.raises(PuzzleFault):
        SUDOKU.verify(GOOD | {name: value})


def disguised(givens, chance):
    def order():
        return [3 * band + line for band in chance.sample(range(3), 3) for line in chance.sample(range(3), 3)]

    rows, columns = order(), order()
    down, across = chance.choice([(9, 1), (1, 9)])
    labels = str.maketrans("123456789", "".join(chance.sample("123456789", 9)))
    return "".join(givens[down * row + across * column] for row in rows for column in columns).translate(
        labels
    )


def test_copies_share_an_identity_and_other_puzzles_do_not():
    chance = random.Random(1)
    grids = [puzzle["givens"] for puzzle in STARTER]
    grids += [put(GOOD["givens"], EMPTY, GOOD["solution"][EMPTY]), ambiguous()[0]]
    identities = [SUDOKU.identity({"givens": givens}) for givens in grids]
    assert len(set(identities)) == len(grids)
    for givens, identity in zip(grids, identities, strict=True):
        copies = [givens[::-1], *(disguised(givens, chance) for _ in range(8))]
        assert {SUDOKU.identity({"givens": copy}) for copy in copies} == {identity}


def test_serving_loads_no_solver():
    program = """
import json, sys
from spieltisch_generators.sudoku import Sudoku, SudokuOptions
sudoku = Sudoku()
served = sudoku.serve(p for p in sudoku.starter() if sudoku.fits(p, SudokuOptions()))
print(json.dumps([len(served), *{"numba", "numpy", "ortools", "reportlab"} & set(sys.modules)]))
"""
    assert json.loads(subprocess.check_output([sys.executable, "-c", program])) == [1]


def test_code_is_compiled_even_where_no_cache_can_be_written(monkeypatch):
    monkeypatch.setattr("numba.core.caching._CacheLocator.ensure_cache_path", refuse_to_write)
    double = compiled(lambda number: 2 * number)
    assert double(21) == 42
    assert double.stats.cache_path is None


def refuse_to_write(locator):
    raise PermissionError("read-only file system")


@pytest.mark.skipif(not shutil.which("qqwing"), reason="qqwing is not installed")
def test_qqwing_finds_the_same_single_solution():
    lines = "".join(SUDOKU.write(puzzle, "lines") for puzzle in STARTER)
    command = ["qqwing", "--solve", "--count-solutions", "--one-line"]
    said = subprocess.check_output(command, input=lines, text=True).splitlines()
    assert said[::2] == [puzzle["solution"] for puzzle in STARTER]
    assert set(said[1::2]) == {"The solution to the puzzle is unique."}
