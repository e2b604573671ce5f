import json
from itertools import islice

import pytest
from msgspec.structs import replace

from spieltisch.api.errors import Refusal
from spieltisch.api.game import Want
from spieltisch.packs.choosing import MISFITS
from spieltisch.packs.envelope import puzzle_id
from spieltisch.store.packs import PuzzleRow
from tests.core.packs.toy import Pairs, pair
from tests.plugins.puzzle_tables import deal

EASY = Want("pairs", "easy")
HARD = Want("pairs", "hard")
ADA, BOB = 1, 2


def shelve(db, name, puzzles, served=True):
    entries = [
        PuzzleRow(puzzle_id("pairs", Pairs().identity(p)), p["level"], 7, 1, json.dumps(p)) for p in puzzles
    ]
    with db.write() as tx:
        pack = tx.packs.create(name, "pairs", "imported", served=served)
        tx.packs.add(pack, entries)
    return pack


def hard(count, ink="blue"):
    return [pair(0, number, "hard", ink) for number in range(count)]


def dealt(db, want=EASY, people=(ADA,), generator=None):
    with db.write() as tx:
        return deal(tx, generator or Pairs(), want, people)


def sums(db, times, *arguments):
    return [dealt(db, *arguments)[0]["sum"] for _ in range(times)]


def test_an_empty_database_deals_from_the_starter_pack(db):
    assert sorted(sums(db, 3)) == [3, 4, 5]
    assert db.packs.get("starter:pairs").served


def test_a_dealt_puzzle_has_its_id_but_not_the_seed_that_makes_it(db):
    shelve(db, "a", hard(1))
    assert dealt(db, HARD) == [{"id": puzzle_id("pairs", "0 0"), **pair(0, 0, "hard")}]


def test_nobody_meets_a_puzzle_twice_while_unseen_ones_are_left(db):
    shelve(db, "a", hard(100))
    assert sorted(sums(db, 100, HARD)) == list(range(100))


def test_a_table_gets_what_none_of_its_people_has_had(db):
    had = sums(db, 1, EASY, [ADA]) + sums(db, 1, EASY, [ADA, BOB])
    assert sorted(had + sums(db, 1, EASY, [BOB, ADA])) == [3, 4, 5]


def test_repeats_begin_with_what_was_had_longest_ago(db):
    first_round = sums(db, 3)
    assert sums(db, 3) == first_round


def test_a_copy_in_another_pack_counts_as_had_even_after_the_first_is_deleted(db):
    first = shelve(db, "a", hard(20))
    had = sums(db, 20, HARD)
    with db.write() as tx:
        tx.packs.delete(first)
    shelve(db, "b", hard(21))
    assert (len(set(had)), sums(db, 1, HARD)) == (20, [20])


def test_a_new_pack_is_not_served_until_it_is_chosen(db):
    pack = shelve(db, "booklet", hard(1), served=False)
    with pytest.raises(Refusal) as refusal:
        dealt(db, HARD)
    assert refusal.value.code == "no_puzzle"
    with db.write() as tx:
        tx.packs.save(replace(pack, served=True))
    assert sums(db, 1, HARD) == [0]


def test_the_operators_packs_go_before_the_starter_pack(db):
    shelve(db, "a", [pair(50, 50)])
    assert sums(db, 1) == [100]


def test_only_puzzles_that_fit_the_options_are_dealt_even_as_repeats(db):
    shelve(db, "a", [*hard(200), pair(500, 500, "hard", "red")])
    sums(db, 2, HARD)
    assert sums(db, 2, Want("pairs", "hard", {"ink": "red"})) == [1000, 1000]


def test_a_match_of_several_puzzles_is_filled_up_with_repeats_but_has_none_twice(db):
    class Twos(Pairs):
        def serve(self, puzzles):
            return list(islice(puzzles, 2))

    first, second = ({p["sum"] for p in dealt(db, generator=Twos())} for _ in range(2))
    assert (len(first), len(second), first | second) == (2, 2, {3, 4, 5})


def test_a_newer_generator_brings_its_own_starter_pack(db):
    class Newer(Pairs):
        version = 2

        def starter(self):
            return iter([pair(9, 9)])

    dealt(db)
    assert sums(db, 2, EASY, [ADA], Newer()) == [18, 18]


@pytest.mark.parametrize(("ink", "small"), [("blue", 100), ("red", 2 * MISFITS)])
def test_the_work_of_a_deal_does_not_grow_with_the_pack(db, ink, small):
    def steps(count):
        pack = shelve(db, f"pack-{count}", [pair(0, number, "easy", ink) for number in range(count)])
        dealt(db)
        counted = []
        db.sql.conn.set_progress_handler(lambda: counted.append(1), 10)
        dealt(db)
        db.sql.conn.set_progress_handler(None, 0)
        with db.write() as tx:
            tx.packs.delete(pack)
        return len(counted)

    assert steps(20_000) < 4 * steps(small)


def test_stock_serves_the_want_that_it_was_made_for_whatever_its_grade(db):
    with db.write() as tx:
        stock = tx.packs.create("stock:pairs:medium:ink=red", "pairs", "stock", served=True)
        tx.packs.add(stock, [PuzzleRow("0" * 16, "hard", 1, 1, json.dumps(pair(4, 4, "hard", "red")))])
    assert sums(db, 2, Want("pairs", "medium", {"ink": "red"})) == [8, 8]
    with pytest.raises(Refusal):
        dealt(db, Want("pairs", "hard", {"ink": "red"}))
