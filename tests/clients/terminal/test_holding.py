import trio

from spieltisch_clients.terminal.holding import Holding


class DistantTable:
    def __init__(self):
        self.sent = []

    async def hold(self, *keys):
        self.sent.append((round(trio.current_time(), 2), keys))
        await trio.sleep(1)


async def test_a_key_is_held_while_it_repeats_and_no_key_waits_for_an_answer(nursery, autojump_clock):
    holding, table = Holding(), DistantTable()
    nursery.start_soon(holding.run)
    for token in ("up", "up", "up", "left"):
        holding.press(table, token)
        await trio.sleep(0.04)
    await trio.sleep(1)
    assert table.sent == [(0, ("up",)), (0.12, ("left",)), (0.27, ())]
