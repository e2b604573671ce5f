import time
from contextlib import closing

import pytest

from spieltisch.peers.journal import begun_of
from spieltisch.store.sqlite import sqlite3
from spieltisch_clients.peer.journal import RESUMED_WITHIN, JournalFile


def secret_of(folder, command="host", **how):
    with closing(JournalFile.open(folder, command, **how)) as journal:
        return begun_of(journal.read()).secret


def test_only_the_same_command_goes_on_with_a_match(tmp_path):
    first = secret_of(tmp_path)
    assert secret_of(tmp_path, "join") != first
    assert secret_of(tmp_path) == first
    assert secret_of(tmp_path, new=True) != first


def test_a_match_that_a_peer_is_running_is_not_taken_over(tmp_path):
    with closing(JournalFile.open(tmp_path, "host")) as running:
        assert secret_of(tmp_path) != begun_of(running.read()).secret
        assert running.path.stat().st_mode & 0o077 == 0


def test_an_old_match_is_left_alone(tmp_path, monkeypatch):
    first, later = secret_of(tmp_path), time.time() + RESUMED_WITHIN + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert secret_of(tmp_path) != first


@pytest.mark.parametrize("change", ["PRAGMA user_version = 3", "UPDATE notes SET note = x'c1'"])
def test_a_journal_that_cannot_be_read_is_kept_and_hinders_no_other_match(tmp_path, change):
    first = secret_of(tmp_path)
    (path,) = tmp_path.glob("*.db")
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute(change)
    assert secret_of(tmp_path) != first
    assert path.exists()
