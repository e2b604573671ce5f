"""Keys for a real-time game. A terminal never learns that a key is let go, so each is held briefly."""

import math
from contextlib import suppress

import trio

from spieltisch.api.errors import Refusal
from spieltisch_clients import Table
from spieltisch_clients.connection import ConnectionLost

HELD_SECONDS = 0.15
"""Longer than the gap between the repeats of a key that stays down."""


class HeldKeys:
    def __init__(self) -> None:
        self._press, self._pressed = trio.open_memory_channel[tuple[Table, str]](math.inf)

    def press(self, table: Table, token: str) -> None:
        self._press.send_nowait((table, token))

    async def run(self) -> None:
        held: tuple[Table, str] | None = None
        async with trio.open_nursery() as nursery:
            while True:
                before, held = held, None
                with trio.move_on_after(HELD_SECONDS if before else math.inf):
                    held = await self._pressed.receive()
                if held != before and (concerned := held or before):
                    await nursery.start(_send, concerned[0], held[1:] if held else ())


async def _send(table: Table, keys: tuple[str, ...], task_status: trio.TaskStatus[None]) -> None:
    """The next key does not wait for the answer. A refusal only says that the match has just ended."""
    task_status.started()
    with suppress(Refusal, ConnectionLost):
        await table.hold(*keys)
