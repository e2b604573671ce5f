from itertools import combinations

import pytest

from spieltisch import SpieltischError
from spieltisch_generators.minefield import MinefieldGenerator, MinefieldOptions, hint
from tests.generators.minefield.reasoning import Player, drawn

MINES = MinefieldGenerator()


def hints(seed):
    """Clears a field, flipped left to right, by hints alone."""
    puzzle = MINES.generate(seed, "hard", MinefieldOptions(8, 7, 14))
    [(x, y), *_] = puzzle["starts"]
    puzzle["mines"] = [[7 - u, v] for u, v in puzzle["mines"]]
    player = Player(puzzle, (7 - x, y))
    while not player.done:
        given = MINES.hint(puzzle, {"open": [list(cell) for cell in player.open]})
        assert given["mine"] is False
        assert tuple(given["cell"]) in player.settled(given["because"])[0]
        yield player, given
        player.step(tuple(given["cell"]))


def test_hints_clear_a_field_and_no_fewer_numbers_prove_any_cell():
    sizes = set()
    for seed in range(12):
        for player, given in hints(seed):
            sizes.add(size := len(given["because"]))
            assert not any(player.settled(fewer)[0] for fewer in combinations(player.frontier(), size - 1))
    assert max(sizes) >= 3


def test_without_time_for_the_smallest_proof_no_number_is_spare(monkeypatch):
    monkeypatch.setattr(hint, "FEWEST_WORK", 0)
    for player, given in hints(1):
        for fewer in combinations(given["because"], len(given["because"]) - 1):
            assert tuple(given["cell"]) not in player.settled(fewer)[0]


def test_two_ones_along_the_edge_free_the_third_cell():
    puzzle = drawn(".....", "*..*.", ".....", ".....", ".....", level="easy")
    assert MINES.hint(puzzle, {"open": [[0, 0], [1, 0]]}) == {
        "cell": [2, 0],
        "mine": False,
        "because": [[0, 0], [1, 0]],
    }


@pytest.mark.parametrize("opened", [[], [[0, 0]]])
def test_there_is_no_hint_where_nothing_is_proven(opened):
    assert MINES.hint(drawn(".*...", *["....."] * 4, level="easy"), {"open": opened}) is None


@pytest.mark.parametrize("position", [None, {}, {"open": [[1, 0]]}, {"open": [[5, 0]]}, {"open": ["a1"]}])
def test_an_impossible_position_is_refused(position):
    with pytest.raises(SpieltischError):
        MINES.hint(drawn(".*...", *["....."] * 4, level="easy"), position)
