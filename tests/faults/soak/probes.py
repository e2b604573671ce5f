"""Tables that move without a rest, and so show how long a fault holds play up and what the clocks charge."""

import random
from collections import defaultdict
from contextlib import AsyncExitStack
from dataclasses import dataclass
from itertools import count

import trio

from spieltisch import Refusal
from spieltisch_clients import ConnectionLost, connect
from tests.faults.soak.player import PATIENCE, Player, is_outage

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

    def note(self, wait, charged, reconnected):
        self.wait = max(self.wait, wait)
        if reconnected:
            self.charged_reconnecting = max(self.charged_reconnecting, charged)
        else:
            self.charged = max(self.charged, charged)
            self.takeovers += wait > 5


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
            nursery.start_soon(self._run, number)

    async def _run(self, number):
        while True:
            try:
                await self._match(number, await self._open())
            except* ConnectionLost:
                pass
            except* (Refusal, trio.TooSlowError) as failures:
                if not is_outage(failures):
                    self._ledger.findings.append(f"a probe could not go on: {failures.exceptions!r}")
            await trio.sleep(0.5)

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

    async def _match(self, number, tokens):
        async with AsyncExitStack() as stack:
            clients = [
                await stack.enter_async_context(connect(self._url, token=token, reconnect=PATIENCE))
                for token in tokens
            ]
            players = [Player(client, self._ledger, random.random(), PAUSE) for client in clients]
            before = None

            async def play(player):
                nonlocal before
                client = player.client
                await client.wait_for(lambda: client.table and client.table.state)
                while True:
                    answered = player.acknowledged
                    if not await player.take_turn(client.table, []):
                        return
                    if player.acknowledged > answered:
                        now = trio.current_time(), client.table.state.get("now", 0) / 1000
                        greetings = sum(one.greetings for one in players)
                        if before:
                            waits = now[0] - before[0], now[1] - before[1]
                            self.worst[self.fault].note(*waits, greetings > before[2])
                        before = *now, greetings
                        self.last_moves[number] = player.sent_at

            async with trio.open_nursery() as nursery:
                for player in players:
                    nursery.start_soon(play, player)
