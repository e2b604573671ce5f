"""Runs an upgrade in a process that gets SIGKILL on its way."""

import itertools
import multiprocessing
import os
import signal
import sys

from spieltisch.store.copying import copy_database
from spieltisch.store.opening import open_blocking
from spieltisch.store.postgres import migrating

STEPS = {"execute", "executemany", "script", "write_row", "fsync", "replace", "unlink", "close"}
"""The names of the functions by which a database or a file changes."""

_processes = multiprocessing.get_context("forkserver")
_processes.set_forkserver_preload([f"spieltisch.store.{name}.contents" for name in ("sqlite", "postgres")])


def upgrade(location):
    with open_blocking(location):
        pass


def upgrade_by(url, script):
    """With one migration more than there is."""
    migrating.MIGRATIONS[script.name] = script
    try:
        upgrade(url)
    finally:
        del migrating.MIGRATIONS[script.name]


def copy(origin, destination):
    copy_database(origin, destination, lambda table, count: None)


def _watched(on_step, work, *arguments):
    def watch(frame, event, function):
        name = {"call": frame.f_code.co_name, "c_call": getattr(function, "__name__", "")}.get(event)
        if name in STEPS and frame.f_globals["__name__"].startswith(("spieltisch", "sqlite_utils")):
            on_step()

    sys.setprofile(watch)
    try:
        work(*arguments)
    finally:
        sys.setprofile(None)


def _die(step, *job):
    steps = itertools.count(1)
    _watched(lambda: next(steps) == step and os.kill(os.getpid(), signal.SIGKILL), *job)


def spread_over(count, *job):
    """It does the job, and gives so many of its steps, with the last few, which commit and tidy up."""
    steps = []
    _watched(lambda: steps.append(len(steps) + 1), *job)
    return sorted({*steps[:: -(-len(steps) // count)], *steps[-count // 4 - 3 :]})


def kill_at(step, *job):
    process = _processes.Process(target=_die, args=(step, *job))
    process.start()
    process.join()
    assert process.exitcode == -signal.SIGKILL
