"""The contract of `spieltisch.store`. Only `back_end` knows an implementation."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import pytest

from spieltisch.store.sqlite.blocking import open_blocking
from spieltisch.store.sqlite.writer import open_store


class BackEnd(NamedTuple):
    """Both open the same database, which is empty at first."""

    open_store: Callable
    open_blocking: Callable


def sqlite(request):
    path = request.getfixturevalue("tmp_path") / "contract.db"
    return BackEnd(partial(open_store, path), partial(open_blocking, path))


@pytest.fixture(params=[sqlite])
def back_end(request):
    return request.param(request)


@pytest.fixture
def tx(back_end):
    with back_end.open_blocking() as store, store.write() as tx:
        yield tx


@pytest.fixture
def people(tx):
    """The ids of the guests Ada, Bob, Cyd and Dan."""
    return [tx.people.add(nick.title(), nick).id for nick in ("ada", "bob", "cyd", "dan")]
