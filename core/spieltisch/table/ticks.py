"""The ticks of a real-time match: when each is due, and which keys it gets."""

import hashlib
import math
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple

from spieltisch.api.errors import IllegalMove
from spieltisch.api.game import AWAY, AnyGame
from spieltisch.api.moves import Move
from spieltisch.api.text import t
from spieltisch.referee.inputs import Input
from spieltisch.referee.position import Position
from spieltisch.table.audience import Recipient

React = Callable[[AnyGame, int, Any, str, bytes], Move]
"""The keys that a bot holds in one tick, for a game, a seat, its view, a level and a seed."""


def check_keys(game: AnyGame, keys: Sequence[str]) -> None:
    if not set(keys) <= set(game.keys):
        raise IllegalMove("illegal", t("error.not_offered"), f"the keys are {', '.join(game.keys)}")


class _Grip(NamedTuple):
    seat: int
    keys: tuple[str, ...]
    until: float
    """In the driver's time."""


class Ticks:
    def __init__(self, position: Position, key: bytes, react: React) -> None:
        self.period = 1000 / position.game.tick_rate
        self._due = position.ledger.now + self.period
        self._key = key
        self._react = react
        self._grips: dict[Recipient, _Grip] = {}
        self._down: list[list[str]] = [[] for _ in range(position.seats)]
        """By seat, in the order of pressing: all that was down at some moment since the last tick."""
        self._tapped: list[set[str]] = [set() for _ in range(position.seats)]
        if position.ledger.inputs > 1:
            # Nobody has seen the table since it was last stored, even if they are back by the first tick.
            for seat in range(position.seats):
                self._tap(seat, AWAY)

    @property
    def due(self) -> int:
        """The match time of the next tick."""
        return round(self._due)

    def skip(self) -> None:
        self._due += self.period

    def hold(self, position: Position, holder: Recipient, keys: Sequence[str], until: int | None) -> None:
        if position.outcome:
            raise IllegalMove("over")
        if (seat := holder.seat) is None or not position.plays(seat):
            raise IllegalMove("not_seated")
        check_keys(position.game, keys)
        before = self._grips[holder].keys if holder in self._grips else ()
        self._grips[holder] = _Grip(seat, tuple(keys), math.inf if until is None else until)
        for key in keys:
            if key not in before or key not in self._down[seat]:
                self._tap(seat, key)

    def release(self, holder: Recipient, others: Collection[Recipient], now: int) -> None:
        self._grips.pop(holder, None)
        for seat in set(holder.seats) - self._present(others, now):
            self._tap(seat, AWAY)

    def take(
        self, position: Position, bots: Mapping[int, str], recipients: Collection[Recipient], now: int
    ) -> Input:
        """The tick that is due, with the keys that are held and those that were tapped since the last."""
        at, present, held = self.due, self._present(recipients, now), []
        self.skip()
        for seat in range(position.seats):
            if seat not in present:
                self._tap(seat, AWAY)
            keys = self._take_keys(seat, now)
            if not position.plays(seat):
                keys = []
            elif seat in bots:
                seed = hashlib.blake2b(f"bot/{seat}/{at}".encode(), key=self._key, digest_size=8).digest()
                keys = list(self._react(position.game, seat, position.view(seat), bots[seat], seed))
            held.append(keys)
        return Input("tick", at=at, data=held if any(held) else None)

    def _present(self, recipients: Collection[Recipient], now: int) -> set[int]:
        lapsed = {holder for holder, grip in self._grips.items() if grip.until <= now}
        return {seat for one in recipients if one not in lapsed for seat in one.seats}

    def _tap(self, seat: int, key: str) -> None:
        self._down[seat] = [*(other for other in self._down[seat] if other != key), key]
        self._tapped[seat].add(key)

    def _take_keys(self, seat: int, now: int) -> list[str]:
        grips = (grip for grip in self._grips.values() if grip.seat == seat and grip.until > now)
        due = self._tapped[seat].union(*(grip.keys for grip in grips))
        self._tapped[seat].clear()
        self._down[seat] = [key for key in self._down[seat] if key in due]
        return list(self._down[seat])
