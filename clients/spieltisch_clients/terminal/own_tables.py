"""The tables at which the person has a seat, and which of them to go to next."""

import math

import trio
from msgspec.structs import replace

from spieltisch.protocol.replies import TableInfo
from spieltisch_clients import Client, Table
from spieltisch_clients.terminal.playback import Playback


class FollowedTables:
    def __init__(self, client: Client, playback: Playback) -> None:
        self._client, self._playback = client, playback
        self._received: dict[str, tuple[TableInfo, float]] = {}
        """By id: what the server said last, and when."""

    def take_news(self) -> bool:
        """Note when the client's list has changed, and tell whether a further table waits."""
        before, now = self._received, trio.current_time()
        self._received = {
            name: before[name] if name in before and before[name][0] is info else (info, now)
            for name, info in self._client.lists.mine.items()
        }
        waited = {name for name, (info, _) in before.items() if info.waits}
        # The table in view is renewed as it is left, which is no news.
        waited |= {self._client.table.id} if self._client.table else set()
        return any(info.waits and name not in waited for name, (info, _) in self._received.items())

    def by_urgency(self) -> list[TableInfo]:
        """Those that wait for the person come first, and `ms_left` is what is left now."""
        now = trio.current_time()
        tables = {name: _after(info, now - received) for name, (info, received) in self._received.items()}
        if (table := self._client.table) and table.info.seat is not None:
            tables[table.id] = self._in_view(table)
        return sorted(tables.values(), key=_urgency)

    def waiting(self, beyond: str | None = None) -> list[TableInfo]:
        """Those after the table `beyond` come first, so that going on from each to the next reaches all."""
        waiting = [info for info in self.by_urgency() if info.waits]
        here = next((place for place, info in enumerate(waiting) if info.id == beyond), None)
        return waiting if here is None else waiting[here + 1 :] + waiting[:here]

    def live(self) -> TableInfo | None:
        """A table at which other people are waiting here and now."""
        tables = (info for info in self.by_urgency() if info.phase in ("open", "playing") and not info.slow)
        return next(filter(_has_company, tables), None)

    def _in_view(self, table: Table) -> TableInfo:
        """The server does not renew the entry of the table in view, whose states tell the same."""
        info = table.info
        on_turn = table.on_turn if info.phase == "playing" else []
        my_turn = table.seat in on_turn and not info.paused
        seats = [seat for seat in on_turn if seat == table.seat] or on_turn
        limits = (self._playback.time_left(seat, standing=info.paused) for seat in seats)
        ms_left = min((limit for limit in limits if limit is not None), default=None)
        awaited = my_turn and (_has_company(info) or ms_left is not None)
        return replace(info, waits=awaited or is_asked_for_rematch(info), my_turn=my_turn, ms_left=ms_left)


def is_asked_for_rematch(info: TableInfo) -> bool:
    return bool(info.rematch) and info.seat is not None and info.seat not in info.rematch


def _has_company(info: TableInfo) -> bool:
    return any(not seat.bot for place, seat in enumerate(info.seats) if place != info.seat)


def _after(info: TableInfo, seconds: float) -> TableInfo:
    if info.ms_left is None or info.paused:
        return info
    return replace(info, ms_left=max(0, info.ms_left - round(1000 * seconds)))


def _urgency(info: TableInfo) -> tuple[bool, bool, float]:
    return not info.waits, not info.my_turn, math.inf if info.ms_left is None else info.ms_left
