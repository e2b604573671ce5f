import pytest
import trio

from tests.clients.peer.company import Company


@pytest.fixture
async def company(tmp_path, autojump_clock):
    async with trio.open_nursery() as nursery:
        yield Company(nursery, tmp_path)
        nursery.cancel_scope.cancel()
