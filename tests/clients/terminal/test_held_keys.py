import trio

from spieltisch_clients.terminal.held_keys import HeldKeys


class DistantTable:
    def __init__(self):
        self.sent = []

    async def hold(self, *keys):
        self.sent.append((round(trio.current_time(), 2), keys))
        await trio.sleep(1)


async def test_a_key_is_held_while_it_repeats_and_no_key_waits_for_an_answer(nursery, autojump_clock):
    keys, table = HeldKeys(), DistantTable()
    nursery.start_soon(keys.run)
    for token in ("up", "up", "up", "left"):
        keys.press(table, token)
        await trio.sleep(0.04)
    await trio.sleep(1)
    assert table.sent == [(0, ("up",)), (0.12, ("left",)), (0.27, ())]
