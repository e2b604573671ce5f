"""Work that is done again and again."""

import trio

from spieltisch.server.chores import Chore
from spieltisch.store import StoreError


async def test_each_outage_is_logged_once_and_the_work_goes_on(nursery, autojump_clock, caplog):
    outages = iter([True, True, False, True, True])

    async def work():
        if next(outages):
            raise StoreError("away")

    nursery.start_soon(Chore(1, work, "it waits").run)
    await trio.sleep(5.5)
    assert (caplog.messages, list(outages)) == (["it waits: away"] * 2, [])
