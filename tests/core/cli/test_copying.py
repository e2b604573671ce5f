"""`spieltisch db copy`, and a URL wherever a database is named."""

import shutil
import sys
from contextlib import closing

import pytest

from spieltisch.server import configuration
from spieltisch.store import copying
from spieltisch.store.opening import open_blocking, open_store
from spieltisch.store.sqlite import connect
from spieltisch.store.sqlite.database import open_database
from spieltisch.urls import SecretUrl
from tests.core.cli.conftest import RELEASED
from tests.core.store.direct import run_sql, table_names
from tests.core.store.test_schemas import facts_of_postgresql, facts_of_sqlite
from tests.core.store.test_values import TEXTS, finish


@pytest.fixture
def released(tmp_path):
    return shutil.copy(RELEASED, tmp_path / "released.db")


def everything(path):
    with closing(open_database(path)) as db:
        tables = [table for table in db.tables if not table.name.startswith(("_", "sqlite_"))]
        return {table.name: repr(list(table.rows)) for table in tables}, set(facts_of_sqlite(db))


def test_a_database_comes_back_from_postgresql_as_it_was(run, released, tmp_path, postgres, postgres_url):
    with open_blocking(released) as db, db.write() as tx:
        for text in TEXTS:
            tx.house_rules.put(text, text)
        finish(tx, 0.1 + 0.2, 2**62 + 1, None)
        tx.people.delete(last := tx.people.add("Zoe", "zoe").id)
    there = run(f"db copy released.db {(url := postgres.database())}")
    assert " entries\n" in there.out and "verified" in there.out and postgres.password not in there.out
    assert run(f"db copy {url} back.db").status == 0
    assert everything(tmp_path / "back.db") == everything(released)
    assert (tmp_path / "back.db").stat().st_mode & 0o077 == 0
    with open_blocking(SecretUrl(url)) as copied, open_blocking(SecretUrl(postgres_url)) as new:
        assert set(facts_of_postgresql(copied.connection)) == set(facts_of_postgresql(new.connection))
    for copy in (SecretUrl(url), tmp_path / "back.db"):
        with open_blocking(copy) as db, db.write() as tx:
            assert tx.people.add("Zoe", "zoe").id == last + 1


def test_a_copy_that_fails_leaves_nothing(run, released, files, postgres, monkeypatch):
    open_database(released).close()
    url, passing = postgres.database(), copying._Tally.passing

    def refused(cause):
        before = files()
        for target in (url, "new.db"):
            assert cause in run(f"db copy released.db {target}").err
        assert files() == before and not table_names(SecretUrl(url))

    def garbling(tally, rows):
        return (
            tuple(1 if value == 2 else value for value in row) if row[:1] == ("x",) else row
            for row in passing(tally, rows)
        )

    with monkeypatch.context() as patched:
        run_sql(released, "INSERT INTO rating_bands VALUES ('x', 2, 2)")
        patched.setattr(copying._Tally, "passing", garbling)
        refused("the copy of the table rating_bands differs")
    with closing(connect(released)) as loose, loose:
        loose.execute("INSERT INTO ignores VALUES (998, 999)")
    refused("ignores")
    run_sql(released, "ALTER TABLE people ADD COLUMN hat TEXT")
    refused("only one of the two databases has people.hat")


async def test_a_copy_needs_a_new_target_and_no_running_server(run, released, postgres_url):
    assert "is not empty" in run(f"db copy released.db {postgres_url}").err
    assert "needs a new file" in run(f"db copy {postgres_url} released.db").err
    assert "there is no database" in run("db copy missing.db new.db").err
    async with open_store(released), open_store(SecretUrl(postgres_url)):
        for source in ("released.db", postgres_url):
            assert "a server is running" in run(f"db copy {source} new.db").err


def test_commands_take_the_url_from_the_flag_the_variable_and_the_file(
    run, tmp_path, postgres_url, monkeypatch
):
    assert run(f"operator set invitation sesame --db {postgres_url}").status == 0
    assert "pg_dump" in run(f"db backup copy.db --db {postgres_url}").err
    assert run(f"results results.csv --db {postgres_url}").status == 0
    monkeypatch.setenv("SPIELTISCH_DB", postgres_url)
    assert "sesame" in run("operator list").out and "no packs" in run("pack list").out
    monkeypatch.delenv("SPIELTISCH_DB")
    (tmp_path / "site.toml").write_text(f'db = "{postgres_url}"')
    assert "0 of 0 unfinished" in run("db check --config site.toml").out
    assert ":***@" in repr(configuration.load(tmp_path / "site.toml"))


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("operator add ada --db mysql://ada:sesame@127.0.0.1/games", "a URL like postgresql://"),
        ("operator add ada --db postgresql:/ada:sesame@127.0.0.1/games", "a URL like postgresql://"),
        ("operator add ada --db postgresql://ada:open@sesame@127.0.0.1/games", "write @ as %40"),
        ("operator add ada --db postgresql://ada:sesame/x@127.0.0.1/games", "/ as %2F"),
        ("operator list postgresql://ada:sesame@127.0.0.1/games", "postgresql://ada:***@"),
        ("db check --config postgresql://ada:sesame@127.0.0.1/games", "postgresql://ada:***@"),
    ],
)
def test_a_url_that_is_amiss_is_refused_without_its_password(run, files, words, cause):
    result = run(words)
    assert cause in result.err and "sesame" not in result.err and not files()


def test_without_the_extra_a_url_says_what_to_install(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    for name in [name for name in sys.modules if name.startswith("spieltisch.store.postgres")]:
        monkeypatch.delitem(sys.modules, name)
    assert "pip install 'spieltisch[scale]'" in run("operator list --db postgresql://127.0.0.1:1/games").err
