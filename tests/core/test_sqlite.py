"""The faults of SQLite itself: the WAL-reset bug, and macOS's fsync."""

import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from spieltisch.store.sqlite import checkpoints, connect, sqlite3
from spieltisch.store.sqlite.database import open_database, transaction
from spieltisch_clients.peer.journal import JournalFile

WRITER_WITH_PYTHONS_SQLITE = """
import sys
from pathlib import Path

sys.modules["pysqlite3"] = None
from spieltisch.store.sqlite import checkpoints
from spieltisch.store.sqlite.database import open_database, transaction

checkpoints.RACY, checkpoints.LOG_BYTES = True, 50_000
with open_database(Path(sys.argv[1])) as db:
    for number in range(100):
        with transaction(db):
            db.execute("INSERT INTO house_rules VALUES (?, ?)", [f"{sys.argv[2]}{number}", "x" * 5000])
"""


def test_the_database_and_the_journal_use_a_fixed_sqlite_where_one_is_installed(tmp_path):
    pytest.importorskip("pysqlite3")
    with (
        closing(open_database(tmp_path / "a.db")) as db,
        closing(JournalFile.open(tmp_path / "p", "")) as journal,
    ):
        for connection in (db.conn, journal._db):
            (version,) = connection.execute("SELECT sqlite_version()").fetchone()
            assert tuple(map(int, version.split("."))) >= (3, 51, 3)


def test_commits_reach_the_disk_on_macos(tmp_path):
    with (
        closing(open_database(tmp_path / "a.db")) as db,
        closing(JournalFile.open(tmp_path / "p", "")) as journal,
    ):
        assert [each.execute("PRAGMA fullfsync").fetchone() for each in (db.conn, journal._db)] == [(1,)] * 2


def test_with_an_older_sqlite_nobody_can_commit_during_a_checkpoint(tmp_path, monkeypatch):
    path, attempts, sizes = tmp_path / "a.db", [], []

    def try_to_write(statement):
        if "wal_checkpoint" in statement:
            with closing(connect(path, timeout=0)) as rival:
                try:
                    rival.execute("BEGIN IMMEDIATE")
                    attempts.append("admitted")
                except sqlite3.OperationalError as error:
                    attempts.append(str(error))

    def watched(name):
        connection = connect(name)
        connection.set_trace_callback(try_to_write)
        return connection

    monkeypatch.setattr(checkpoints, "RACY", True)
    monkeypatch.setattr(checkpoints, "connect", watched)
    with closing(open_database(path)) as db:
        assert db.execute("PRAGMA wal_autocheckpoint").fetchone() == (0,)
        for number in range(20):
            with transaction(db):
                db.execute("INSERT INTO house_rules VALUES (?, ?)", [number, "x" * 2**20])
            sizes.append(Path(f"{path}-wal").stat().st_size)
    assert attempts == ["database is locked"] * 4
    assert max(sizes) < checkpoints.LOG_BYTES + 2 * 2**20


def test_processes_with_pythons_own_sqlite_write_side_by_side(tmp_path):
    path = tmp_path / "a.db"
    with closing(open_database(path)) as db:
        command = [sys.executable, "-c", WRITER_WITH_PYTHONS_SQLITE, path]
        writers = [subprocess.Popen([*command, name]) for name in "ab"]
        assert [writer.wait() for writer in writers] == [0, 0]
        assert Path(f"{path}-wal").stat().st_size < 200_000
        assert db["house_rules"].count == 200
        assert db.execute("PRAGMA integrity_check").fetchone() == ("ok",)
