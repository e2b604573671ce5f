import subprocess
import sys
from itertools import product

import pytest

from spieltisch.generator import CannotGenerate, PuzzleFault
from spieltisch_generators.minefield import MinefieldGenerator, MinefieldOptions
from spieltisch_generators.minefield.field import read_field
from spieltisch_generators.minefield.proof import StepProof
from tests.generators.minefield.reasoning import Player, drawn

MINES = MinefieldGenerator()
PLAIN = MinefieldOptions()
STARTER = list(MINES.starter())
SHAPES = {"easy": (9, 9, 10), "medium": (16, 16, 40), "hard": (30, 16, 99)}

# No number sees the two safe cells behind the wall.
COIN_TOSS = drawn("S..*.", "...**", "...*.", "...**", "...**", level="hard")


def shape(puzzle):
    return puzzle["width"], puzzle["height"], len(puzzle["mines"])


def mirrored(puzzle, across, down):
    def flip(cells):
        right, bottom = puzzle["width"] - 1, puzzle["height"] - 1
        return [[right - x if across else x, bottom - y if down else y] for x, y in cells]

    return puzzle | {"mines": flip(puzzle["mines"]), "starts": flip(puzzle["starts"])}


@pytest.mark.parametrize("level", SHAPES)
def test_a_level_has_its_classic_shape_and_needs_no_guess(level):
    for seed in range(3):
        puzzle = MINES.generate(seed, level, PLAIN)
        assert (puzzle["level"], shape(puzzle)) == (level, SHAPES[level])
        assert Player(puzzle, puzzle["starts"][-1]).clear()


def test_the_starts_are_exactly_the_blank_cells_from_which_no_guess_is_needed():
    refused = 0
    for seed in range(8):
        puzzle = MINES.generate(seed, "hard", MinefieldOptions(10, 8))
        for x, y in product(range(10), range(8)):
            if any(abs(x - u) <= 1 and abs(y - v) <= 1 for u, v in puzzle["mines"]):
                assert [x, y] not in puzzle["starts"]
            elif Player(puzzle, (x, y)).clear():
                assert [x, y] in puzzle["starts"]
            else:
                refused += 1
                with pytest.raises(PuzzleFault, match="guess"):
                    MINES.verify(puzzle | {"starts": [*puzzle["starts"], [x, y]]})
    assert refused


@pytest.mark.parametrize(
    ("size", "level"), [((5, 5, 12), "hard"), ((64, 5, 1), "easy"), ((20, 20, 64), "medium")]
)
def test_a_custom_field_takes_its_level_from_its_density(size, level):
    puzzle = MINES.generate(1, "medium", MinefieldOptions(*size))
    assert (shape(puzzle), puzzle["level"]) == (size, level)
    assert MINES.fits(puzzle, MinefieldOptions(*size))
    assert not MINES.fits(puzzle, PLAIN)
    assert Player(puzzle, puzzle["starts"][0]).clear()


@pytest.mark.parametrize("level", SHAPES)
def test_any_size_keeps_its_level_unless_the_mines_are_given(level):
    for width, height in product(range(5, 65), repeat=2):
        assert MinefieldOptions(width, height).shape(level).level == level


def test_the_largest_and_densest_field_is_met():
    MINES.verify(MINES.generate(1, "hard", MinefieldOptions(64, 64, 2048)))


@pytest.mark.parametrize(
    ("size", "reason"),
    [((50, 50, 2000), "at most 1250"), ((5, 5, 25), "too dense"), ((2, 9, 1), "too small")],
)
def test_an_impossible_request_is_refused_with_its_reason(size, reason):
    with pytest.raises(CannotGenerate, match=reason):
        MINES.check("hard", MinefieldOptions(*size))


def test_a_field_that_ends_in_a_guess_is_a_fault():
    assert not Player(COIN_TOSS, (0, 0)).clear()
    with pytest.raises(PuzzleFault, match="leaves 2 safe cells to a guess"):
        MINES.verify(COIN_TOSS)


def certify(step):
    """On a field with one mine, the step is slipped in among sound ones."""
    field = read_field(drawn("S....", "..*..", ".....", ".....", ".....", level="easy"))
    sound = [(0, 1), (0, 2), (1, 3), (2, 3), (3, 3), (4, 2), (4, 1), (1, 2), (1, 0)]
    certificate = StepProof()
    certificate.follow(field, (0, 0), [((0, 0), None), step, *((cell, None) for cell in sound)])
    certificate.close()


