import tracemalloc

import pytest

from spieltisch import t
from spieltisch.kits import caching
from spieltisch.kits.caching import cached
from spieltisch.scene import Disc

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
