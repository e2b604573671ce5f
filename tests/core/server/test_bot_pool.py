"""Who gets a worker when, and for how long. A job runs until the test ends it, so nothing is timed."""

import os
import sys
from dataclasses import dataclass, field

import psutil
import pytest
import trio
from trio.testing import wait_all_tasks_blocked

from spieltisch.registry import installed
from spieltisch.server.tables import bots
from spieltisch.server.tables.background import Background
from spieltisch.server.tables.worker_queue import Asker
from spieltisch.table.effects import AskBot


@dataclass
class Workers:
    """A pool on two cores. A job is known by its name, which it carries in place of a seed."""

    pool: bots.BotPool
    nursery: trio.Nursery
    seconds: dict = field(default_factory=dict)
    """For each job that has begun, in that order."""
    running: dict = field(default_factory=dict)
    spares: int = 0

    async def start_spare(self):
        self.spares += 1

    async def run(self, limit, decide, game, seat, view, events, level, name, seconds, plugin):
        self.seconds[name], self.running[name] = seconds, trio.Event()
        await self.running[name].wait()

    async def ask(self, name, level, person, table):
        scope = trio.CancelScope()

        async def wait():
            with scope:
                await self.pool.answer(AskBot(None, 0, None, (), level, name), Asker(person, table))

        self.nursery.start_soon(wait)
        await wait_all_tasks_blocked()
        return scope

    async def finish(self, count):
        for _ in range(count):
            self.running.pop(next(iter(self.running))).set()
            await wait_all_tasks_blocked()


@pytest.fixture
def workers(nursery, monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    workers = Workers(bots.BotPool(installed()), nursery)
    monkeypatch.setattr(bots, "_run", workers.run)
    monkeypatch.setattr(bots, "_start_spare", workers.start_spare)
    return workers


@pytest.mark.parametrize("dear", ["strong", "somebody's plugin"])
async def test_cheap_levels_never_wait_behind_dear_ones(workers, dear):
    for number in range(100):
        await workers.ask(number, dear, number, number)
    for level in ("normal", "easy"):
        await workers.ask(level, level, 0, level)
    assert list(workers.seconds) == [0, 1, "normal", "easy"]


async def test_somebody_with_one_table_does_not_wait_for_all_of_anothers(workers):
    for number in range(50):
        await workers.ask(number, "strong", "ada", number)
    await workers.ask("bob", "strong", "bob", "his")
    await workers.finish(3)
    assert list(workers.seconds) == [0, 1, 2, "bob", 3]
    assert workers.seconds["bob"] == bots.THINKING_SECONDS
    assert workers.seconds[3] == bots.LEAST_THINKING_SECONDS


async def test_a_table_with_many_bots_does_not_hold_up_its_hosts_other_table(workers):
    for seat in range(8):
        await workers.ask(seat, "strong", "ada", "crowded")
    await workers.ask("other", "strong", "ada", "other")
    await workers.finish(3)
    assert list(workers.seconds) == [0, 1, 2, "other", 3]


async def test_bots_think_less_under_load_and_as_long_as_ever_after_it(workers):
    for number in range(20):
        await workers.ask(number, "strong", number, number)
    await workers.finish(20)
    assert workers.seconds[2] == pytest.approx(bots.ROUND_SECONDS * 2 / 19)
    assert workers.seconds[0] == workers.seconds[19] == bots.THINKING_SECONDS


async def test_a_process_is_started_ahead_once_jobs_have_to_wait(workers):
    for number in range(2):
        await workers.ask(number, "strong", number, number)
    assert workers.spares == 0
    for number in range(2, 10):
        await workers.ask(number, "strong", number, number)
    await workers.finish(5)
    assert workers.spares == 1


async def test_a_withdrawn_job_gives_up_its_place_whether_it_waits_or_runs(workers):
    scopes = [await workers.ask(number, "strong", "ada", "one") for number in range(5)]
    for withdrawn in (2, 3, 0):
        scopes[withdrawn].cancel()
        await wait_all_tasks_blocked()
    assert list(workers.seconds) == [0, 1, 4]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no nice")
async def test_background_work_has_the_lowest_priority_and_no_worker_of_the_bots():
    pool = bots.BotPool(installed())
    assert await pool.background.run(1, os.nice, 0) == 19
    assert await pool.background.run(2, os.getpid) != await bots._run(60, os.getpid)


def test_a_background_process_that_gets_no_time_is_ended_with_the_server():
    async def leave_one_starving():
        worker = psutil.Process(await Background(1).run(1, os.getpid))
        worker.suspend()
        return worker

    assert not trio.run(leave_one_starving).is_running()
