import pytest

from tests.core.peers.network import Network


@pytest.fixture
def net():
    return Network()
