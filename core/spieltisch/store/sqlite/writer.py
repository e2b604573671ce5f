"""The server's way to the database: one thread that commits in groups, and one that reads."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing
from functools import partial
from pathlib import Path
from typing import Any

import outcome
import trio

from spieltisch.store import Store
from spieltisch.store.lanes import Job, Lane, LaneStore, Results, Work, failures, perform
from spieltisch.store.matches import Progress
from spieltisch.store.sqlite.blocking import SqliteBlockingStore
from spieltisch.store.sqlite.database import open_database, set_patience, transaction
from spieltisch.store.sqlite.upkeep import sole_server


def _serve(path: Path, run: Callable[[SqliteBlockingStore, list[Job]], Results], lane: Lane) -> None:
    db, patient = None, True
    for jobs in lane.groups():
        try:
            db = db or SqliteBlockingStore(open_database(path, create=False))
            results, worked = run(db, jobs), True
        except Exception as error:
            results, worked = failures(jobs, error), False
        if db and worked != patient:
            # Or those who take turns, such as newcomers, would each wait a lasting lock out anew.
            set_patience(db.sql, patient := worked)
        lane.answer(jobs, results)
    if db:
        db.sql.close()


def _read(db: SqliteBlockingStore, jobs: list[Job]) -> Results:
    results: Results = []
    for job in jobs:
        with db.sql.atomic():
            results.append(outcome.capture(perform, job.work, db))
    return results


def _commit(db: SqliteBlockingStore, jobs: list[Job]) -> Results:
    """One transaction for the group. A job that raises is undone alone."""
    moves = [job.work for job in jobs if isinstance(job.work, Progress)]
    with transaction(db.sql):
        # Most jobs are moves, which cost far less together. If one of them raises, each goes alone.
        together = moves and isinstance(_attempt(db, lambda tx: tx.matches.append(*moves)), outcome.Value)
        return [
            outcome.Value(None) if together and isinstance(job.work, Progress) else _attempt(db, job.work)
            for job in jobs
        ]


def _attempt(db: SqliteBlockingStore, work: Work) -> outcome.Outcome[Any]:
    result: outcome.Outcome[Any]
    connection = db.sql.conn
    connection.execute("SAVEPOINT job")
    try:
        result = outcome.Value(perform(work, db))
    except connection.OperationalError:
        raise
    except Exception as error:
        connection.execute("ROLLBACK TO job")
        result = outcome.Error(error)
    connection.execute("RELEASE job")
    return result


@asynccontextmanager
async def open_store(path: Path) -> AsyncIterator[Store]:
    """For the one server that a database may have."""
    with sole_server(path):
        await trio.to_thread.run_sync(lambda: open_database(path, serving=True).close())
        with (
            closing(Lane(partial(_serve, path, _commit))) as writer,
            closing(Lane(partial(_serve, path, _read))) as reader,
        ):
            yield LaneStore(reader, writer, writer, writer)
