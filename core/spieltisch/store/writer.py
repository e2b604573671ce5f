"""The server's way to the database: one thread that commits in groups, and one that reads."""

import queue
import threading
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import outcome
import trio
from sqlite_utils import Database

from spieltisch.store import matches
from spieltisch.store.database import StoreError, open_database, set_patience, transaction

T = TypeVar("T")

_Job = tuple[Callable[[Database], Any], trio.lowlevel.Task]
_Results = list[outcome.Outcome[Any]]


class _Lane:
    """A thread with a connection of its own, as SQLite's connections are bound to their thread.

    Its queue is bounded by the tasks that wait, each of which has one job in it.
    """

    def __init__(self, path: Path, run: Callable[[Database, list[_Job]], _Results]) -> None:
        self._jobs: queue.SimpleQueue[list[_Job] | None] = queue.SimpleQueue()
        self._gathered: list[_Job] = []
        self._run = run
        self._token = trio.lowlevel.current_trio_token()
        self._thread = threading.Thread(target=self._serve, args=(path,), name="store", daemon=True)
        self._thread.start()

    async def submit(self, job: Callable[[Database], T]) -> T:
        self._gathered.append((job, trio.lowlevel.current_task()))
        if len(self._gathered) == 1:
            # The other tasks that are ready join in. Woken for each, the thread would commit tiny groups.
            await trio.lowlevel.cancel_shielded_checkpoint()
            self._jobs.put(self._gathered)
            self._gathered = []
        # Not cancellable: whoever asked must learn whether it was stored.
        result: T = await trio.lowlevel.wait_task_rescheduled(lambda _: trio.lowlevel.Abort.FAILED)
        return result

    def close(self) -> None:
        self._jobs.put(None)
        self._thread.join()

    def _serve(self, path: Path) -> None:
        db, patient = None, True
        while True:
            waiting = [self._jobs.get()]
            while not self._jobs.empty():
                waiting.append(self._jobs.get())
            if jobs := [job for group in waiting if group for job in group]:
                try:
                    db = db or open_database(path, create=False)
                    results, worked = self._run(db, jobs), True
                except Exception as error:
                    results, worked = [outcome.Error(StoreError(str(error))) for _ in jobs], False
                if db and worked != patient:
                    # Or those who take turns, such as newcomers, would each wait a lasting lock out anew.
                    set_patience(db, patient := worked)
                self._token.run_sync_soon(_wake, jobs, results)
            if None in waiting:
                break
        if db:
            db.close()


def _wake(jobs: list[_Job], results: _Results) -> None:
    for (_, task), result in zip(jobs, results, strict=True):
        trio.lowlevel.reschedule(task, result)


def _read(db: Database, jobs: list[_Job]) -> _Results:
    results: _Results = []
    for job, _ in jobs:
        with db.atomic():
            results.append(outcome.capture(job, db))
    return results


def _commit(db: Database, jobs: list[_Job]) -> _Results:
    """One transaction for the group. A job that raises is undone alone."""
    moves = [job for job, _ in jobs if isinstance(job, matches.Progress)]
    with transaction(db):
        # Most jobs are moves, which cost far less together. If one of them raises, each goes alone.
        together = moves and isinstance(_attempt(db, partial(matches.append_all, group=moves)), outcome.Value)
        return [
            outcome.Value(None) if together and isinstance(job, matches.Progress) else _attempt(db, job)
            for job, _ in jobs
        ]


def _attempt(db: Database, job: Callable[[Database], T]) -> outcome.Outcome[T]:
    result: outcome.Outcome[T]
    db.conn.execute("SAVEPOINT job")
    try:
        result = outcome.Value(job(db))
    except db.conn.OperationalError:
        raise
    except Exception as error:
        db.conn.execute("ROLLBACK TO job")
        result = outcome.Error(error)
    db.conn.execute("RELEASE job")
    return result


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._writer = _Lane(path, _commit)
        self._reader = _Lane(path, _read)

    def write(self, job: Callable[[Database], T]) -> Awaitable[T]:
        """Run `job` in a transaction and return once that is on the disk, or raise `StoreError`."""
        return self._writer.submit(job)

    def read(self, job: Callable[[Database], T]) -> Awaitable[T]:
        return self._reader.submit(job)

    def close(self) -> None:
        self._reader.close()
        self._writer.close()


@asynccontextmanager
async def open_store(path: Path) -> AsyncIterator[Store]:
    """For the server, which holds `sole_server`."""
    await trio.to_thread.run_sync(lambda: open_database(path, serving=True).close())
    store = Store(path)
    try:
        yield store
    finally:
        store.close()