@pytest.mark.parametrize(
    ("step", "reason"),
    [
        (((4, 4), None), "still covered"),
        (((1, 1), None), "settles nothing"),
        (((1, 0), (0, 1)), "is a guess"),
    ],
)
def test_the_certificate_rejects_a_step_that_does_not_follow(step, reason):
    certify(((1, 0), (1, 1)))
    with pytest.raises(PuzzleFault, match=reason):
        certify(step)


def test_fields_that_share_a_proof_are_the_same_as_those_made_alone():
    alone = [MINES.generate(seed, "medium", PLAIN) for seed in range(20)]
    assert MINES.generate_many(range(20), "medium", PLAIN) == alone


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"level": "hard"}, "is easy"),
        ({"starts": STARTER[0]["mines"][:1]}, "on or beside a mine"),
        ({"starts": []}, "one start"),
        ({"mines": []}, "one mine"),
        ({"mines": STARTER[0]["mines"] * 2}, "twice"),
        ({"mines": [[9, 0]]}, "outside"),
        ({"starts": [[-1, 0]]}, "outside"),
        ({"width": 10**9}, "width"),
    ],
)
def test_a_planted_fault_is_named(change, reason):
    with pytest.raises(PuzzleFault, match=reason):
        MINES.verify(STARTER[0] | change)


@pytest.mark.parametrize("name", ["level", "width", "height", "mines", "starts"])
def test_any_json_in_any_field_is_a_fault(name):
    for junk in (
        None,
        True,
        9.0,
        10**30,
        "\ud800",
        {},
        [None],
        [[1]],
        [[True, 1]],
        [[1, 2, 3]],
        [[10**30, 0]],
    ):
        with pytest.raises(PuzzleFault):
            MINES.verify(STARTER[0] | {name: junk})
    with pytest.raises(PuzzleFault):
        MINES.verify({key: value for key, value in STARTER[0].items() if key != name})


def test_a_mirrored_or_turned_field_is_a_copy_and_as_sound():
    puzzle = STARTER[-1]
    turned = {name: [cell[::-1] for cell in puzzle[name]] for name in ("mines", "starts")}
    copies = [mirrored(puzzle, *flips) for flips in product((False, True), repeat=2)]
    for copy in [*copies, puzzle | turned | {"width": 16, "height": 30}]:
        MINES.verify(copy)
        assert MINES.identity(copy) == MINES.identity(puzzle)
    assert len(set(map(MINES.identity, STARTER))) == len(STARTER)


@pytest.mark.parametrize("level", SHAPES)
def test_the_starter_serves_every_first_click_three_times_over(level):
    width, height, _ = SHAPES[level]
    fields = (puzzle for puzzle in STARTER if puzzle["level"] == level and MINES.fits(puzzle, PLAIN))
    for _ in range(3):
        served = MINES.serve(fields)
        images = [mirrored(puzzle, *flips) for puzzle in served for flips in product((False, True), repeat=2)]
        starts = {tuple(start) for image in images for start in image["starts"]}
        assert starts == set(product(range(width), range(height)))
        assert MINES.serve(iter(served[:-1])) is None


def test_a_seed_gives_the_same_field_as_when_the_starter_was_made():
    plan = [level for level, _, count in MINES.starter_plan for _ in range(count)]
    for stored, level in zip(STARTER, plan, strict=True):
        MINES.verify(stored)
        assert MINES.generate(stored["seed"], level, PLAIN).items() <= stored.items()


def test_serving_loads_no_solver():
    program = """if True:
        import sys
        from spieltisch_generators.minefield import MinefieldGenerator, MinefieldOptions
        mines = MinefieldGenerator()
        assert mines.serve(p for p in mines.starter() if mines.fits(p, MinefieldOptions()))
        assert not {"numba", "numpy", "ortools"} & set(sys.modules)"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_only_the_solution_shows_the_mines():
    puzzle = drawn("S....", ".....", ".....", "....*", "....*", level="easy")
    assert "*" not in MINES.show(puzzle, "en", solution=False)
    assert MINES.show(puzzle, "de", solution=True).splitlines()[-3:] == [
        "· · · 1 1",
        "· · · 2 *",
        "· · · 2 *",
    ]
