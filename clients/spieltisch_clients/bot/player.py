"""A bot in its seat at one table."""

import logging
import secrets
from contextlib import suppress

import msgspec
import trio

from spieltisch.api.errors import IllegalMove, Refusal, SpieltischError
from spieltisch.api.moves import Move
from spieltisch.api.options import read_options
from spieltisch.protocol import requests
from spieltisch.referee.caution import timeout_move
from spieltisch.referee.position import Ledger, Position
from spieltisch.referee.typed_views import typed
from spieltisch.registry import Registry
from spieltisch.server.tables.bots import BotPool
from spieltisch.table.effects import AskBot
from spieltisch.table.schedule import MOST_BOT_NOTES
from spieltisch_clients.client import Client
from spieltisch_clients.connection import ConnectionLost
from spieltisch_clients.table import Table

log = logging.getLogger(__name__)

IDLE_SECONDS = 15 * 60
"""After so long without a match, the bot gives its seat up."""
SLOW_IDLE_SECONDS = 3 * 86_400


class BotPlayer:
    def __init__(self, registry: Registry, pool: BotPool, level: str) -> None:
        self.level = level
        self._registry = registry
        self._pool = pool

    def plays(self, game: str) -> bool:
        return game in self._registry.games and self.level in self._pool.levels(self._registry.games[game])

    async def stay(self, client: Client, table: Table) -> None:
        """Play the table's matches, for as long as the client looks at it and has a seat there."""
        while client.table is table and table.info.seat is not None:
            if table.info.phase != "playing":
                await _await_match(client, table)
                continue
            try:
                if not self.plays(table.game):
                    raise SpieltischError("the bot does not play it")
                await _Seat(client, table, self._registry, self._pool, self.level).play()
            except (ConnectionLost, Refusal):
                raise
            except Exception as error:
                cause = error if isinstance(error, SpieltischError) else repr(error)
                log.error(
                    "%s: left, as the bot cannot play this match of %s: %s", table.id, table.game, cause
                )
                await table.leave()


async def _await_match(client: Client, table: Table) -> None:
    """It agrees to a rematch. A table that it would have to host, it leaves."""
    with trio.move_on_after(SLOW_IDLE_SECONDS if table.info.slow else IDLE_SECONDS):
        while client.table is table and (info := table.info).phase != "playing" and not info.hosting:
            if info.rematch and info.seat not in info.rematch:
                with suppress(Refusal):
                    await table.rematch()
            await client.wait_for(lambda: client.table is not table or table.info is not info)
    if client.table is table and table.info.phase != "playing":
        await table.leave()
        log.info("%s: left", table.id)


class _Seat:
    """For one match."""

    def __init__(self, client: Client, table: Table, registry: Registry, pool: BotPool, level: str) -> None:
        self._client, self._table, self._pool, self._level = client, table, pool, level
        game = registry.games[table.game]
        try:
            self._game = game(read_options(game.options_type, table.info.options), len(table.info.players))
        except Refusal as refusal:
            raise SpieltischError(str(refusal)) from None
        self._match = table.info.matches
        self._held: Move = ()
        self._reacted: int | None = None
        self._notes = 0

    def _goes_on(self) -> bool:
        info = self._table.info
        return self._client.table is self._table and info.phase == "playing" and info.matches == self._match

    async def play(self) -> None:
        while self._goes_on():
            await self._step()

    async def _step(self) -> None:
        """Do what the latest state asks for, and wait for news."""
        table, state, info = self._table, self._table.state, self._table.info

        def has_news() -> bool:
            return table.state is not state or table.info is not info or not self._goes_on()

        seat = state.get("seat")
        if seat is None or info.paused or "outcome" in state or info.players[seat].gone:
            pass
        elif info.undo_by is not None and seat not in info.undo_agreed:
            with suppress(Refusal):
                await table.undo()
        elif self._game.tick_rate:
            await self._hold(seat)
        elif seat in table.on_turn:
            await self._take_turn(seat)
        elif (moment := self._position().reaction(seat, self._level)) not in (None, self._reacted):
            assert moment is not None
            with trio.move_on_after(max(0, moment - state.get("now", 0)) / 1000):
                await self._client.wait_for(has_news)
            if not has_news():
                self._reacted = moment
                await self._react(seat)
        await self._client.wait_for(has_news)

    def _position(self) -> Position:
        view = typed(msgspec.msgpack.decode(self._table.view), self._game.state_type)
        return Position(self._game, view, Ledger((0,) * self._game.seat_count), tuple(self._table.on_turn))

    async def _think(self, position: Position, seat: int) -> Move:
        events, seed = list(self._table.events), secrets.token_bytes(16)
        asked = AskBot(self._game, seat, position.view(seat), events, self._level, seed)
        return await self._pool.answer(asked) or ()

    async def _send(self, prompt: int, move: Move) -> None:
        """It names the prompt for which it was chosen, so a move that was overtaken is refused."""
        await self._client.ask(requests.Play(self._table.id, prompt, " ".join(move)))

    async def _take_turn(self, seat: int) -> None:
        position, state = self._position(), self._table.state
        pace = self._game.bot_pace(position.view(seat), seat, self._level)
        not_before = trio.current_time() + self._pool.pause * pace
        move = await self._think(position, seat)
        if (
            move not in position.offers(seat)
            and move in position.notes(seat)
            and self._notes < MOST_BOT_NOTES
        ):
            self._notes += 1
        else:
            self._notes = 0
            move = move if move in position.offers(seat) else timeout_move(position, seat)
            await trio.sleep_until(not_before)
        try:
            await self._send(state.get("prompt", 0), move)
        except IllegalMove as refusal:
            await self._client.catch_up()
            if refusal.code == "illegal" and self._table.state is state:
                raise SpieltischError(f"the server refuses the move {' '.join(move)!r}") from None

    async def _react(self, seat: int) -> None:
        position, prompt = self._position(), self._table.state.get("prompt", 0)
        if (move := await self._think(position, seat)) in position.optional(seat):
            with suppress(IllegalMove):
                await self._send(prompt, move)

    async def _hold(self, seat: int) -> None:
        view = self._position().view(seat)
        keys = self._pool.react(self._game, seat, view, self._level, secrets.token_bytes(16))
        if keys != self._held:
            self._held = keys
            with suppress(IllegalMove):
                await self._table.hold(*keys)
