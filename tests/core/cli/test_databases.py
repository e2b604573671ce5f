"""Which commands create, migrate or change a database."""

import shutil
import signal
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from spieltisch.store import StoreError
from spieltisch.store.sqlite import database
from spieltisch.store.sqlite.database import open_database
from spieltisch.store.sqlite.upkeep import sole_server
from spieltisch.store.sqlite.writer import open_store

READING = [
    "results",
    "operator list",
    "pack list --json",
    "pack show starter:klondike",
    "pack export starter:logic-grid --count 1",
    "db check",
]
CHANGING = ["operator add a", "operator remove a", "operator reset a", "pack serve a", "pack delete a"]

KILLED_WHILE_MIGRATING = """
import os, signal, sys
from pathlib import Path
from sqlite_utils import Migrations
from spieltisch.store.sqlite import database

later = Migrations("spieltisch.later")

@later()
def first(db):
    db.executescript("CREATE TABLE later (a); INSERT INTO later VALUES (zeroblob(5000000));")
    db["house_rules"].transform(rename={"name": "rule"})

@later()
def second(db):
    os.kill(os.getpid(), signal.SIGKILL)

database.SCHEMAS += (later,)
database.open_database(Path(sys.argv[1]))
"""


def content(path):
    with closing(database.sqlite3.connect(path)) as db:
        tables = db.execute("SELECT name, sql FROM sqlite_master WHERE type = 'table'").fetchall()
        return {sql: db.execute(f'SELECT * FROM "{name}"').fetchall() for name, sql in tables}


@pytest.mark.parametrize("command", READING)
def test_reading_changes_nothing_and_finds_an_old_database_as_it_would_be_migrated(run, files, old, command):
    open_database(Path(shutil.copy(old, "new.db"))).close()
    with sole_server(old):
        before = files()
        from_old, from_new = (run(f"{command} --db {name}") for name in ("old.db", "new.db"))
        assert files() == before
    assert from_old.status == from_new.status == 0
    skipped = command == "db check"
    assert from_old.out.splitlines()[skipped:] == from_new.out.splitlines()[skipped:] != []


def test_reading_sees_the_log_of_a_crashed_server_and_leaves_it_as_it_is(run):
    with closing(open_database(Path("running.db"))) as db:
        assert run("operator set invitation sesame --db running.db").status == 0
        for ending in ("", "-wal"):
            shutil.copy(f"running.db{ending}", f"crashed.db{ending}")
        assert db.journal_mode == "wal"
    before = [Path(name).read_bytes() for name in ("crashed.db", "crashed.db-wal")]
    assert "invitation: sesame" in run("operator list --db crashed.db").out
    assert [Path(name).read_bytes() for name in ("crashed.db", "crashed.db-wal")] == before


@pytest.mark.parametrize("command", [*READING, *CHANGING, "pack verify a", "db backup copy.db"])
def test_a_mistyped_database_is_an_error_and_is_not_created(run, files, command):
    assert run(f"{command} --db no/typo.db") == (1, "", "error: there is no database at no/typo.db\n")
    assert not files()


def test_without_any_database_there_are_no_packs_but_the_starter_packs(run, files):
    assert run("pack list").out.startswith("There are no packs yet.")
    assert run("pack list --json").out == "[]\n"
    assert len(run("pack export starter:sudoku --count 2").records()) == 2
    assert "no database at" in run("pack show sunday").err
    assert not files()


def test_a_migration_takes_a_backup_first_and_says_where(run, old, caplog):
    before = content(old)
    assert run("operator set guests off --db old.db").status == 0
    (backup,) = Path().glob("old-before-upgrade-*.db")
    assert str(backup) in caplog.text and backup.stat().st_mode & 0o077 == 0
    assert content(backup) == before != content(old)
    assert run("operator set guests on --db old.db").status == run("operator set guests on").status == 0
    assert list(Path().glob("*upgrade*")) == [backup]


def test_a_migration_is_refused_while_an_older_server_runs(run, old):
    before = content(old)
    with sole_server(old):
        assert "an older server is running on old.db" in run("operator set guests off --db old.db").err
    assert content(old) == before and not list(Path().glob("*upgrade*"))


async def test_a_server_migrates_under_its_own_lock(old):
    async with open_store(old) as store:
        assert "later" in await store.read(lambda tx: tx.sql.table_names())
    assert len(list(old.parent.glob("old-before-upgrade-*.db"))) == 1


def test_a_migration_that_fails_piles_up_no_backups(old):
    before = content(old)
    database.SCHEMAS[-1](name="broken")(lambda db: db.execute("nonsense"))
    with pytest.raises(StoreError, match="nonsense"):
        open_database(old)
    assert content(old) == before and not list(old.parent.glob("*upgrade*"))


def test_a_migration_that_is_killed_leaves_the_database_as_it_was(old):
    before = content(old)
    assert subprocess.run([sys.executable, "-c", KILLED_WHILE_MIGRATING, old]).returncode == -signal.SIGKILL
    (backup,) = old.parent.glob("old-before-upgrade-*.db")
    assert content(old) == content(backup) == before
    with closing(open_database(old)) as db:
        assert "later" in db.table_names()
