"""PostgreSQL and Valkey for tests. Where they are not installed a test skips, but in CI it fails."""

import os
from contextlib import closing

import pytest

from spieltisch.store.opening import open_blocking
from spieltisch.urls import SecretUrl
from tests.core.store.cable import Cable
from tests.services import NotInstalled, Postgres, Valkey


def pytest_addoption(parser):
    parser.addoption("--postgres", action="store_true", help="Run the `server` fixture on PostgreSQL.")


def installed(service):
    try:
        return service()
    except NotInstalled as missing:
        (pytest.fail if os.environ.get("SPIELTISCH_SERVICES_REQUIRED") else pytest.skip)(str(missing))


@pytest.fixture(scope="session")
def postgres():
    """A test that stops it must start it again."""
    with installed(Postgres) as server:
        yield server


@pytest.fixture(scope="session")
def postgres_template(postgres):
    with open_blocking(SecretUrl(url := postgres.database())):
        return url


@pytest.fixture
def postgres_url(postgres, postgres_template):
    """A database of the test's own, with today's schema and no data."""
    yield (url := postgres.database(like=postgres_template))
    postgres.drop(url)


@pytest.fixture
def cable(postgres, postgres_url):
    with closing(Cable(postgres, postgres_url)) as cable:
        yield cable


@pytest.fixture
def server_database(request, tmp_path):
    """A file, or with --postgres a URL."""
    if not request.config.getoption("postgres"):
        return tmp_path / "test.db"
    if request.node.get_closest_marker("sqlite"):
        pytest.skip("it is about SQLite's file")
    return SecretUrl(request.getfixturevalue("postgres_url"))


@pytest.fixture
def valkey():
    """A server of the test's own, as its databases would share their channels."""
    with installed(Valkey) as server:
        yield server


@pytest.fixture
def valkey_url(valkey):
    return valkey.url
