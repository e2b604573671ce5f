"""The server behind local play: the real one, on loopback, within this process."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import trio

from spieltisch.registry import installed
from spieltisch.server.app import serve
from spieltisch.server.settings import Settings
from spieltisch.store.sqlite import sqlite3


@contextmanager
def own_folder(home: Path) -> Iterator[Path]:
    """Where local matches are kept. While another client has it, a temporary one."""
    folder = home / "local"
    folder.mkdir(parents=True, exist_ok=True)
    # SQLite's lock works on every system, and ends with the process.
    with closing(sqlite3.connect(folder / "lock", timeout=0)) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE")
            free = True
        except sqlite3.OperationalError:
            free = False
        if free:
            yield folder
            return
    with tempfile.TemporaryDirectory(prefix="spieltisch-") as spare:
        yield Path(spare)


@contextmanager
def errors_into(log: Path) -> Iterator[None]:
    """The descriptor itself is moved, since the server's worker processes inherit it."""
    terminal = os.dup(2)
    with log.open("w") as file:
        os.dup2(file.fileno(), 2)
    try:
        yield
    finally:
        sys.stderr.flush()
        os.dup2(terminal, 2)
        os.close(terminal)


async def start_server(nursery: trio.Nursery, folder: Path) -> str:
    running = await nursery.start(serve, Settings(folder / "spieltisch.db", "127.0.0.1", 0), installed())
    return f"http://127.0.0.1:{running.port}"
