"""The table host as a peer runs it: it shows what the chain brings, and sends inputs there."""

import math
from collections.abc import Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Protocol

import trio

from spieltisch.api.errors import IllegalMove
from spieltisch.chain.witness import Witness
from spieltisch.protocol.replies import Ok
from spieltisch.protocol.requests import RequestId
from spieltisch.referee.inputs import Input
from spieltisch.referee.masking import encode
from spieltisch.referee.position import Position
from spieltisch.referee.referee import Transition
from spieltisch.referee.storage import Entry
from spieltisch.server.hosting.audience import Onlooker
from spieltisch.server.hosting.errands import Errand
from spieltisch.server.hosting.host import Host, Surroundings
from spieltisch.server.hosting.ticking import check_keys


class Chain(Protocol):
    async def submit(self, given: Input) -> None:
        """Return once it is in the chain, or raise `IllegalMove`."""

    def press(self, keys: Sequence[str], lease: float) -> None: ...


class _NoLog:
    async def append(
        self, number: int, entries: Sequence[bytes], snapshot: bytes, position: Position
    ) -> None:
        raise AssertionError("the chain stores a peer's inputs")


class PeerTable(Host):
    def __init__(
        self,
        position: Position,
        entries: Iterable[Entry],
        key: bytes,
        surroundings: Surroundings,
        *,
        chain: Chain,
        witness: Witness,
        bots: Mapping[int, str],
        orders: bool,
    ) -> None:
        """Only the peer that `orders` the entries sees to timeouts, alarms and hints."""
        self._chain, self._witness, self._orders = chain, witness, orders
        seconds = witness.roster.charter.terms.seconds
        super().__init__(position, entries, key, _NoLog(), surroundings, bots=bots, move_seconds=seconds)

    def take(self, transition: Transition) -> None:
        # Match time stands still while an entry is being signed, so nobody pays for a slow line.
        self.set_time(transition.input.at)
        with self.guard():
            self._adopt(transition, None, None)
        if not self._surroundings.bot_pause:
            self._settled = 0

    def set_time(self, now: int) -> None:
        self._paused_at, self._zero = now, trio.current_time() - now / 1000

    def hold(self, onlooker: Onlooker, keys: Sequence[str], lease: float = math.inf) -> None:
        if not self.position.game.tick_rate:
            super().hold(onlooker, keys, lease)
        check_keys(self.position.game, keys)
        self._chain.press(keys, lease)

    def detach(self, onlooker: Onlooker) -> None:
        super().detach(onlooker)
        if self.position.game.tick_rate:
            self._chain.press((), math.inf)

    async def _apply(
        self, given: Input, move_id: str | None = None, asker: tuple[Onlooker, RequestId] | None = None
    ) -> None:
        if asker is None:
            if given.kind == "timeout" and given.seat in self._bots:
                # A bot that finds no move cannot pass: its signature would count as its choice.
                given = Input("move", given.seat, self.position.offers(given.seat).listed()[0])
            # An errand that another seat has overtaken is planned anew.
            with suppress(IllegalMove):
                await self._chain.submit(given)
            return
        await self._chain.submit(given)
        self._move_ids.add((given.seat, move_id))
        asker[0].send(encode(Ok(asker[1])))

    def _add_duties(self, errands: dict[Hashable, Errand]) -> None:
        if self._orders:
            super()._add_duties(errands)

    def _deadline(self, seat: int) -> int:
        return self._witness.deadlines.get(seat, 0)

    async def _wait_until(self, moment: int) -> None:
        await super()._wait_until(moment)
        # Each entry sets the clock back by the time that its signing took.
        while self.now < moment:
            await super()._wait_until(moment)
