from functools import lru_cache

import pytest

from spieltisch.peers.chain import keys
from tests.core.peers.network import Network

_hash_chain = lru_cache(8)(keys.hash_chain)


@pytest.fixture(autouse=True)
def known_hash_chains(monkeypatch):
    """A nick has the same secret in each test, and its chain would take most of a short test's time."""
    monkeypatch.setattr(keys, "hash_chain", _hash_chain)


@pytest.fixture
def net():
    return Network()
