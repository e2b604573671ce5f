"""Backups, the check before an upgrade, and databases that a server must not take."""

import os
from contextlib import closing

import pytest
from typer.testing import CliRunner

from spieltisch import SpieltischError
from spieltisch.cli import build_app, db
from spieltisch.server.app import serve
from spieltisch.store.sqlite import sqlite3
from spieltisch.store.sqlite.schema import SCHEMAS
from tests.core.server.harness import registry_of, win_four
from tests.core.store.direct import revealed
from tests.core.toys import Race


@pytest.fixture
def command(server, monkeypatch):
    monkeypatch.setattr(os, "environ", dict(os.environ))

    def run(*arguments, games=(Race,), database=None):
        """What it printed, and its failure."""
        monkeypatch.setattr(db, "installed", lambda: registry_of(*games))
        words = ["db", *map(str, arguments), "--db", revealed(database or server.settings.database)]
        done = CliRunner().invoke(build_app(with_plugins=False), words)
        assert isinstance(done.exception, SpieltischError | None), done.exception
        return done.stdout, str(done.exception or "")

    return run


@pytest.mark.sqlite
async def test_a_backup_beside_a_running_server_holds_what_was_committed(server, command, tmp_path):
    ada = await server.guest("ada")
    (table,) = await server.match("race", ada)
    await table.play("up")
    (folder := tmp_path / "backups").mkdir()
    with closing(sqlite3.connect(server.settings.database)) as writer:
        writer.execute("UPDATE people SET nick = 'uncommitted'")
        assert command("backup", folder)[1] == ""
    await table.play("up")
    (copy,) = folder.iterdir()
    assert copy.stat().st_mode & 0o777 == 0o600
    await server.start(database=copy)
    ada = await server.guest(token=ada.token)
    assert (ada.nick, ada.table.view["counts"]) == ("ada", [1])


@pytest.mark.sqlite
async def test_a_backup_replaces_nothing_unasked_and_invents_no_database(server, command, tmp_path):
    (kept := tmp_path / "kept.db").write_text("older")
    assert "--force" in command("backup", kept)[1]
    assert "no database at" in command("backup", kept, "--force", database=tmp_path / "slip.db")[1]
    assert (kept.read_text(), (tmp_path / "slip.db").exists()) == ("older", False)
    assert "the database itself" in command("backup", server.settings.database, "--force")[1]
    assert "no folder" in command("backup", f"{tmp_path}/nowhere/")[1]
    assert "No such file" in command("backup", tmp_path / "nowhere/copy.db")[1]
    assert command("backup", kept, "--force")[1] == command("check", database=kept)[1] == ""


async def test_the_check_names_the_matches_that_other_plugins_cannot_continue(server, command):
    class Changed(Race):
        version = 2

    class Migrating(Changed):
        def migrate(self, state, version):
            return state

    ada, bob, cy = await server.guests("ada", "bob", "cy")
    await win_four(*await server.match("four-in-a-row", bob, cy))
    await server.match("race", ada)
    await bob.say("/g hangman")
    stored = server.sql("SELECT * FROM snapshots")
    assert command("check")[0].endswith("2 of 2 unfinished matches can go on.\n")
    assert "1 of them after a migration" in command("check", games=[Migrating])[0]
    for games, cause in [([Changed], "version 1 of race, and 2 is installed"), ([], "no game 'race'")]:
        said, failure = command("check", games=games)
        assert "Match 2 of race" in said and cause in said and failure.startswith("1 of 2")
    assert server.sql("SELECT * FROM snapshots") == stored


@pytest.mark.sqlite
async def test_neither_command_migrates_the_database_of_an_older_server(
    server, command, tmp_path, monkeypatch
):
    monkeypatch.setattr(SCHEMAS[0], "_migrations", list(SCHEMAS[0]._migrations))
    SCHEMAS[0](name="later")(lambda db: db.execute("CREATE TABLE later (a)"))
    assert "will migrate it" in command("check")[0]
    assert command("backup", tmp_path / "copy.db")[1] == ""
    with closing(sqlite3.connect(server.settings.database)) as old:
        assert not old.execute("SELECT 1 FROM sqlite_master WHERE name = 'later'").fetchall()


@pytest.mark.sqlite
async def test_the_check_finds_damage(command, tmp_path):
    command("backup", copy := tmp_path / "copy.db")
    copy.write_bytes(copy.read_bytes()[:-4096] + b"\xff" * 4096)
    assert any(cause in command("check", database=copy)[1] for cause in ("damaged", "malformed"))
    copy.write_text("a letter " * 100)
    assert "not a database" in command("check", database=copy)[1]


@pytest.mark.sqlite
async def test_a_newer_database_is_refused(server, command):
    server.scope.cancel()
    await server.stopped.wait()
    server.sql("INSERT INTO _sqlite_migrations (migration_set, name) VALUES ('spieltisch.play', 'later')")
    with pytest.raises(SpieltischError, match="written by a newer Spieltisch"):
        await serve(server.settings, registry_of())
    assert "written by a newer Spieltisch" in command("check")[1]
