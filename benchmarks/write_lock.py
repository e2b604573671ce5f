"""How much of the time the locks are taken for which the writes of all servers wait."""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import chain

import psycopg

from spieltisch.store.postgres.locks import SCOPED, WRITING

LOOK_SECONDS = 0.02
_TAKEN = """SELECT DISTINCT classid::bigint, objid::bigint FROM pg_locks
    WHERE locktype = 'advisory' AND mode = 'ExclusiveLock'"""
"""Waiting for a lock counts as having it, since all who come later wait too."""


@dataclass
class Watch:
    pid: int
    """Of the process of PostgreSQL that answers the watcher, whose time is no cost of a move."""
    looks: list[set[tuple[int, int]]] = field(default_factory=list)
    """The keys of the locks that were taken at each."""

    def percents(self, first: int, end: int) -> tuple[float, float]:
        """Of these looks: how often the write lock was taken, and how often the busiest scope's."""
        taken = Counter(chain.from_iterable(self.looks[first:end]))
        scoped = max((count for (kind, _), count in taken.items() if kind == SCOPED), default=0)
        return 100 * taken[0, WRITING] / (end - first), 100 * scoped / (end - first)


@contextmanager
def watched(url: str) -> Iterator[Watch]:
    def look() -> None:
        while not ended.wait(LOOK_SECONDS):
            watch.looks.append(set(connection.execute(_TAKEN)))

    with psycopg.connect(url, autocommit=True) as connection:
        watch, ended = Watch(connection.info.backend_pid), threading.Event()
        (looking := threading.Thread(target=look)).start()
        try:
            yield watch
        finally:
            ended.set()
            looking.join()
