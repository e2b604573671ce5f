"""A client that plays at random, and writes each answer into the ledger."""

import random
from collections import deque
from datetime import datetime

import trio

from spieltisch import Refusal
from spieltisch.protocol import requests
from spieltisch_clients import ConnectionLost
from tests.faults.soak.ledger import Answered

PATIENCE = 240
"""Seconds without anybody's move, or without an answer, after which a match counts as stalled."""
OVERTAKEN = ("late", "not_your_turn", "illegal", "over", "not_seated")
"""Why a move that was offered may be refused: a bot, an alarm or another seat came first."""
OUTAGE = ("store", "table_away")
"""Why any request may be refused while a part of the installation is away."""
MESSAGES_KEPT = 8
WAITING = "waits for a turn"


def _brief(message):
    table = message.get("table") if message["type"] == "table" else None
    told = message | (table or {})
    keys = "type", "id", "code", "phase", "matches", "reset", "now", "seat", "prompt", "on_turn", "outcome"
    return " ".join(f"{key}={told[key]}" for key in keys if key in told)


class Player:
    borne = OUTAGE
    """The refusals of a move that are no failure, beside those in `OVERTAKEN`."""

    def __init__(self, client, ledger, seed, pause):
        self.client = client
        self._ledger = ledger
        self._rng = random.Random(seed)
        self._pause = pause
        self._answer = None
        self.greetings = 0
        self.acknowledged = 0
        self.sent_at = 0.0
        self._shown = None
        self._doing = "has yet to play"
        self._heard = deque(maxlen=MESSAGES_KEPT)
        self._waiting = trio.CancelScope()
        client.listeners.append(self._hear)

    def describe(self):
        """For a table that has stalled. The times are those of the servers' logs."""
        table = self.client.table
        place = f"in match {table.info.matches} at {table.id}" if table else "at no table"
        heard = (f"      {at:%T.%f} {_brief(message)}" for at, message in self._heard)
        return "\n".join([f"    {self.client.nick} {self._doing}, {place}, and heard last:", *heard])

    def _hear(self, message):
        if message["type"] not in ("line", "room"):
            self._heard.append((datetime.now(), message))
        # A player has one request under way at a time, so the latest answer is to that one.
        if "id" in message:
            self._answer = message
        if message["type"] == "me":
            self.greetings += 1
            # A restart takes match time back to the last input, so a wait in the game begins anew.
            self._waiting.relative_deadline = PATIENCE
        if message.get("history") and self._doing == WAITING:
            # A seat may sit a whole round out.
            self._waiting.relative_deadline = PATIENCE
        if message["type"] == "state" and "tick" in message:
            table, ledger = self.client.table, self._ledger
            ledger.progress[table.game] += 1
            match, now = (table.id, table.info.matches), message.get("now", 0)
            if self._shown and self._shown[0] == match:
                ledger.longest_setback = max(ledger.longest_setback, self._shown[1] - now)
            self._shown = match, now

    async def think(self):
        await trio.sleep(self._rng.uniform(0, 2 * self._pause))

    async def take_turn(self, table, keys):
        """Make one move, or change the held keys. False once the match is over."""

        def ended():
            return "outcome" in table.state or table.info.phase in ("stopped", "set_aside")

        def due():
            return "tick" in table.state or (table.seat in table.on_turn and table.moves)

        await self.think()
        self._doing = WAITING
        with trio.fail_after(PATIENCE) as self._waiting:
            await self.client.wait_for(lambda: self.client.table is not table or ended() or due())
            if self.client.table is not table:
                raise Refusal("no_table", message="the table is gone")
            if ended():
                if table.outcome is None:
                    raise Refusal(table.info.phase)
                self._ledger.results[table.id, table.info.matches] = tuple(table.outcome.ranks)
                self._doing = f"has seen the end of match {table.info.matches}"
                return False
            if table.moves and not (keys and self._rng.random() < 0.9):
                await self._move(table)
            else:
                await self._hold(table, keys)
        return True

    async def _move(self, table):
        ledger, notes = self._ledger, table.state.get("notes")
        offer = self._rng.choice(notes if notes and self._rng.random() < 0.2 else table.state["offers"])
        move = offer if isinstance(offer, str) else offer["example"]
        seat, greetings = table.seat, self.greetings
        ledger.sent += 1
        self._doing = f"has sent the move {move!r}"
        self.sent_at = trio.current_time()
        try:
            await self.client.ask(requests.Play(table.id, table.state.get("prompt", 0), move))
        except Refusal as refusal:
            ledger.refused.append(Answered(table.id, seat, self._answer["id"], move))
            if refusal.code not in (*OVERTAKEN, *self.borne):
                raise
        else:
            ledger.acknowledged.append(Answered(table.id, seat, self._answer["id"], move))
            self.acknowledged += 1
            ledger.progress[table.game] += 1
            ledger.found_stored += self._answer["type"] == "ok"
        ledger.sent_again += self.greetings != greetings

    async def _hold(self, table, keys):
        try:
            await table.hold(*self._rng.sample(keys, min(len(keys), self._rng.randint(0, 2))))
        except ConnectionLost:
            pass
        except Refusal as refusal:
            if refusal.code not in ("over", "not_seated", *OUTAGE):
                raise
        await trio.sleep(0.1)

    async def type_move(self, game, room, move):
        """Play in the room's chat, and begin a match there if none is under way."""
        ledger, client = self._ledger, self.client
        await self.think()
        try:
            with trio.fail_after(PATIENCE):
                await client.wait_for(lambda: client.connected)
                if client.room.name != room:
                    await client.say(f"/join {room}")
                elif client.room.game is None:
                    await client.say(f"/new {game}")
                else:
                    # A restart just before it is sent puts the player back into the lobby.
                    ledger.typed.update([(room, move), ("lobby", move)])
                    await client.say(f"/g {move}")
                    ledger.typed_and_acknowledged[client.room.name, move] += 1
                    ledger.progress[game] += 1
        except Refusal as refusal:
            if refusal.code == "too_fast":
                await trio.sleep(1)
            elif refusal.code not in (*OVERTAKEN, *OUTAGE, "unknown_game", "room_busy", "not_started"):
                raise
