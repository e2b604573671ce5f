"""PostgreSQL and Valkey for tests. Where they are not installed a test skips, but in CI it fails."""

import os

import pytest

from tests.services import NotInstalled, Postgres, Valkey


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


@pytest.fixture
def postgres_url(postgres):
    """A database of the test's own."""
    yield (url := postgres.database())
    postgres.drop(url)


@pytest.fixture
def valkey():
    """A server of the test's own, as its databases would share their channels."""
    with installed(Valkey) as server:
        yield server


@pytest.fixture
def valkey_url(valkey):
    return valkey.url
