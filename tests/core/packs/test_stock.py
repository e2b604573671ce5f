import multiprocessing
import os
from contextlib import asynccontextmanager

import trio

from spieltisch.api.game import Want
from spieltisch.packs import stock as stocking
from spieltisch.packs.choosing import matches_ahead
from spieltisch.packs.stock import Stock
from spieltisch.store.sqlite.writer import open_store
from tests.core.packs.toy import Pairs
from tests.plugins.puzzle_tables import deal

EASY = Want("pairs", "easy")


@asynccontextmanager
async def running(path, registry):
    async with open_store(path) as store, trio.open_nursery() as nursery:
        stock = Stock(store, registry)
        nursery.start_soon(stock.run)
        with trio.fail_after(60):
            yield store, stock
        nursery.cancel_scope.cancel()


async def stocked(store, stock, want, people=(1,)):
    stock.note(want, people)
    while await store.read(lambda tx: matches_ahead(tx, Pairs(), want, people, 3)) < 3:  # noqa: ASYNC110
        await trio.sleep(0.01)


async def test_one_process_of_low_priority_starts_on_demand_and_ends_with_the_server(db, path, registry):
    others = set(multiprocessing.active_children())
    async with running(path, registry) as (store, stock):
        await trio.testing.wait_all_tasks_blocked()
        assert set(multiprocessing.active_children()) == others
        await stocked(store, stock, EASY)
        await stocked(store, stock, Want("pairs", "hard"))
        [worker] = set(multiprocessing.active_children()) - others
        assert os.getpriority(os.PRIO_PROCESS, worker.pid) == 19
    assert not worker.is_alive()


async def test_a_keen_player_always_gets_a_fresh_puzzle_from_a_bounded_stock(db, path, registry, monkeypatch):
    monkeypatch.setattr(stocking, "MOST_IN_A_PACK", 8)
    monkeypatch.setattr(stocking, "MOST_PACKS", 1)
    want = Want("pairs", "hard", {"ink": "red"})
    had = []
    async with running(path, registry) as (store, stock):
        await stocked(store, stock, EASY)
        for _ in range(20):
            await stocked(store, stock, want)
            had += await store.write(lambda tx: deal(tx, Pairs(), want, [1]))
    assert len({puzzle["id"] for puzzle in had}) == 20
    assert [(p.name, p.size) for p in db.packs.every() if p.origin == "stock"] == [
        ("stock:pairs:hard:ink=red", 8)
    ]


async def test_a_want_that_fails_is_logged_once_and_hinders_no_other(db, path, registry, caplog):
    async with running(path, registry) as (store, stock):
        stock.note(Want("riddles", "easy"), [1])
        for person in (1, 2):
            stock.note(Want("pairs", "hard", {"trouble": "gives-up"}), [person])
        await stocked(store, stock, EASY)
    assert "no generator for 'riddles'" in caplog.text
    assert caplog.text.count("the numbers would not come") == 1
