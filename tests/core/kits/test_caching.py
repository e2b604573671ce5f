import tracemalloc

import pytest

from spieltisch import t
from spieltisch.kits import caching
from spieltisch.kits.caching import cached, latest_parts
from spieltisch.scene import Disc
from spieltisch_games.four_in_a_row import FourInARow

BUDGET = 400_000


@pytest.fixture(autouse=True)
def own_budget(monkeypatch):
    monkeypatch.setattr(caching, "BUDGET_BYTES", BUDGET)
    monkeypatch.setattr(caching, "_budget", caching._Budget())


def test_result_is_made_once_for_its_arguments():
    disc = cached(lambda name, *, crown=False: Disc(name, crown=crown))
    assert disc("a1") is disc("a1")
    assert disc("a1", crown=True) == Disc("a1", crown=True)


def test_caches_of_small_and_large_results_stay_within_one_budget():
    small = cached(lambda number: Disc(f"disc{number}", x=number / 3, label=t("label", number=number)))
    large = cached(lambda number: [str(number) * 50 + str(part) for part in range(100)])
    tracemalloc.start()
    try:
        for number in range(3000):
            small(number)
            large(number // 30)
        _, most = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert 0.7 * BUDGET < most < 1.3 * BUDGET


def test_what_all_entries_share_is_not_counted_for_each():
    class Geometry:
        def __init__(self):
            self.names = [f"cell{number}" for number in range(1000)]

    geometry = Geometry()
    disc = cached(lambda geometry, cell: Disc(geometry.names[cell]))
    first = disc(geometry, 0)
    for cell in range(300):
        disc(geometry, cell)
    assert disc(geometry, 0) is first


def test_a_part_is_made_again_only_from_other_sources_and_goes_with_its_match():
    game, calls = FourInARow(FourInARow.options_type(), 2), []

    def disc(name, words):
        calls.append(name)
        return Disc(name, label=words)

    made = latest_parts(game).made
    first, *_, again = (made("disc", disc, name, t("label", at=name)) for name in "aaba")
    assert again is first and calls == ["a", "b"]
    assert made("disc", disc, "a", t("label", at="c")).label.args == {"at": "c"}
    assert latest_parts(FourInARow(game.options, 2)) is not latest_parts(game)
    kept = len(caching._of_matches)
    del game
    assert len(caching._of_matches) == kept - 1


def test_a_cache_that_outgrows_the_budget_leaves_the_small_ones_their_entries():
    small = cached(lambda name: Disc(name))
    large = cached(lambda number: [str(number) * 50 + str(part) for part in range(100)])
    disc, first = small("a1"), large(0)
    small("a2")
    for number in range(1, 200):
        large(number)
    assert small("a1") is disc
    assert large(0) is not first
