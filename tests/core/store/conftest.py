"""The contract of `spieltisch.store`. Only these fixtures know the implementations."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import pytest

from spieltisch.store.opening import open_blocking, open_store
from spieltisch.urls import SecretUrl


class BackEnd(NamedTuple):
    """Both open the same database, which is empty at first."""

    open_store: Callable
    open_blocking: Callable


def sqlite(request):
    return request.getfixturevalue("tmp_path") / "contract.db"


def postgresql(request):
    return SecretUrl(request.getfixturevalue("postgres_url"))


@pytest.fixture(params=[sqlite, postgresql])
def back_end(request):
    location = request.param(request)
    return BackEnd(partial(open_store, location), partial(open_blocking, location))


class Undo(Exception):
    pass


@pytest.fixture(scope="session")
def shared_sqlite(tmp_path_factory):
    with open_blocking(tmp_path_factory.mktemp("store") / "contract.db") as store:
        yield store


@pytest.fixture(scope="session")
def shared_postgresql(postgres, postgres_template):
    with open_blocking(SecretUrl(postgres.database(like=postgres_template))) as store:
        yield store


@pytest.fixture(params=["sqlite", "postgresql"])
def tx(request):
    """It is undone at the end, which costs far less than a new database."""
    with suppress(Undo), request.getfixturevalue(f"shared_{request.param}").write() as tx:
        yield tx
        raise Undo


@pytest.fixture
def people(tx):
    """The ids of the guests Ada, Bob, Cyd and Dan."""
    return [tx.people.add(nick.title(), nick).id for nick in ("ada", "bob", "cyd", "dan")]
