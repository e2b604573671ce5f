"""Decides when the garbage collector looks at everything, which stops a full server for a moment.

Python does that whenever enough objects have grown old, and the positions of people who think all do.
Nearly all of them are freed without the collector, so it is asked only when memory has really grown.
"""

import gc
import sys
import time
from typing import NoReturn

import trio

YOUNG_OBJECTS = 10_000
"""More than a group of moves has in flight, so that these are gone before anybody looks at them."""
LOOK_SECONDS = 2
LEAST_GROWTH = 50_000
"""In blocks of memory. A busy server waits until all that it has gained since its start has doubled."""
SHARE_OF_TIME = 0.0005
"""Without growth, full collections still come as often as fits into this share of the time."""

_NEVER = 2**30


async def collect_when_due() -> NoReturn:
    """Takes over the whole process's full collections, until it is cancelled."""
    thresholds = gc.get_threshold()
    gc.collect()
    # Modules and plugins stay for good.
    gc.freeze()
    frozen = sys.getallocatedblocks()
    gc.set_threshold(YOUNG_OBJECTS, 2, _NEVER)
    try:
        while True:
            began = time.thread_time()
            gc.collect()
            due = trio.current_time() + (time.thread_time() - began) / SHARE_OF_TIME
            blocks = sys.getallocatedblocks()
            most_blocks = blocks + max(blocks - frozen, LEAST_GROWTH)
            while True:
                await trio.sleep(LOOK_SECONDS)
                if trio.current_time() >= due or sys.getallocatedblocks() > most_blocks:
                    break
    finally:
        gc.set_threshold(*thresholds)
        gc.unfreeze()
