"""The server's way to the database: one thread that commits in groups, and one that reads."""

import queue
import threading
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, closing
from pathlib import Path
from typing import Any, TypeVar

import outcome
import trio

from spieltisch.store import Store, StoreError, Transaction
from spieltisch.store.matches import Progress
from spieltisch.store.sqlite.blocking import SqliteBlockingStore
from spieltisch.store.sqlite.database import open_database, set_patience, transaction
from spieltisch.store.sqlite.upkeep import sole_server

T = TypeVar("T")

_Work = Callable[[Transaction], Any] | Progress
_Job = tuple[_Work, trio.lowlevel.Task]
_Results = list[outcome.Outcome[Any]]


class _Lane:
    """A thread with a connection of its own, as SQLite's connections are bound to their thread.

    Its queue is bounded by the tasks that wait, each of which has one job in it.
    """

    def __init__(self, path: Path, run: Callable[[SqliteBlockingStore, list[_Job]], _Results]) -> None:
        self._jobs: queue.SimpleQueue[list[_Job] | None] = queue.SimpleQueue()
        self._gathered: list[_Job] = []
        self._run = run
        self._token = trio.lowlevel.current_trio_token()
        self._thread = threading.Thread(target=self._serve, args=(path,), name="store", daemon=True)
        self._thread.start()

    async def submit(self, job: Callable[[Transaction], T] | Progress) -> T:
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
                    db = db or SqliteBlockingStore(open_database(path, create=False))
                    results, worked = self._run(db, jobs), True
                except Exception as error:
                    results, worked = [outcome.Error(StoreError(str(error))) for _ in jobs], False
                if db and worked != patient:
                    # Or those who take turns, such as newcomers, would each wait a lasting lock out anew.
                    set_patience(db.sql, patient := worked)
                self._token.run_sync_soon(_wake, jobs, results)
            if None in waiting:
                break
        if db:
            db.sql.close()


def _wake(jobs: list[_Job], results: _Results) -> None:
    for (_, task), result in zip(jobs, results, strict=True):
        trio.lowlevel.reschedule(task, result)


def _read(db: SqliteBlockingStore, jobs: list[_Job]) -> _Results:
    results: _Results = []
    for job, _ in jobs:
        with db.sql.atomic():
            results.append(outcome.capture(_run, job, db))
    return results


def _commit(db: SqliteBlockingStore, jobs: list[_Job]) -> _Results:
    """One transaction for the group. A job that raises is undone alone."""
    moves = [job for job, _ in jobs if isinstance(job, Progress)]
    with transaction(db.sql):
        # Most jobs are moves, which cost far less together. If one of them raises, each goes alone.
        together = moves and isinstance(_attempt(db, lambda tx: tx.matches.append(*moves)), outcome.Value)
        return [
            outcome.Value(None) if together and isinstance(job, Progress) else _attempt(db, job)
            for job, _ in jobs
        ]


def _run(job: _Work, tx: Transaction) -> Any:
    return tx.matches.append(job) if isinstance(job, Progress) else job(tx)


def _attempt(db: SqliteBlockingStore, job: _Work) -> outcome.Outcome[Any]:
    result: outcome.Outcome[Any]
    connection = db.sql.conn
    connection.execute("SAVEPOINT job")
    try:
        result = outcome.Value(_run(job, db))
    except connection.OperationalError:
        raise
    except Exception as error:
        connection.execute("ROLLBACK TO job")
        result = outcome.Error(error)
    connection.execute("RELEASE job")
    return result


class SqliteStore(Store):
    def __init__(self, reader: _Lane, writer: _Lane) -> None:
        self._reader = reader
        self._writer = writer

    def read(self, job: Callable[[Transaction], T]) -> Awaitable[T]:
        return self._reader.submit(job)

    def write(self, job: Callable[[Transaction], T]) -> Awaitable[T]:
        return self._writer.submit(job)

    def append(self, progress: Progress) -> Awaitable[None]:
        return self._writer.submit(progress)


@asynccontextmanager
async def open_store(path: Path) -> AsyncIterator[Store]:
    """For the one server that a database may have."""
    with sole_server(path):
        await trio.to_thread.run_sync(lambda: open_database(path, serving=True).close())
        with closing(_Lane(path, _commit)) as writer, closing(_Lane(path, _read)) as reader:
            yield SqliteStore(reader, writer)
