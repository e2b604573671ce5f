"""Decides when the garbage collector runs, as each run stops the server for a moment.

Python goes by how many objects there are more than before. Each move replaces a position, which adds
nothing, so its rare looks at the young objects would meet the positions of all tables at once. And those
positions grow old while people think, which would bring on full collections that find nothing.
"""

import ctypes
import gc
import sys
import time
from typing import NoReturn

import trio

WAIT = 0.5
"""New objects are looked at once, after at most so many seconds."""
YOUNG_PAUSE = 0.01
"""A longer look has met a crowd's positions, which go by themselves. It is the last before a full one."""
LEAST_GROWTH = 50_000
"""In blocks of memory. A busy server waits until all that it has gained since its start has doubled."""
TRUSTED_GROWTH = 3
"""Where the last growth was nearly all in use, it waits for so many times as much."""
SHARE_OF_TIME = 0.0005
"""Without growth, full collections still come as often as fits into this share of the time."""


async def collect_when_due() -> NoReturn:
    """Takes over the whole process's collections, until it is cancelled."""
    gc.collect()
    # Modules and plugins stay for good.
    gc.freeze()
    frozen = sys.getallocatedblocks()
    gc.disable()
    try:
        while True:
            before = sys.getallocatedblocks()
            due = trio.current_time() + _collect(2) / SHARE_OF_TIME
            _return_free_memory()
            blocks = sys.getallocatedblocks()
            gained = max(blocks - frozen, LEAST_GROWTH)
            most_blocks = blocks + gained * (TRUSTED_GROWTH if before - blocks < gained / 10 else 1)
            looking = True
            while True:
                await trio.sleep(WAIT)
                looking = looking and _collect(1) < YOUNG_PAUSE
                if trio.current_time() >= due or sys.getallocatedblocks() > most_blocks:
                    break
    finally:
        gc.enable()
        gc.unfreeze()


def _return_free_memory() -> None:
    """glibc keeps what a peak took, such as a long replay, until it is asked. Other systems lack the call."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(ctypes.c_size_t(0))


def _collect(generation: int) -> float:
    """The seconds that it took."""
    began = time.thread_time()
    gc.collect(generation)
    return time.thread_time() - began
