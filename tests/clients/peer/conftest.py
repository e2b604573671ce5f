import pytest

from tests.clients.peer.processes import PeerProcess


@pytest.fixture
def run_peer(tmp_path):
    started = []

    def start(nick, *arguments):
        started.append(PeerProcess(tmp_path / nick, *arguments))
        return started[-1]

    yield start
    for peer in started:
        peer.kill()
