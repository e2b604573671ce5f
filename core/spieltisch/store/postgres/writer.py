"""A server's way to PostgreSQL: a thread each for moves, urgent writes, other writes, and reads.

Writes take turns with those of other servers, and moves must not wait for that. So the moves of a group
are committed first and by themselves, and its other jobs are then passed on, which keeps their order.
Writes with a scope need no such order, and go straight to their thread.
"""

import threading
import time
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, closing
from functools import partial
from typing import Any

import outcome
import trio

from spieltisch.store import OutcomeUnknown, Store, StoreError
from spieltisch.store.lanes import Job, Lane, LaneStore, Results, Work, failures, perform
from spieltisch.store.matches import Progress
from spieltisch.store.postgres.blocking import ASKING_SECONDS, PostgresBlockingStore, connected
from spieltisch.store.postgres.connection import Connection
from spieltisch.store.postgres.gathering import GatheringLane
from spieltisch.store.postgres.joining import join, new_circle
from spieltisch.store.postgres.locks import locking
from spieltisch.store.postgres.migrating import upgrade
from spieltisch.urls import SecretUrl

TURN_SECONDS = 0.05
"""After so long, a group of writes commits what it has done, and lets the other servers write."""

_READING = """BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY;
    SET LOCAL idle_in_transaction_session_timeout = '1min'"""


class _Worker:
    """One of these methods is the life of a lane's thread."""

    def __init__(self, connection: Connection, stopping: threading.Event, writing: threading.Lock) -> None:
        self.connection = connection
        self._writing = writing
        self._db = PostgresBlockingStore(connection)
        self._stopping = stopping

    def read(self, lane: Lane) -> None:
        for jobs in lane.groups():
            while jobs:
                jobs = _answer(lane, jobs, outcome.capture(self._read, jobs))

    def write(self, lane: Lane) -> None:
        for jobs in lane.groups():
            while jobs:
                jobs = _answer(lane, jobs, outcome.capture(self._write, lane, jobs))

    def move(self, writer: Lane, lane: Lane) -> None:
        for jobs in lane.groups():
            if moves := [job for job in jobs if isinstance(job.work, Progress)]:
                _answer(lane, moves, outcome.capture(self._move, lane, moves))
            if len(moves) < len(jobs):
                writer.put([job for job in jobs if not isinstance(job.work, Progress)])

    def _read(self, jobs: list[Job]) -> Results:
        """They share one moment, up to one that the database refuses."""
        self.connection.begin(_READING)
        results: Results = []
        for job in jobs:
            results.append(outcome.capture(perform, job.work, self._db))
            if not self.connection.connected or self.connection.failed:
                break
        # After a ROLLBACK, psycopg would prepare all its statements anew.
        self.connection.end("COMMIT")
        return results

    def _write(self, lane: Lane, jobs: list[Job]) -> Results:
        # One of a server's threads asks for the lock at a time. Of a frozen one, each would hold it in turn.
        own_turn = self._writing.acquire(timeout=1)
        try:
            self._db.begin(locking([job.scope for job in jobs]), then="SAVEPOINT job")
            results = self._attempt_each(jobs, until=time.monotonic() + TURN_SECONDS)
        finally:
            if own_turn:
                self._writing.release()
        self._db.commit(partial(self._wait, lane))
        return results

    def _move(self, lane: Lane, jobs: list[Job]) -> Results:
        results: Results = [outcome.Value(None) for _ in jobs]
        self._db.begin()
        try:
            self._db.matches.append(*(job.work for job in jobs if isinstance(job.work, Progress)))
        except Exception:
            self.connection.roll_back()
            self._db.begin(then="SAVEPOINT job")
            results = self._attempt_each(jobs)
        self._db.commit(partial(self._wait, lane))
        return results

    def _attempt_each(self, jobs: list[Job], until: float = float("inf")) -> Results:
        """A job that raises is undone alone."""
        results: Results = []
        try:
            for job in jobs:
                if results:
                    self.connection.script("RELEASE job; SAVEPOINT job")
                results.append(self._attempt(job.work))
                if time.monotonic() > until:
                    break
        except Exception:
            self.connection.roll_back()
            raise
        return results

    def _attempt(self, work: Work) -> outcome.Outcome[Any]:
        try:
            value = perform(work, self._db)
            self.connection.require_intact()
        except (Exception, SystemExit) as error:
            if isinstance(error, StoreError) and not self.connection.connected:
                raise
            self.connection.script("ROLLBACK TO job")
            return outcome.Error(error)
        return outcome.Value(value)

    def _wait(self, lane: Lane) -> bool:
        """While nobody knows whether a group was committed, its tasks wait, and later jobs are refused."""
        if jobs := lane.take(ASKING_SECONDS):
            lane.answer(jobs, failures(jobs, f"the database {self.connection.url} does not answer"))
        return not self._stopping.is_set()


def _answer(lane: Lane, jobs: list[Job], done: outcome.Outcome[Results]) -> list[Job]:
    """Give the jobs that are still to do."""
    try:
        results = done.unwrap()
    except OutcomeUnknown as error:
        results = [outcome.Error(OutcomeUnknown(str(error))) for _ in jobs]
    except Exception as error:
        results = failures(jobs, error)
    lane.answer(jobs[: len(results)], results)
    return jobs[len(results) :]


def _prepare(url: SecretUrl, connections: list[Connection]) -> None:
    with connected(url) as connection:
        upgrade(connection)
        connection.script("DELETE FROM _receipts WHERE signed < now() - interval '30 days'")
    for connection in connections:
        connection.connect()


async def _tell_of_the_end(stopping: threading.Event) -> None:
    """Nobody can cancel a task that waits for a job, so without this the server could not stop."""
    try:
        await trio.sleep_forever()
    finally:
        stopping.set()


@asynccontextmanager
async def open_store(url: SecretUrl, *, alone: bool) -> AsyncIterator[Store]:
    stopping, on_connect = threading.Event(), partial(join, new_circle(alone))
    with ExitStack() as held:
        connections = [held.enter_context(closing(Connection(url, on_connect))) for _ in range(4)]
        await trio.to_thread.run_sync(_prepare, url, connections)
        turn = threading.Lock()
        reading, writing, moving, hurrying = (_Worker(one, stopping, turn) for one in connections)
        reader = held.enter_context(closing(Lane(reading.read)))
        writer = held.enter_context(closing(Lane(writing.write)))
        urgent_writer = held.enter_context(closing(Lane(hurrying.write)))
        mover = held.enter_context(closing(GatheringLane(partial(moving.move, writer))))
        async with trio.open_nursery() as nursery:
            nursery.start_soon(_tell_of_the_end, stopping)
            yield LaneStore(reader, mover, writer, urgent_writer)
            nursery.cancel_scope.cancel()
