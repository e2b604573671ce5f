from collections import Counter

import trio
import trio.testing

from spieltisch.server.net.conversations import Conversations


class SilentSocket:
    working_for, silent_for = None, 30

    def __init__(self, pings):
        self.ping = lambda: pings.append((self, trio.current_time()))


async def converse(socket):
    await trio.sleep_forever()


async def test_a_silent_crowd_is_pinged_once_a_round_and_a_hundred_at_a_time(nursery, autojump_clock):
    conversations, pings = Conversations(), []
    for _ in range(450):
        nursery.start_soon(conversations.hold, converse, SilentSocket(pings))
    await trio.testing.wait_all_tasks_blocked()
    await conversations.check_for_life(5, ping_after=20, silence_seconds=60)
    assert trio.current_time() == 5
    assert len({socket for socket, _ in pings}) == 450
    assert Counter(time for _, time in pings) == {0: 100, 1: 100, 2: 100, 3: 100, 4: 50}
