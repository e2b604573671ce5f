"""The puzzles of the day. They are kept whole, so that deleting a pack changes none of them."""

import datetime
from collections.abc import Sequence
from typing import Any

import msgspec

from spieltisch.api.game import Want
from spieltisch.generator import Generator, Puzzle
from spieltisch.packs.choosing import choose, ids_of
from spieltisch.store import Transaction


def today() -> str:
    """By the server's time zone."""
    return datetime.date.today().isoformat()


def take(tx: Transaction, generator: Generator[Any], want: Want, day: str) -> list[Puzzle]:
    """The day's puzzles. For the first who asks, they are chosen from those that nobody has had."""
    key = msgspec.json.encode(want, order="sorted").decode()
    if packed := tx.deals.dailies(day).get(key):
        return msgspec.msgpack.decode(packed, type=list[Puzzle])
    chosen = choose(tx, generator, want, [])
    tx.deals.add_daily(day, key, ids_of(chosen), msgspec.msgpack.encode(chosen))
    return chosen


def include(tx: Transaction, day: str, dealt: Sequence[Puzzle]) -> bool:
    """Whether one of these is a puzzle of that day."""
    ids = {puzzle.get("id") for puzzle in dealt}
    dailies = tx.deals.dailies(day).values() if ids else ()
    return any(puzzle["id"] in ids for packed in dailies for puzzle in msgspec.msgpack.decode(packed))
