"""Decides when the garbage collector runs, as each run stops the server for a moment.

Python goes by how many objects there are more than before. Each move replaces a position, which adds
nothing, so its rare looks at the young objects would meet the positions of all tables at once. And those
positions grow old while people think, which would bring on full collections that find nothing.

Moves, connections and tables leave no cycles behind. So full collections are only for what libraries and
plugins leave, and a large server, which one would stop for a second, needs none while it is healthy.
"""

import ctypes
import gc
import sys
import time
from typing import NoReturn

import trio

WAIT = 0.5
"""New objects are looked at once, after at most so many seconds."""
YOUNG_PAUSE = 0.005
"""A longer look has met a crowd's positions, which go by themselves. It is the last before a full one."""
SMALL_HEAP = 300_000
"""In blocks of memory beyond those of the start. A full collection of so many takes about 50 ms."""
SHARE_OF_TIME = 0.0005
"""While the heap is small, full collections come as often as fits into this share of the time."""
BLOCKS_A_TASK = 2000
"""There is a task for each connection, and a player in a match needs about a fifth of this."""


async def collect_when_due() -> NoReturn:
    """Takes over the whole process's collections, until it is cancelled."""
    gc.collect()
    # Modules and plugins stay for good.
    gc.freeze()
    frozen = sys.getallocatedblocks()
    gc.disable()
    try:
        while True:
            due = trio.current_time() + _collect(2) / SHARE_OF_TIME
            _return_free_memory()
            explained, looking = 2 * (sys.getallocatedblocks() - frozen), True
            while True:
                await trio.sleep(WAIT)
                looking = looking and _collect(1) < YOUNG_PAUSE
                used = sys.getallocatedblocks() - frozen
                if used < SMALL_HEAP:
                    if trio.current_time() >= due:
                        break
                elif used > explained:
                    if used > BLOCKS_A_TASK * trio.lowlevel.current_statistics().tasks_living:
                        break
                    # It stays explained when a crowd leaves, as its tables do not go at once.
                    explained = used + SMALL_HEAP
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
