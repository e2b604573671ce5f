import gc
import weakref

import trio

from spieltisch.server import collector


class Knot:
    def __init__(self):
        self.itself = self


async def test_old_garbage_waits_until_memory_has_grown(autojump_clock, monkeypatch):
    blocks, thresholds = 1000, gc.get_threshold()
    monkeypatch.setattr(collector.sys, "getallocatedblocks", lambda: blocks)
    monkeypatch.setattr(collector, "SHARE_OF_TIME", 1e-12)
    async with trio.open_nursery() as nursery:
        nursery.start_soon(collector.collect_when_due)
        await trio.sleep(1)
        knot = weakref.ref(held := Knot())
        gc.collect(1)
        del held
        growing = [[] for _ in range(300_000)]
        await trio.sleep(10)
        assert knot() is not None
        blocks += len(growing)
        await trio.sleep(collector.LOOK_SECONDS)
        assert knot() is None
        nursery.cancel_scope.cancel()
    assert (gc.get_threshold(), gc.get_freeze_count()) == (thresholds, 0)
