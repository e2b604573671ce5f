"""Tables that move without a rest, and so show how long a fault holds play up and what the clocks charge."""

import random
from collections import defaultdict
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from functools import partial
from itertools import count

import trio

from spieltisch_clients import connect
from tests.faults.soak.player import PATIENCE, Player
from tests.faults.soak.sittings import repeat_sittings

GAME = "reversi"
PAUSE = 0.25


@dataclass
class Worst:
    """In seconds, between two moves at one table."""

    wait: float = 0
    charged: float = 0
    """Match time, where both players have kept their connections."""
    charged_reconnecting: float = 0
    takeovers: int = 0
    """How often a table stood for long while its players stayed connected."""
    stories: dict[str, str] = field(default_factory=dict, repr=False)
    """What the players had heard at the longest `wait`, and when most was `charged`."""

    def note(self, wait, charged, reconnected, players):
        self._keep("wait", wait, players)
        self._keep("charged_reconnecting" if reconnected else "charged", charged, players)
        self.takeovers += wait > 5 and not reconnected

    def _keep(self, figure, seconds, players):
        if seconds > getattr(self, figure):
            setattr(self, figure, seconds)
            self.stories[figure] = "\n".join(player.describe() for player in players)


class Probes:
    def __init__(self, url, ledger, tables):
        self.fault = "none"
        """To which the waits are put down."""
        self.worst = defaultdict(Worst)
        self.last_moves = [0.0] * tables
        """When each table's latest acknowledged move was sent."""
        self._url = url
        self._ledger = ledger
        self._guests = (f"probe{number}" for number in count())

    def start(self, nursery):
        for number in range(len(self.last_moves)):
            nursery.start_soon(repeat_sittings, "a probe", self._ledger, partial(self._match, number))

    async def _open(self):
        """The players come again with these tokens, so that they need not be at the table's server."""
        with trio.fail_after(PATIENCE):
            async with (
                connect(self._url, next(self._guests)) as ada,
                connect(self._url, next(self._guests)) as bob,
            ):
                table = await ada.open_table(GAME, bank=3600)
                await bob.sit(table.id)
                await table.start()
        return ada.token, bob.token

    async def _match(self, number, players):
        tokens = await self._open()
        async with AsyncExitStack() as stack:
            clients = [
                await stack.enter_async_context(connect(self._url, token=token, reconnect=PATIENCE))
                for token in tokens
            ]
            players += [Player(client, self._ledger, random.random(), PAUSE) for client in clients]
            before = None

            def greetings():
                return sum(player.greetings for player in players)

            async def play(player):
                nonlocal before
                client = player.client
                await client.wait_for(lambda: client.table and client.table.state)
                while True:
                    answered, greeted = player.acknowledged, greetings()
                    if not await player.take_turn(client.table, []):
                        return
                    if player.acknowledged > answered:
                        now = trio.current_time(), client.table.state.get("now", 0) / 1000
                        if before:
                            waits = now[0] - before[0], now[1] - before[1]
                            self.worst[self.fault].note(*waits, greetings() > before[2], players)
                        # A reconnection during this turn may not be over, and so counts for the next too.
                        before = *now, greeted
                        self.last_moves[number] = player.sent_at

            async with trio.open_nursery() as nursery:
                for player in players:
                    nursery.start_soon(play, player)
