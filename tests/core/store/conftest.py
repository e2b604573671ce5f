"""The contract of `spieltisch.store`. Only `back_end` knows an implementation."""

from collections.abc import Callable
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


@pytest.fixture
def tx(back_end):
    with back_end.open_blocking() as store, store.write() as tx:
        yield tx


@pytest.fixture
def people(tx):
    """The ids of the guests Ada, Bob, Cyd and Dan."""
    return [tx.people.add(nick.title(), nick).id for nick in ("ada", "bob", "cyd", "dan")]
