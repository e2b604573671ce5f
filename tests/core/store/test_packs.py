import pytest
from msgspec.structs import replace

from spieltisch.api.errors import SpieltischError
from spieltisch.store.packs import Pack, PuzzleRow, Recipe

RECIPE = Recipe("easy", {"size": 9}, 2**127, 1, 10, "salt")


def puzzles(ids, level="easy"):
    return [PuzzleRow(key, level, 2**62, 1, '{"ink": "grün"}') for key in ids]


def filled(tx, name, ids, origin="imported"):
    tx.packs.add(pack := tx.packs.create(name, "pairs", origin), puzzles(ids))
    return pack


def ids(rows):
    return "".join(row.id for row in rows)


def test_a_pack_comes_back_as_it_was_saved_with_the_size_that_it_has(tx):
    pack = tx.packs.create("a", "pairs", "generated", RECIPE)
    assert pack == tx.packs.find("a") == Pack(pack.id, "a", "pairs", "generated", False, RECIPE, 0, 0)
    tx.packs.add(pack, puzzles("ab"))
    tx.packs.save(replace(pack.without_recipe(), served=True, tried=3))
    assert tx.packs.get("a") == Pack(pack.id, "a", "pairs", "imported", True, None, 2, 3)


def test_packs_are_listed_by_name(tx):
    c, a, b = (tx.packs.create(name, kind, "stock", served=True) for name, kind in ("cx", "ax", "by"))
    assert (tx.packs.every(), tx.packs.every("x"), a.served) == ([a, b, c], [a, c], True)


def test_a_deleted_pack_is_not_taken_for_a_new_one_of_its_name(tx):
    tx.packs.delete(old := filled(tx, "a", "a"))
    with pytest.raises(SpieltischError, match="no pack 'a'"):
        tx.packs.get("a")
    assert not tx.packs.holds(filled(tx, "a", ""), "a")
    with pytest.raises(SpieltischError, match="deleted meanwhile"):
        tx.packs.add(old, puzzles("b"))


def test_of_one_origin_only_the_packs_that_grew_last_are_kept(tx):
    filled(tx, "mine", "a")
    first, _, _ = (filled(tx, name, "a", "stock") for name in "abc")
    tx.packs.add(first, puzzles("b"))
    tx.packs.keep_newest("stock", 2)
    assert [pack.name for pack in tx.packs.every()] == ["a", "c", "mine"]


def test_new_puzzles_are_numbered_on_and_keep_their_numbers(tx):
    pack = filled(tx, "a", "cb")
    assert tx.packs.add(pack, puzzles("bdda", "hard")) == 2
    assert [tx.packs.drop_oldest(pack, count) for count in (-1, 1)] == [0, 1]
    assert tx.packs.page(pack, 1, 2) == [(2, *puzzles("b")), (3, *puzzles("d", "hard"))]
    assert tx.packs.page(pack, 4, 2) == [(4, *puzzles("a", "hard"))]
    assert (tx.packs.levels(pack), tx.packs.get("a").size) == ({"easy": 1, "hard": 2}, 3)
    assert (tx.packs.holds(pack, "b"), tx.packs.holds(pack, "c")) == (True, False)


def test_only_a_starter_pack_publishes_a_puzzle(tx):
    filled(tx, "mine", "ab"), filled(tx, "starter", "b", "starter")
    assert [tx.packs.any_published(list(some)) for some in ("", "a", "ab")] == [False, False, True]


def test_who_had_a_puzzle_outlasts_its_pack(tx, people):
    ada, bob, *_ = people
    pack = filled(tx, "a", "ab")
    tx.deals.remember(["a"], [ada, 999])
    tx.packs.delete(pack)
    assert tx.deals.any_had(["a", "b"], [ada, bob])
    assert not (tx.deals.any_had(["b"], [ada]) or tx.deals.any_had(["a"], [bob, 999]))


def test_unseen_puzzles_leave_out_what_was_had_and_every_daily_one(tx, people):
    ada, bob, *_ = people
    tx.packs.add(pack := filled(tx, "a", "edcba"), puzzles("f", "hard"))
    tx.deals.remember(["a"], [ada])
    tx.deals.remember(["b"], [bob])
    tx.deals.add_daily("2026-01-01", "want", ["e"], b"packed")
    assert ids(tx.deals.unseen(pack, "easy", [ada], "")) == "bcd"
    assert ids(tx.deals.unseen(pack, "easy", [], "")) == "abcd"
    assert ids(tx.deals.unseen(pack, None, None, "")) == "cdf"
    assert (tx.deals.dailies("2026-01-01"), tx.deals.dailies("2026-01-02")) == ({"want": b"packed"}, {})


def test_unseen_puzzles_go_once_round_the_pack(tx):
    keys = [f"{number:02x}" for number in range(200)]
    found = tx.deals.unseen(filled(tx, "a", keys), "easy", [], keys[99])
    assert list(found) == puzzles(keys[100:] + keys[:100])


def test_repeats_begin_with_what_the_fewest_had_longest_ago(tx, people):
    ada, bob, cyd, _ = people
    pack, stock = filled(tx, "a", "abcde"), filled(tx, "stock", "", "stock")
    tx.packs.add(pack, puzzles("0", "hard"))
    tx.packs.add(stock, puzzles("1", "hard"))
    filled(tx, "other", "f")
    tx.deals.remember(["a"], [ada, bob])
    for puzzle in "bc1ef0b":
        tx.deals.remember([puzzle], [ada])
    tx.deals.remember(["d"], [cyd])
    tx.deals.add_daily("2026-01-01", "want", ["e"], b"")
    assert ids(tx.deals.repeats([pack, stock], "easy", [ada, bob])) == "c1ba"
