"""How much of the time the lock is held under which all servers take turns to write."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import psycopg

from spieltisch.store.postgres.locks import WRITING

LOOK_SECONDS = 0.02
_IS_HELD = f"SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND objid = {WRITING} AND granted"


@dataclass
class Watch:
    pid: int
    """Of the process of PostgreSQL that answers the watcher, whose time is no cost of a move."""
    held: list[bool] = field(default_factory=list)


@contextmanager
def watched(url: str) -> Iterator[Watch]:
    def look() -> None:
        while not ended.wait(LOOK_SECONDS):
            watch.held.append(connection.execute(_IS_HELD).fetchall() != [(0,)])

    with psycopg.connect(url, autocommit=True) as connection:
        watch, ended = Watch(connection.info.backend_pid), threading.Event()
        (looking := threading.Thread(target=look)).start()
        try:
            yield watch
        finally:
            ended.set()
            looking.join()
