"""The built-in generators, through the commands."""

import json

import pytest

from spieltisch.api.game import Want
from spieltisch.registry import installed
from tests.plugins.puzzle_tables import deal

FAULTS = {
    "sudoku": lambda puzzle: {"givens": "." * 40 + puzzle["givens"][40:]},
    "minefield": lambda puzzle: {"starts": [puzzle["mines"][0]]},
    "logic-grid": lambda puzzle: {"clues": puzzle["clues"][1:]},
    "klondike": lambda puzzle: {"solution": puzzle["solution"][:-1]},
}

pytestmark = pytest.mark.parametrize("kind", FAULTS)


@pytest.fixture
def registry():
    return installed()


def test_a_pack_comes_back_from_each_format_and_a_planted_fault_is_caught(pack, db, tmp_path, kind):
    assert pack(f"generate {kind} --pack a --count 3 --level easy --seed 1").status == 0
    for format in ("jsonl", "csv"):
        pack("export a", tmp_path / f"a.{format}")
        assert pack(f"import {kind} --pack {format}", tmp_path / f"a.{format}").status == 0
        assert pack(f"export {format}") == pack("export a")
    assert pack("verify a").status == 0

    puzzle = json.loads(db.sql.conn.execute("SELECT data FROM puzzles WHERE number = 2").fetchone()[0])
    with db.sql.conn:
        db.sql.conn.execute(
            "UPDATE puzzles SET data = ? WHERE number = 2", [json.dumps(puzzle | FAULTS[kind](puzzle))]
        )
    result = pack("verify a")
    assert (result.status, result.err.startswith("puzzle 2: ")) == (1, True)
    assert "malformed" not in result.err
    assert "not the puzzle that was stored" not in result.err


def test_an_empty_database_serves_all_that_the_starter_plan_names(db, registry, kind):
    generator = registry.generator(kind)
    assert {level for level, _, _ in generator.starter_plan} == set(generator.levels)
    plan = [(level, options) for level, options, count in generator.starter_plan for _ in range(count)]
    unnumbered = {str(want): want for want in plan[generator.numbered * len(generator.levels) :]}
    for level, options in unnumbered.values():
        with db.write() as tx:
            dealt = deal(tx, generator, Want(kind, level, options), [1])
        assert {puzzle["level"] for puzzle in dealt} == {level}
