import os
import shutil
import sys
from pathlib import Path
from unittest import mock

import pytest
from sqlite_utils import Migrations

from spieltisch import cli
from spieltisch.store.sqlite import database
from tests.core.packs.conftest import Result

RELEASED = Path(__file__).parents[2] / "stored/0.1.0/database/spieltisch.sqlite"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs `spieltisch` in this process, in the test's folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("SPIELTISCH_TRACEBACK", raising=False)

    def run(words):
        monkeypatch.setattr(sys, "argv", ["spieltisch", *words.split()])
        with mock.patch.dict(os.environ), pytest.raises(SystemExit) as exit:
            cli.main()
        return Result(exit.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def files(tmp_path):
    return lambda: {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")}


@pytest.fixture
def old(tmp_path, monkeypatch):
    """old.db, which 0.1.0 wrote, and which lacks at least the table `later`."""
    later = Migrations("spieltisch.later")
    later(name="later")(lambda db: db.execute("CREATE TABLE later (a)"))
    monkeypatch.setattr(database, "SCHEMAS", (*database.SCHEMAS, later))
    return Path(shutil.copy(RELEASED, tmp_path / "old.db"))
