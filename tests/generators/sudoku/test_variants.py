"""Sizes and variants, against rules that are written here apart from the generator."""

import pytest

from spieltisch import SpieltischError
from spieltisch.generator import CannotGenerate, PuzzleFault
from spieltisch_generators.sudoku import TECHNIQUES, SudokuOptions, proof, puzzles
from spieltisch_generators.sudoku.draft import PuzzleDraft
from spieltisch_generators.sudoku.layout import Layout
from tests.generators.sudoku.samples import OTHERS, STARTER, SUDOKU, ambiguous, put

DIGITS = "123456789ABCDEFG"
VARIANTS = ("classic", "x", "jigsaw", "killer")
KINDS = [(size, variant) for size in (4, 6, 9, 16) for variant in VARIANTS]
HEART = """
    .xx...xx.
    x..x.x..x
    x...x...x
    x..x.x..x
    .x..x..x.
    .x.....x.
    ..x.x.x..
    x..x.x..x
    .x..x..x.
"""


def samples(size, variant):
    return [puzzle for puzzle in STARTER + OTHERS if (puzzle["size"], puzzle["variant"]) == (size, variant)]


def units(puzzle):
    n = puzzle["size"]
    wide, cells = {4: 2, 6: 3, 9: 3, 16: 4}[n], range(n * n)
    box = puzzle.get("regions") or [(c // n // (n // wide), c % n // wide) for c in cells]
    found = [[c for c in cells if c // n == i] for i in range(n)]
    found += [[c for c in cells if c % n == i] for i in range(n)]
    found += [[c for c in cells if box[c] == name] for name in set(box)]
    if puzzle["variant"] == "x":
        found += [[c for c in cells if c // n == c % n], [c for c in cells if c // n + c % n == n - 1]]
    return found


def solutions(puzzle):
    """By trying every digit in every cell, which is quick enough for small grids."""
    cages = [(cage["cells"], cage["sum"]) for cage in puzzle.get("cages", ())]
    groups = units(puzzle) + [cells for cells, _ in cages]
    peers = [{c for group in groups if cell in group for c in group} for cell in range(puzzle["size"] ** 2)]

    def fill(grid):
        if "." not in grid:
            yield grid
            return
        cell = grid.index(".")
        for digit in set(DIGITS[: puzzle["size"]]) - {grid[peer] for peer in peers[cell]}:
            tried = put(grid, cell, digit)
            if all(sum(int(tried[c]) for c in cells) == total for cells, total in cages if cells[-1] == cell):
                yield from fill(tried)

    return list(fill(puzzle["givens"]))


def draft(puzzle):
    return PuzzleDraft(Layout.of(puzzle), puzzle["givens"], puzzle["solution"], 0)


@pytest.mark.parametrize(("size", "variant"), KINDS)
def test_each_kind_is_made_by_its_rules_and_as_in_the_starter_pack(size, variant):
    options = SudokuOptions("none" if variant == "killer" else "half-turn", size, variant)
    for stored in {puzzle["level"]: puzzle for puzzle in samples(size, variant)}.values():
        puzzle = SUDOKU.generate(stored["seed"], stored["level"], options)
        assert puzzle.items() <= stored.items()
        assert all(sorted(puzzle["solution"][c] for c in unit) == [*DIGITS[:size]] for unit in units(puzzle))
        for cage in puzzle.get("cages", ()):
            assert sum({DIGITS.index(puzzle["solution"][c]) + 1 for c in cage["cells"]}) == cage["sum"]
        assert ("regions" in puzzle, "cages" in puzzle) == (variant == "jigsaw", variant == "killer")
        assert [kind for kind in KINDS if SUDOKU.fits(puzzle, SudokuOptions("none", *kind))] == [
            (size, variant)
        ]
    SUDOKU.verify(puzzle)


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_proof_agrees_with_counting_solutions(variant):
    verdicts = set()
    for puzzle in samples(4, variant)[:3]:
        weaker = [puzzle | {"givens": "." * cell + puzzle["givens"][cell:]} for cell in range(0, 16, 3)]
        if variant == "killer":
            ways = (
                [(0, 1, 2, 3), (4, 5, 6, 7)],
                [(0, 1), (4, 5), (2, 3, 6), (7,)],
                [(0, 4), (1, 5), (2, 6), (3, 7)],
            )
            for way in ways:
                parts = [*way, *((cell,) for cell in range(8, 16))]
                cages = [
                    {"sum": sum(int(puzzle["solution"][c]) for c in part), "cells": part} for part in parts
                ]
                weaker.append(puzzle | {"cages": cages})
        for one in weaker:
            verdicts.add(unique := len(solutions(one)) == 1)
            assert proof.all_hold([draft(one)]) == unique
    assert verdicts == {True, False}


@pytest.mark.parametrize("place", [0, 9, 20])
@pytest.mark.parametrize(
    ("givens", "solution", "reason"),
    [
        (*ambiguous(), "more than one solution"),
        (STARTER[0]["givens"], STARTER[1]["solution"], "differs from a given"),
        ("." * 81, "1" * 81, "twice"),
    ],
)
def test_one_bad_puzzle_fails_a_shared_proof(monkeypatch, place, givens, solution, reason):
    drafts = [draft(puzzle)._replace(used=1) for puzzle in STARTER[:20]]
    assert proof.all_hold(drafts)
    drafts.insert(place, drafts[0]._replace(givens=givens, solution=solution))
    monkeypatch.setattr(puzzles, "propose", lambda seed, *_: drafts[seed])
    with pytest.raises(PuzzleFault, match=reason):
        SUDOKU.generate_many(range(21), "easy", SudokuOptions())


def test_one_ambiguous_killer_fails_a_shared_proof():
    sound = [draft(puzzle) for puzzle in samples(6, "killer")]
    rows = [{"sum": 21, "cells": list(range(first, first + 6))} for first in range(0, 36, 6)]
    assert proof.all_hold(sound)
    assert not proof.all_hold([*sound[:2], draft(samples(6, "killer")[0] | {"cages": rows}), *sound[2:]])


JIGSAW, KILLER, X = samples(6, "jigsaw")[0], samples(6, "killer")[0], samples(9, "x")[0]
FIRST, *REST = KILLER["cages"]


@pytest.mark.parametrize(
    ("puzzle", "reason"),
    [
        (X | {"size": 5}, "`size` must be one of 4, 6, 9, 16"),
        (X | {"size": 6}, "36 characters"),
        (X | {"variant": ["x"]}, "`variant` must be"),
        (X | {"variant": "classic"}, "more than one solution"),
        (STARTER[0] | {"variant": "x"}, "diagonal . holds . twice"),
        (JIGSAW | {"variant": "classic"}, "must be jigsaw"),
        (JIGSAW | {"regions": JIGSAW["regions"][1:]}, "each number from 0 to 5 for 6 cells"),
        (JIGSAW | {"regions": [(cell + cell // 6) % 6 for cell in range(36)]}, "not joined"),
        (KILLER | {"cages": REST}, "each cell from 0 to 35 once"),
        (KILLER | {"cages": [FIRST | {"sum": 10**30}, *REST]}, "cage 1 adds up to"),
        (KILLER | {"cages": [FIRST | {"cells": "0"}, *REST]}, "list of objects"),
        (KILLER | {"cages": [{"sum": 126, "cells": list(range(36))}]}, "cage 1 holds . twice"),
        (KILLER | {"level": "expert"}, "its level is easy"),
    ],
)
def test_verify_names_what_is_wrong_with_a_variant(puzzle, reason):
    with pytest.raises(PuzzleFault, match=reason):
        SUDOKU.verify(puzzle)


@pytest.mark.parametrize(("size", "variant"), [(6, "classic"), (9, "x"), (9, "jigsaw"), (9, "killer")])
def test_a_mirrored_variant_is_a_copy_and_another_is_not(size, variant):
    found = samples(size, variant)
    assert len(set(map(SUDOKU.identity, found))) == len(found)
    puzzle, to = found[0], [cell - cell % size + size - 1 - cell % size for cell in range(size * size)]
    copy = puzzle | {"givens": "".join(puzzle["givens"][c] for c in to).translate(str.maketrans("12", "21"))}
    if variant == "jigsaw":
        copy["regions"] = [size - 1 - puzzle["regions"][cell] for cell in to]
    if variant == "killer":
        copy["cages"] = [cage | {"cells": [to[cell] for cell in cage["cells"]]} for cage in puzzle["cages"]]
    assert SUDOKU.identity(copy) == SUDOKU.identity(puzzle)


def steps_through(puzzle):
    position = puzzle["givens"]
    while hint := SUDOKU.hint(puzzle, position):
        yield from ((position, step) for step in hint["steps"])
        position = put(position, hint["cell"], DIGITS[hint["digit"] - 1])
    assert position == puzzle["solution"]


@pytest.mark.parametrize(
    ("size", "variant"), [(4, "x"), (6, "jigsaw"), (9, "x"), (9, "jigsaw"), (16, "classic")]
)
def test_hints_solve_a_variant_within_its_level(size, variant):
    puzzle = samples(size, variant)[-1]
    for _, step in steps_through(puzzle):
        assert SUDOKU.levels.index(TECHNIQUES[step["technique"]]) <= SUDOKU.levels.index(puzzle["level"])
        assert all(puzzle["solution"][cell] != DIGITS[digit - 1] for cell, digit in step["removed"])


def test_hints_for_a_killer_follow_from_its_sums():
    seen = set()
    for puzzle in samples(9, "killer")[5:9]:
        for position, step in steps_through(puzzle):
            seen.add(step["technique"])
            assert all(int(puzzle["solution"][cell]) != digit for cell, digit in step["removed"])
            if step["technique"] in ("cage_sum", "cage_pointing"):
                cage = next(cage["cells"] for cage in puzzle["cages"] if step["cells"][0] in cage["cells"])
                assert step["cells"] == [cell for cell in cage if position[cell] == "."]
            if step["technique"] in ("innies", "outies"):
                kind, number = step["unit"]
                unit = next(u.cells for u in Layout.of(puzzle).units if (u.kind, u.number) == (kind, number))
                assert {cell in unit for cell in step["cells"]} == {step["technique"] == "innies"}
    assert seen >= {"cage_sum", "cage_pointing", "innies", "outies"}


@pytest.mark.parametrize(
    ("level", "options"),
    [
        ("easy", {"givens": 45}),
        ("easy", {"givens": 23}),
        ("medium", {"givens": 30, "symmetry": "half-turn"}),
        ("easy", {"givens": 8, "size": 4}),
        ("medium", {"givens": 24, "variant": "jigsaw", "symmetry": "quarter-turn"}),
    ],
)
def test_a_puzzle_has_the_wanted_number_of_givens(level, options):
    wanted = SudokuOptions(**options)
    puzzle = SUDOKU.generate(1, level, wanted)
    assert (puzzle["level"], sum(digit != "." for digit in puzzle["givens"])) == (level, options["givens"])
    assert SUDOKU.fits(puzzle, wanted)
    assert not SUDOKU.fits(puzzle, SudokuOptions(**options | {"givens": options["givens"] + 4}))
    SUDOKU.verify(puzzle)


@pytest.mark.parametrize("pattern", [HEART, "/".join(HEART.split()).replace(".", "0").replace("x", "#")])
def test_givens_stand_on_the_wanted_pattern(pattern):
    puzzle = SUDOKU.generate(1, "medium", SudokuOptions(pattern=pattern))
    assert "".join("." if digit == "." else "x" for digit in puzzle["givens"]) == "".join(HEART.split())
    assert puzzle["level"] == "medium"
    assert not SUDOKU.fits(STARTER[0], SudokuOptions(pattern=pattern))
    SUDOKU.verify(puzzle)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"givens": 16}, "17 to 80 givens"),
        ({"givens": 81}, "17 to 80 givens"),
        ({"givens": 26, "symmetry": "quarter-turn"}, "cannot have the symmetry"),
        ({"givens": 9, "variant": "killer"}, "no givens"),
        ({"pattern": "x.x"}, "has 3 cells, but the grid has 81"),
        ({"pattern": HEART, "givens": 20}, "not 20"),
        ({"pattern": HEART, "symmetry": "half-turn"}, "lacks the symmetry"),
        ({"pattern": "." * 18 + "x" * 63}, "rows 1 and 2"),
        ({"size": 4}, r"no level 'medium' \(levels: easy\)"),
    ],
)
def test_an_impossible_wish_is_refused_at_once(options, reason):
    with pytest.raises(CannotGenerate, match=reason):
        SUDOKU.check("medium", SudokuOptions(**options))


def test_a_line_of_givens_is_not_written_for_a_puzzle_that_needs_more():
    with pytest.raises(SpieltischError, match="cannot hold a killer"):
        SUDOKU.write(KILLER, "lines")


def test_a_terminal_shows_regions_and_sums():
    cages = [
        {"sum": 10, "cells": [0, 1, 2, 3]},
        *({"sum": 7, "cells": [c, c + 4, c + 8]} for c in range(4, 8)),
    ]
    shown = SUDOKU.show({"size": 4, "variant": "killer", "givens": "." * 16, "cages": cages}, "en", False)
    assert shown.splitlines()[1:4] == [
        "│¹⁰ .     .     .     . │",
        "├─────┬─────┬─────┬─────┤",
        "│⁷  . │⁷  . │⁷  . │⁷  . │",
    ]
