"""Whom a commit calls to their table. The calls are stored with it, so none is lost or made twice."""

from collections.abc import Callable
from typing import NamedTuple

import msgspec

from spieltisch.server.tables.visits import Present
from spieltisch.store import Transaction
from spieltisch.store.calls import CallKind, CallRow
from spieltisch.store.tables import TableRow
from spieltisch.table.clock import Clock
from spieltisch.table.effects import Commit

LONGEST_WARNING = 86_400
WARNING_SHARE = 6
"""Time is low when a sixth of it is left, or a day if that is less."""


class Calls(NamedTuple):
    table: str
    new: list[CallRow]
    answered: list[int]
    """The people whose call to their turn, if it is still to be sent, comes too late."""

    def store(self, tx: Transaction) -> None:
        tx.calls.withdraw(self.table, self.answered, ["turn"])
        tx.calls.withdraw(self.table, None, ["low_time"])
        for call in self.new:
            tx.calls.put(call)


def calls_of(row: TableRow, commit: Commit, present: Present, now: Callable[[], int]) -> Calls | None:
    """None for the usual move, at a live table at which all are looking."""
    if row.in_room:
        return None
    if commit.ending:
        return Calls(row.id, [_call(row, one, "end") for one in not_looking(row, present)], _players(row))
    new = []
    for seat in commit.on_turn if commit.given else ():
        person = row.players[seat].person
        if seat not in commit.was_on_turn and person and not present.is_looking(person):
            new.append(_call(row, person, "turn"))
    if row.slow:
        new += _warnings(row, msgspec.msgpack.decode(commit.clock, type=Clock), now())
    elif not new:
        return None
    on_turn = {row.players[seat].person for seat in commit.on_turn}
    return Calls(row.id, new, [person for person in _players(row) if person not in on_turn])


def not_looking(row: TableRow, present: Present) -> list[int]:
    """Of the people who play its match."""
    return [person for person in _players(row) if not present.is_looking(person)]


def _players(row: TableRow) -> list[int]:
    return list(dict.fromkeys(chair.person for chair in row.players if chair.person))


def _warnings(row: TableRow, clock: Clock, now: int) -> list[CallRow]:
    """One whose time has passed was sent already."""
    ahead = min((row.seconds or row.bank) // WARNING_SHARE, LONGEST_WARNING) * 1000
    return [
        _call(row, person, "low_time", due)
        for seat, _, deadline in (() if clock.paused else clock.turns)
        if (person := row.players[seat].person) and (due := clock.zero + deadline - ahead) > now
    ]


def _call(row: TableRow, person: int, kind: CallKind, due: int = 0) -> CallRow:
    others = tuple(chair.nick for chair in row.players if chair.person != person)
    return CallRow(person, row.id, kind, row.game, others, due)
