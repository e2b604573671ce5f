"""Keeps an SQLite before 3.51.3 clear of its WAL-reset bug.

There, a checkpoint can lose pages if another connection commits, and so restarts the log, while it runs.
With such a version no connection checkpoints by itself, and ours run under the write lock, which rules a
commit out. `wal_checkpoint(FULL)` would not do: when it cannot have that lock, it goes on without. The
checkpoint at closing is safe, as only the last connection makes it.
"""

from contextlib import closing
from pathlib import Path

from spieltisch.store.sqlite import connect, sqlite3

RACY = sqlite3.sqlite_version_info < (3, 51, 3)
LOG_BYTES = 4 * 2**20
"""About the 1,000 pages at which SQLite would checkpoint."""


def take_over(connection: sqlite3.Connection) -> None:
    if RACY:
        connection.execute("PRAGMA wal_autocheckpoint = 0")
        # A restarted log is cut back to this, so a longer file means that a checkpoint is due.
        connection.execute(f"PRAGMA journal_size_limit = {LOG_BYTES}")


def run_if_due(connection: sqlite3.Connection) -> None:
    """To be called between transactions."""
    if not RACY:
        return
    _, _, name = connection.execute("PRAGMA database_list").fetchall()[0]
    log = Path(f"{name}-wal")
    if name and log.exists() and log.stat().st_size > LOG_BYTES:
        connection.execute("BEGIN IMMEDIATE")
        try:
            # A connection cannot checkpoint within its own transaction.
            with closing(connect(Path(name))) as second:
                second.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
        finally:
            connection.rollback()
