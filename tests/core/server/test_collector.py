import gc
import platform
import subprocess
import sys
import weakref

import pytest
import trio

from spieltisch.server import collector


class Knot:
    def __init__(self):
        self.itself = self


@pytest.mark.parametrize(("tasks", "goes"), [(0, True), (200, False)])
async def test_old_garbage_waits_for_growth_that_the_load_does_not_explain(
    autojump_clock, monkeypatch, tasks, goes
):
    blocks, crowd_leaves = 1000, trio.Event()
    monkeypatch.setattr(collector.sys, "getallocatedblocks", lambda: blocks)
    monkeypatch.setattr(collector, "SHARE_OF_TIME", 1e-12)
    async with trio.open_nursery() as nursery:
        nursery.start_soon(collector.collect_when_due)
        for _ in range(tasks):
            nursery.start_soon(crowd_leaves.wait)
        await trio.sleep(1)
        knot = weakref.ref(held := Knot())
        gc.collect(1)
        del held
        await trio.sleep(10)
        assert knot() is not None
        blocks += collector.SMALL_HEAP
        await trio.sleep(2 * collector.WAIT)
        assert (knot() is None) == goes
        crowd_leaves.set()
        await trio.sleep(2 * collector.WAIT)
        assert (knot() is None) == goes
        nursery.cancel_scope.cancel()
    assert (gc.isenabled(), gc.get_freeze_count()) == (True, 0)


@pytest.mark.parametrize(("allowed_pause", "goes"), [(60, True), (0, False)])
async def test_young_garbage_goes_without_growth_while_that_is_cheap(
    autojump_clock, monkeypatch, allowed_pause, goes
):
    monkeypatch.setattr(collector, "YOUNG_PAUSE", allowed_pause)
    monkeypatch.setattr(collector, "SHARE_OF_TIME", 1e-12)
    async with trio.open_nursery() as nursery:
        nursery.start_soon(collector.collect_when_due)
        await trio.sleep(60)
        knot = weakref.ref(Knot())
        await trio.sleep(2 * collector.WAIT)
        assert (knot() is None) == goes
        nursery.cancel_scope.cancel()


AFTER_A_PEAK = """
import psutil, trio
from spieltisch.server.collector import collect_when_due

async def main():
    peak = [b"x" * 50_000 for _ in range(2000)]
    scattered = peak[::100]
    del peak
    before = psutil.Process().memory_info().rss
    with trio.move_on_after(0):
        await collect_when_due()
    print(before - psutil.Process().memory_info().rss)

trio.run(main)
"""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc has to be asked")
def test_what_a_peak_took_goes_back_to_the_system():
    returned = int(subprocess.check_output([sys.executable, "-c", AFTER_A_PEAK]))
    assert returned > 50_000_000
