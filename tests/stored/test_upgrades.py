"""An upgrade keeps every row, wherever it is killed."""

import shutil
from collections import Counter
from contextlib import closing

import pytest

from spieltisch.store.postgres import migrating
from spieltisch.store.postgres.blocking import connected
from spieltisch.store.sqlite import connect
from spieltisch.urls import SecretUrl
from tests.stored.dying import copy, kill_at, spread_over, upgrade, upgrade_by
from tests.stored.versions import name_of, stored

OLDEST = stored("every-game/spieltisch.sqlite")[0]
RECKONED_ANEW = {"rating_bands", "daily_tries", "puzzles_had"}
"""The bands count only placed ratings now, and the daily tries have joined the puzzles that people had."""


def rows_in(path, like=None):
    """By table. With `like`, only in the columns which that database has."""
    with closing(connect(path)) as db, closing(connect(like or path)) as model:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB '*sqlite_*'"
        found = {}
        for (table,) in set(model.execute(query)) & set(db.execute(query)):
            columns = ", ".join(column[1] for column in model.execute(f"PRAGMA table_info({table})"))
            found[table] = Counter(db.execute(f"SELECT {columns} FROM {table}"))
        return found


def in_a_new_folder(original, folder):
    folder.mkdir()
    return shutil.copy(original, folder / "spieltisch.db")


@pytest.fixture
def upgraded(tmp_path):
    upgrade(path := in_a_new_folder(OLDEST, tmp_path / "upgraded"))
    return path


@pytest.mark.parametrize("original", stored("*/spieltisch.sqlite"), ids=name_of)
def test_an_upgrade_keeps_every_row(original, tmp_path):
    before = shutil.copy(original, tmp_path / "before.db")
    upgrade(after := shutil.copy(original, tmp_path / "after.db"))
    now, then = rows_in(after, like=before), rows_in(before)
    assert {table for table in then if now.get(table) != then[table]} <= RECKONED_ANEW
    assert now["puzzles_had"] >= then["puzzles_had"]


@pytest.mark.parametrize("kills", [3, pytest.param(80, marks=pytest.mark.long)])
def test_a_killed_migration_has_done_all_or_nothing_and_runs_again(kills, tmp_path):
    before = rows_in(whole := in_a_new_folder(OLDEST, tmp_path / "whole"))
    steps = spread_over(kills, upgrade, whole)
    after, found = rows_in(whole), []
    for step in steps:
        kill_at(step, upgrade, path := in_a_new_folder(OLDEST, tmp_path / str(step)))
        # A look at the file itself would tidy up what the next start has to cope with.
        found.append(rows_in(shutil.copytree(path.parent, tmp_path / f"{step}-seen") / path.name))
        upgrade(path)
        assert rows_in(path) == after, step
        backups = list(path.parent.glob("*-before-upgrade-*.db"))
        assert backups and all(rows_in(backup) == before for backup in backups), step
    assert found.count(before) + found.count(after) == len(found) and before in found and after in found


def rows_at(url, tmp_path):
    copy(url, back := tmp_path / "back.db")
    try:
        return rows_in(back)
    finally:
        back.unlink()


def is_empty(url):
    """It waits until the killed process's transaction has ended."""
    with connected(url) as connection:
        migrating.begin_migration(connection)
        return not migrating.table_names(connection)


@pytest.mark.long
def test_a_killed_copy_to_postgresql_leaves_its_source_alone_and_runs_again(postgres, upgraded, tmp_path):
    source, empty = in_a_new_folder(OLDEST, tmp_path / "source"), []
    for step in spread_over(20, copy, source, SecretUrl(postgres.database())):
        kill_at(step, copy, source, url := SecretUrl(postgres.database()))
        empty.append(is_empty(url))
        if empty[-1]:
            copy(source, url)
        assert rows_at(url, tmp_path) == rows_in(upgraded), step
    assert source.read_bytes() == OLDEST.read_bytes() and set(empty) == {True, False}


@pytest.mark.long
def test_a_killed_copy_from_postgresql_leaves_a_whole_file_or_none(postgres, upgraded, tmp_path):
    copy(upgraded, url := SecretUrl(postgres.database()))
    for step in spread_over(20, copy, url, tmp_path / "whole.db"):
        kill_at(step, copy, url, path := tmp_path / f"{step}.db")
        assert not is_empty(url)
        if not path.exists():
            copy(url, path)
        assert rows_in(path) == rows_in(upgraded), step


@pytest.mark.long
def test_a_killed_migration_of_postgresql_runs_just_once(postgres, upgraded, tmp_path):
    (script := tmp_path / "999-later.sql").write_text("UPDATE people SET nick = nick || '+';")
    copy(upgraded, SecretUrl(template := postgres.database()))
    nicks = sorted((f"{person[1]}+",) for person in rows_in(upgraded)["people"])
    for step in spread_over(40, upgrade_by, SecretUrl(postgres.database(template)), script):
        kill_at(step, upgrade_by, url := SecretUrl(postgres.database(template)), script)
        upgrade_by(url, script)
        with connected(url) as connection:
            assert sorted(connection.execute("SELECT nick FROM people")) == nicks, step
