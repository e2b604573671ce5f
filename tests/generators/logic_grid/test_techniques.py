"""Each technique belongs to its grade, and none crosses out a cell that a solution needs."""

from itertools import permutations, product
from random import Random

import pytest

from spieltisch_generators.logic_grid.clues import Clue, Dimensions, Kind
from spieltisch_generators.logic_grid.grader import empty_grid, encode
from spieltisch_generators.logic_grid.techniques import EASY, HARD, MEDIUM, deduce

# Three categories of five: names, pets and the scale.
SHAPE = Dimensions(3, 5)
ANN, BEN, CY, DOT, EVE, OWL, CAT, DOG, HEN, BAT, P1, P2, P3, P4, P5 = range(15)


def crossed(clues, grade, a, b, shape=SHAPE):
    grid = empty_grid(shape)
    deduce(grid, shape.size, encode(clues), grade)
    return not grid[a] >> b & 1


def clue(kind, *items, steps=0):
    return Clue(Kind[kind], items, steps)


@pytest.mark.parametrize(
    ("grade", "clues", "cell"),
    [
        pytest.param(EASY, [clue("IS", ANN, OWL)], (BEN, OWL), id="a tick closes its lines"),
        pytest.param(EASY, [clue("IS", ANN, OWL), clue("IS_NOT", OWL, P2)], (ANN, P2), id="carry over"),
        pytest.param(EASY, [clue("DIFFERENCE", ANN, OWL, steps=3)], (ANN, P3), id="no room on the scale"),
        pytest.param(
            MEDIUM,
            [clue("EITHER_OR", ANN, P1, P2), clue("NEITHER", OWL, P1, P2)],
            (ANN, OWL),
            id="nothing in common",
        ),
        pytest.param(
            MEDIUM,
            [clue("EITHER_OR", ANN, OWL, P1), clue("IS_NOT", CAT, P1)],
            (ANN, CAT),
            id="both cases",
        ),
        pytest.param(
            HARD,
            [clue("EITHER_OR", ANN, OWL, CAT), clue("EITHER_OR", BEN, OWL, CAT)],
            (CY, OWL),
            id="closed group",
        ),
        pytest.param(
            HARD,
            [clue("DIFFERENCE", ANN, BEN, steps=2), clue("IS_NOT", ANN, P2)],
            (CY, P3),
            id="squeeze",
        ),
    ],
)
def test_a_technique_is_first_used_at_its_grade(grade, clues, cell):
    assert [crossed(clues, using, *cell) for using in (EASY, MEDIUM, HARD)] == [
        using >= grade for using in (EASY, MEDIUM, HARD)
    ]


def test_no_technique_crosses_out_a_possible_cell():
    shape, random = Dimensions(3, 4), Random(1)
    worlds = [(*names, *pets, 0, 1, 2, 3) for names, pets in product(permutations(range(4)), repeat=2)]
    for _ in range(200):
        truth, clues = random.choice(worlds), []
        while len(clues) < 3:
            kind = random.choice(list(Kind))
            for _ in range(300):
                items = tuple(random.sample(shape.items, random.randint(2, 4)))
                drawn = Clue(kind, items, random.randint(1, 3) if kind is Kind.DIFFERENCE else 0)
                if drawn.can_be_said(shape) and drawn.holds(truth):
                    clues.append(drawn)
                    break
        grid = empty_grid(shape)
        deduce(grid, shape.size, encode(clues), HARD)
        possible = [world for world in worlds if all(clue.holds(world) for clue in clues)]
        for a, b in permutations(shape.items, 2):
            assert grid[a] >> b & 1 or all(world[a] != world[b] for world in possible), clues
