"""No output replaces a database, its side files or an input, and none is left half written."""

import os
from contextlib import closing
from pathlib import Path

import pytest

from spieltisch.server.competition import results_csv
from spieltisch.store.sqlite.database import open_database
from spieltisch.store.sqlite.upkeep import back_up
from spieltisch_clients.peer.journal import JournalFile

COMMANDS = [
    "results {}",
    "pack export starter:sudoku {} --format csv",
    "db backup {} --force",
    "peer host four-in-a-row --record {}",
    "peer join one-two-three --record {}",
]
TARGETS = [
    *(
        f"{name}.db{ending}"
        for name in ("v", "other")
        for ending in ("", "-wal", "-shm", "-journal", "-lock")
    ),
    *(f"{link}-{name}" for link in ("soft", "hard") for name in ("v.db", "other.db", "settings.toml")),
    "to-the-log",
    "journal",
    "settings.toml",
]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("v.db", "other.db"):
        open_database(Path(name)).close()
    Path("settings.toml").write_text("port = 1\n")
    for name in ("v.db", "other.db", "settings.toml"):
        Path(f"soft-{name}").symlink_to(name)
        Path(f"hard-{name}").hardlink_to(name)
    Path("to-the-log").symlink_to("other.db-wal")
    with closing(JournalFile.open(tmp_path / "peer", "host")) as journal:
        Path("journal").symlink_to(journal.path)


@pytest.mark.parametrize("command", COMMANDS)
def test_no_output_replaces_a_database_its_side_files_or_the_configuration(run, files, command, monkeypatch):
    monkeypatch.setenv("SPIELTISCH_CONFIG", "settings.toml")
    before = files()
    for target in TARGETS:
        done = run(f"{command.format(target)} --db v.db")
        assert done.status == 1 and done.err.startswith(f"error: {target} "), done.err
        assert "database" in done.err or "configuration" in done.err
        assert files() == before


def test_the_configuration_is_safe_when_a_flag_names_it(run):
    assert (
        "is the configuration" in run("db backup settings.toml --force --config settings.toml --db v.db").err
    )


def test_only_a_backup_replaces_a_backup_and_only_one_that_is_not_in_use(run):
    back_up(Path("v.db"), Path("copy.db"))
    assert "is a database" in run("results copy.db --db v.db").err
    assert run("db backup copy.db --force --db other.db").status == 0
    with closing(open_database(Path("copy.db"))):
        assert "is a database" in run("db backup copy.db --force --db v.db").err


def test_a_backup_is_not_put_beside_another_databases_log(run):
    Path("copy.db-wal").write_text("what a crash left")
    assert "would spoil the copy" in run("db backup copy.db --db v.db").err


def test_neither_a_database_nor_a_game_takes_the_name_of_a_side_file(run, files):
    before = files()
    for command in ("operator set guests off --db v.db-wal", "new-game last-stone v.db-journal"):
        assert "belongs to the database" in run(command).err
    assert files() == before


def test_results_that_fail_halfway_leave_the_older_file(run, files, monkeypatch):
    def lines(rows):
        yield "a line\n"
        raise OSError(28, "No space left on device")

    Path("results.csv").write_text("older")
    before = files()
    monkeypatch.setattr(results_csv, "csv_lines", lines)
    assert "No space" in run("results results.csv --db v.db").err
    assert files() == before


def test_a_new_game_that_fails_halfway_can_be_tried_again(run, monkeypatch):
    write = Path.write_text

    def until_full(path, *arguments):
        if path.name == "rules.py":
            raise OSError(28, "No space left on device")
        return write(path, *arguments)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_text", until_full)
        assert "No space" in run("new-game last-stone").err
    assert not any(Path("last-stone").iterdir())
    assert run("new-game last-stone").status == 0


def test_an_output_keeps_its_link_and_its_mode_and_may_be_a_device(run):
    Path("results.csv").touch(0o640)
    Path("latest.csv").symlink_to("results.csv")
    assert run("results latest.csv --db v.db").status == run(f"results {os.devnull} --db v.db").status == 0
    assert Path("results.csv").read_bytes() == run("results --db v.db").out.encode()
    assert Path("results.csv").stat().st_mode & 0o777 == 0o640
