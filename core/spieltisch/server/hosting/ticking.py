"""Runs a match in real time: shows each tick at once, and stores them a second's worth at a time."""

import hashlib
import logging
import math
from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import Any

import trio

from spieltisch.api.errors import IllegalMove
from spieltisch.api.game import AWAY, AnyGame
from spieltisch.api.text import t
from spieltisch.referee.chance import KeyedChance
from spieltisch.referee.inputs import Input
from spieltisch.referee.position import Position
from spieltisch.referee.referee import advance
from spieltisch.referee.storage import entry_of, pack, snapshot_of
from spieltisch.server.hosting.audience import Onlooker
from spieltisch.server.hosting.errands import Errand
from spieltisch.server.hosting.host import RETRY_SECONDS, Host
from spieltisch.server.hosting.keys import Keys
from spieltisch.store.database import StoreError

log = logging.getLogger(__name__)

CHECKPOINT_SECONDS = 1.0
BACKLOG_SECONDS = 0.2
"""A late table catches up on so much. Beyond it, match time is slowed down instead."""
UNSAVED_SECONDS = 10
"""A match stands still while so much of it waits for the store."""


def host_for(game: AnyGame) -> type[Host]:
    return TickingHost if game.tick_rate else Host


def check_keys(game: AnyGame, keys: Sequence[str]) -> None:
    if not set(keys) <= set(game.keys):
        raise IllegalMove("illegal", t("error.not_offered"), f"the keys are {', '.join(game.keys)}")


class TickingHost(Host):
    """Moves, departures and the last tick are still stored before they are shown."""

    def __init__(self, position: Position, *arguments: Any, **settings: Any) -> None:
        self._keys = Keys(position.seats)
        self._unsaved: list[bytes] = []
        self._storing = trio.Lock()
        self._failed_bots: set[int] = set()
        super().__init__(position, *arguments, **settings)
        if position.ledger.inputs > 1:
            # Nobody has seen the table since it was last stored, even if they are back by the first tick.
            for seat in range(position.seats):
                self._keys.tap(seat, AWAY)

    @cached_property
    def _period(self) -> float:
        return 1 / self.position.game.tick_rate

    def hold(self, onlooker: Onlooker, keys: Sequence[str], lease: float = math.inf) -> None:
        if self.position.outcome:
            raise IllegalMove("over")
        if onlooker.seat is None or not self.position.plays(onlooker.seat):
            raise IllegalMove("not_seated")
        check_keys(self.position.game, keys)
        self._keys.hold(onlooker, onlooker.seat, keys, trio.current_time() + lease)

    def detach(self, onlooker: Onlooker) -> None:
        super().detach(onlooker)
        self._keys.release(onlooker)
        for seat in set(onlooker.seats) - self._present():
            self._keys.tap(seat, AWAY)

    def _present(self) -> set[int]:
        now = trio.current_time()
        return {seat for one in self.onlookers if not self._keys.has_lapsed(one, now) for seat in one.seats}

    def _wanted_errands(self) -> dict[Hashable, Errand]:
        errands = super()._wanted_errands()
        if self._unsaved and not self.stopped:
            errands["checkpoint"] = self._checkpoint
        if not (self.position.outcome or self.stopped or self.paused):
            errands["ticks"] = self._run_ticks
        return errands

    # Ticks.

    async def _run_ticks(self) -> None:
        due = self.now / 1000
        while True:
            due += self._period
            await trio.sleep_until(self._zero + due)
            if len(self._unsaved) * self._period < UNSAVED_SECONDS:
                async with self._lock:
                    await self._tick(round(due * 1000))
            late = trio.current_time() - self._zero - due
            self._surroundings.on_tick(late / self._period)
            self._zero += max(0, late - BACKLOG_SECONDS)

    async def _tick(self, at: int) -> None:
        before = self.position
        held = self._held(at)
        given = Input("tick", at=at, data=held if any(held) else None)
        transition = advance(before, given, KeyedChance(self._key, before.ledger.inputs))
        after = transition.position
        told = transition.events or transition.steps or transition.input.chance
        if not (told or after.outcome) and after.state == before.state:
            return
        entry = pack(entry_of(transition))
        if after.outcome:
            await self._store_ending(entry, after)
        else:
            self._unsaved.append(entry)
        self._adopt(transition, None, None)

    def _held(self, at: int) -> list[list[str]]:
        now, present, held = trio.current_time(), self._present(), []
        for seat in range(self.position.seats):
            if seat not in present:
                self._keys.tap(seat, AWAY)
            keys = self._keys.take(seat, now)
            if not self.position.plays(seat):
                keys = []
            elif seat in self._bots:
                keys = self._ask_bot(seat, at)
            held.append(keys)
        return held

    def _ask_bot(self, seat: int, at: int) -> list[str]:
        position, level = self.position, self._bots[seat]
        seed = hashlib.blake2b(f"bot/{seat}/{at}".encode(), key=self._key, digest_size=8).digest()
        try:
            return list(
                self._surroundings.thinkers.react(position.game, seat, position.view(seat), level, seed)
            )
        except Exception as error:
            if seat not in self._failed_bots:
                self._failed_bots.add(seat)
                log.warning("the bot %r of %s failed, so it holds no key: %r", level, position.game.id, error)
            return []

    # Checkpoints.

    async def suspend(self) -> None:
        await super().suspend()
        await self._save()

    async def _checkpoint(self) -> None:
        await trio.sleep(CHECKPOINT_SECONDS)
        await self._save()

    async def _save(self) -> None:
        try:
            async with self._storing:
                if self._unsaved:
                    position = self.position
                    await self._write([], pack(snapshot_of(position)), position)
        except StoreError as error:
            log.warning("%s; trying again", error)

    async def _store(self, entry: bytes, snapshot: bytes, position: Position) -> None:
        with trio.CancelScope(shield=True):
            async with self._storing:
                await self._write([entry], snapshot, position)

    async def _store_ending(self, entry: bytes, position: Position) -> None:
        """The same ending is tried again, so that a failing disk gives nobody a second life."""
        while True:
            try:
                return await self._store(entry, pack(snapshot_of(position)), position)
            except StoreError as error:
                log.warning("%s; trying again", error)
                await trio.sleep(RETRY_SECONDS)

    async def _write(self, last: list[bytes], snapshot: bytes, position: Position) -> None:
        """The unsaved entries and `last` lead to `position`. Ticks may add more while this is written."""
        count, entries = len(self._unsaved), self._unsaved + last
        with trio.CancelScope(shield=True):
            await self._log.append(position.ledger.inputs - len(entries), entries, snapshot, position)
        del self._unsaved[:count]
