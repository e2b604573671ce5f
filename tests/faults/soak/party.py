"""Ever new guests who play one game: they come, play some matches, and go in one way or another."""

import random
import string
from contextlib import AsyncExitStack, suppress
from itertools import count

import trio

from spieltisch.protocol import requests
from spieltisch_clients import ConnectionLost, connect
from tests.faults.soak.player import PATIENCE, Player
from tests.faults.soak.sittings import repeat_sittings

MOST_SEATS = 4
MOST_TURNS = 400
"""Of one sitting. Random play would never end a patience."""

_guests = count()


class Party:
    def __init__(self, game, url, ledger, plan, is_wanted):
        self._game = game
        self._url = url
        self._ledger = ledger
        self._plan = plan
        self._is_wanted = is_wanted
        self._rng = random.Random(f"{plan.seed}/{game.id}")
        self._turns_left = 0

    async def run(self):
        await repeat_sittings(self._game.id, self._ledger, self._sitting)

    async def _sitting(self, players):
        rng, (least, most) = self._rng, self._game.seats
        seats = rng.randint(least, max(least, min(most, MOST_SEATS)))
        self._turns_left = rng.randint(MOST_TURNS // 10, MOST_TURNS)
        async with AsyncExitStack() as stack:
            players += [await self._guest(stack) for _ in range(rng.randint(1, min(seats, 2)))]
            await (self._play_in_room(players) if self._game.room else self._play_at_table(players, seats))

    async def _guest(self, stack):
        nick, wants = f"guest{next(_guests)}", self._rng.choice(("scene", "view"))
        client = await stack.enter_async_context(connect(self._url, nick, wants=wants, reconnect=PATIENCE))
        return Player(client, self._ledger, self._rng.random(), self._plan.pause)

    async def _play_in_room(self, players):
        room = f"room{next(_guests)}"
        for _ in range(self._turns_left // 4):
            with suppress(ConnectionLost):
                letter = self._rng.choice(string.ascii_lowercase)
                await self._rng.choice(players).type_move(self._game.id, room, letter)

    async def _play_at_table(self, players, seats):
        rng, host = self._rng, players[0].client
        with trio.fail_after(PATIENCE):
            levels = next(game.bots for game in await host.games() if game.id == self._game.id)
            tables = [await host.open_table(self._game.id, on_leave=rng.choice(("forfeit", "bot")))]
            tables += [await player.client.sit(tables[0].id) for player in players[1:]]
            for _ in range(seats - len(players)):
                thinks = "easy" in levels and rng.random() < self._plan.thinking
                await tables[0].add_bot("easy" if thinks else "random")
        while self._turns_left > 0:
            with trio.fail_after(PATIENCE):
                await tables[0].start()
                for player in players:
                    await player.client.catch_up()
            async with trio.open_nursery() as nursery:
                for player, table in zip(players, tables, strict=True):
                    nursery.start_soon(self._take_turns, player, table, nursery.cancel_scope)
            self._turns_left -= 1
            with trio.fail_after(PATIENCE):
                await self._look_back(host)
        if rng.random() < 0.5:
            with trio.fail_after(PATIENCE):
                await rng.choice(tables).leave()

    async def _take_turns(self, player, table, scope):
        while await player.take_turn(table, list(self._game.keys)):
            self._turns_left -= 1
            if self._turns_left <= 0 and _is_kept(table):
                scope.cancel()
            while not self._is_wanted(self._game.id):  # noqa: ASYNC110
                await trio.sleep(0.2)

    async def _look_back(self, client):
        await client.leaderboards(self._game.id)
        if (past := await client.past_matches()) and self._rng.random() < 0.2:
            await client.ask(requests.Replay(past[0].id))


def _is_kept(table):
    """A match that is left before each seat has moved is aborted, and goes with its moves."""
    return "tick" in table.state or len({move.seat for move in table.history}) == len(table.info.players)
