"""What a peer's journal holds. Whatever it signs or passes on is in there first.

A peer resumes by reading the items in their order. Where they lie is the driver's affair.
"""

from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec import field

from spieltisch.api.errors import SpieltischError
from spieltisch.api.roles import SeatRole
from spieltisch.peers.chain.documents import Document, Founded, Item, MatchTerms, Signed
from spieltisch.referee.inputs import Input

JOURNAL_FORMAT = 2
RESUMED_WITHIN = 7 * 86_400
"""Seconds since a journal's last item."""


class Begun(Document, frozen=True, tag="begun"):
    """The first item, which the driver writes."""

    command: str
    """The same command goes on with this match."""
    secret: bytes


class TableOpened(Document, frozen=True, tag="hosting"):
    terms: MatchTerms
    words: str
    puzzles: tuple[dict[str, Any], ...] = ()


class BotsSeated(Document, frozen=True, tag="bots"):
    """The levels of all that wait for the start."""

    levels: tuple[str, ...] = ()


class RoleChosen(Document, frozen=True, tag="role"):
    key: bytes
    role: SeatRole | None = None


class GotChannel(Document, frozen=True, tag="channel"):
    number: int


class Mistyped(Document, frozen=True, tag="mistyped"):
    pass


class Visiting(Document, frozen=True, tag="visiting"):
    host_key: bytes


class Acted(Document, frozen=True, tag="did"):
    action: Signed = field(name="deed")


class Sealed(Document, frozen=True, tag="sealed"):
    payload: bytes = field(name="act")


class TicksRun(Document, frozen=True, tag="ticked"):
    inputs: tuple[Input, ...]


class Elapsed(Document, frozen=True, tag="elapsed"):
    """The host's match time between two entries."""

    time: int


class NextMatch(Document, frozen=True, tag="next"):
    """A rematch has begun. Of what stands before this, only the items about the table still count."""

    number: int
    founded: Founded
    wins: tuple[int, ...]
    """By member, in the matches before."""
    puzzles: tuple[dict[str, Any], ...] = ()


TableItem = Begun | TableOpened | BotsSeated | RoleChosen | GotChannel | Mistyped | Visiting
JournalItem = TableItem | NextMatch | Acted | Sealed | TicksRun | Elapsed | Item
Journal = list[tuple[int, JournalItem]]
"""Each item with the wall clock's time at which it was stored."""

_decode = msgspec.msgpack.Decoder(JournalItem).decode


def read_journal(stored: Iterable[tuple[int, bytes]]) -> Journal:
    try:
        return [(at, _decode(item)) for at, item in stored]
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise SpieltischError(f"the match's journal cannot be read: {error}") from None


def still_counting(journal: Journal) -> Journal:
    start = max((index for index, (_, item) in enumerate(journal) if isinstance(item, NextMatch)), default=0)
    return [row for index, row in enumerate(journal) if index >= start or isinstance(row[1], TableItem)]


def begun_of(journal: Journal) -> Begun:
    if not (journal and isinstance(first := journal[0][1], Begun)):
        raise SpieltischError("the match's journal lacks its beginning")
    return first
