"""Which jobs wait for the next group of moves. The wait is an hour here, so none that should not can pass."""

from contextlib import closing

import outcome
import pytest
import trio

from spieltisch.store.postgres import gathering
from tests.core.store.test_transactions import progress


@pytest.fixture
async def lane(monkeypatch):
    """It answers each job with the size of its group."""

    def serve(lane):
        for jobs in lane.groups():
            lane.answer(jobs, [outcome.Value(len(jobs)) for _ in jobs])

    monkeypatch.setattr(gathering, "GATHERING_SECONDS", 3600)
    with closing(gathering.GatheringLane(serve)) as lane:
        yield lane


async def test_the_only_match_that_moves_never_waits(lane):
    assert [await lane.submit(progress(1, number, "a")) for number in range(3)] == [1, 1, 1]


async def test_the_moves_of_several_matches_gather_until_another_job_comes(lane):
    assert [await lane.submit(progress(match, 0, "a")) for match in (1, 2)] == [1, 1]
    async with trio.open_nursery() as nursery:
        for match in (3, 4, 5):
            nursery.start_soon(lane.submit, progress(match, 0, "a"))
            await trio.testing.wait_all_tasks_blocked(0.01)
        assert await lane.submit(lambda tx: None) == 4
        await lane.submit(lambda tx: None)
