import pytest

from spieltisch.registry import Registry
from spieltisch.store.database import open_database, transaction
from tests.core.packs import toy


@pytest.fixture
def registry():
    registry = Registry()
    registry.add("toy", lambda: toy)
    return registry


@pytest.fixture
def path(tmp_path):
    return tmp_path / "packs.db"


@pytest.fixture
def db(path):
    """A database that knows the people 1 to 3."""
    with open_database(path) as db:
        with transaction(db):
            for nick in ("ada", "bob", "cyd"):
                db.conn.execute("INSERT INTO people (nick, nick_key, created) VALUES (?1, ?1, 0)", (nick,))
        yield db
