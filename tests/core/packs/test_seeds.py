"""A published puzzle tells nothing about the others of its pack."""

import hashlib
import json
from itertools import pairwise

import pytest

from spieltisch.packs import jobs
from spieltisch.registry import installed
from tests.core.packs.toy import Pairs, pair

OPTIONS = {"below": 10**6, "ink": "blue", "trouble": "none"}


def seeds(pack, words):
    return [record["seed"] for record in pack(f"export {words}").records()]


def far_apart(numbers):
    return all(b - a > 10**6 for a, b in pairwise(sorted(numbers)))


@pytest.fixture
def old_pack(db):
    """Stores ten puzzles as `pack generate pairs --seed 5` of 0.1.0 did, and gives their seeds."""

    def store(name):
        first = int(hashlib.sha256(f"5 medium {sorted(OPTIONS.items())}".encode()).hexdigest(), 16) % 2**48
        row = range(first, first + 10)
        recipe = json.dumps({"level": "medium", "options": OPTIONS, "seed": 5, "version": 1, "count": 10})
        with db.write() as tx:
            made = tx.packs.create(name, "pairs", "generated")
            tx.packs.add(made, jobs.generate(Pairs(), row, level="medium", options=OPTIONS))
            db.sql.conn.execute("UPDATE packs SET recipe = ?, tried = 10 WHERE id = ?", (recipe, made.id))
        return list(row)

    return store


def test_the_seeds_of_a_pack_cannot_be_counted_from_each_other(pack):
    pack("generate pairs --pack a --count 50 --seed 5")
    assert far_apart(seeds(pack, "a"))


def test_a_seed_gives_the_same_pack_in_every_release(pack):
    pack("generate pairs --pack a --count 2 --seed 5")
    assert seeds(pack, "a") == [131934145136712, 192337108200509]


def test_a_default_seed_is_too_long_to_search_and_makes_its_pack_again(pack):
    seed = int(pack("generate pairs --pack a --count 3").out.splitlines()[0].split()[-1])
    assert seed.bit_length() > 90
    pack(f"generate pairs --pack b --count 3 --seed {seed}")
    pack(f"generate pairs --pack c --count 3 --seed {seed ^ 1 << 127}")
    assert seeds(pack, "a") == seeds(pack, "b") != seeds(pack, "c")


@pytest.mark.parametrize("kind", ["sudoku", "minefield", "logic-grid", "klondike"])
def test_every_bit_of_a_seed_decides_the_puzzle(kind):
    generator = installed().generator(kind)
    tried = [0, *(1 << bit for bit in range(jobs.SEED_BITS))]
    puzzles = generator.generate_many(tried, "easy", generator.options_type())
    assert len({json.dumps(puzzle) for puzzle in puzzles}) == len(tried)


@pytest.mark.parametrize("part", ["", "--count 1", "--from 10", "--format csv"])
def test_an_old_pack_is_exported_without_its_seeds(pack, old_pack, part):
    row = old_pack("old")
    exported = pack(f"export old {part}").out
    assert "pairs" in exported
    assert not any(str(seed) in exported for seed in row)


def test_an_old_pack_that_was_added_to_is_exported_without_its_seeds(pack, old_pack, tmp_path):
    old_pack("old")
    (file := tmp_path / "more.jsonl").write_text(json.dumps(pair(1, 2)))
    pack("import pairs --pack old", file)
    assert seeds(pack, "old") == [None] * 11


@pytest.mark.parametrize("part", ["--from 2", "--level easy", "--count 1"])
def test_part_of_an_imported_old_pack_is_exported_without_its_seeds(pack, tmp_path, part):
    lines = (json.dumps({"seed": 10**14 + n, **pair(1, n)}) for n in (4, 2, 9))
    (file := tmp_path / "old.jsonl").write_text("\n".join(lines))
    pack("import pairs --pack old", file)
    assert set(seeds(pack, f"old {part}")) == {None}


def test_an_old_pack_goes_on_with_puzzles_that_its_seed_does_not_tell(pack, old_pack):
    row = old_pack("a")
    old_pack("b")
    before = pack("export a").out
    pack("generate pairs --pack new --count 20 --seed 5")
    assert pack("generate pairs --pack a --count 15 --seed 5").status == 0
    assert pack("generate pairs --pack a --count 20").status == 0
    assert pack("generate pairs --pack b --count 20 --seed 5").status == 0
    assert pack("export a --count 10").out == before
    assert pack("verify a").out == "a: 20 puzzles verified\n"
    assert far_apart([row[0], *seeds(pack, "a --from 11"), *seeds(pack, "b --from 11"), *seeds(pack, "new")])
