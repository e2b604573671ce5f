"""A peer's journal in the browser's storage. A table is known by the words of its code.

| `peer/WORDS/item/N`  | the wall clock's time, and an item of the journal |
| `peer/WORDS/holder`  | random bytes, by which the tab that has opened it last knows that it still holds it |
| `peer-listed/WORDS/` | a `ListedTable`, which the page reads without Python |
"""

import secrets
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct, msgpack

from spieltisch.engine.storage import TakenOver
from spieltisch.engine.worker import Worker
from spieltisch.peers.journal import RESUMED_WITHIN, Journal, read_journal
from spieltisch.peers.plan import Wishes

Row = tuple[int, bytes]


class ListedTable(Struct, frozen=True):
    nick: str
    game: str
    link: str = ""
    """A host has none until the relay has answered."""
    wishes: Wishes | None = None
    """A guest has none."""
    others: tuple[str, ...] = ()
    over: bool = False
    closed: bool = False
    """No rematch can follow."""
    kept_until: int = 0
    format: Literal[1] = 1


class StoredJournal:
    """Two tabs never both add to it. They would sign different things, and that is cheating."""

    def __init__(self, worker: Worker, words: str) -> None:
        self._worker, self._prefix, self._listed = worker, f"peer/{words}/", f"peer-listed/{words}/"
        self._holder = {f"{self._prefix}holder": secrets.token_bytes(16)}
        self._count = 0

    async def take_over(self) -> tuple[ListedTable, Journal] | None:
        """None if this device has not been at the table."""
        await self._worker.write(self._holder)
        rows = (await self._worker.read(f"{self._prefix}item/")).values()
        self._count = len(rows)
        if not (listed := (await self._worker.read(self._listed)).get(self._listed)):
            return None
        return msgpack.decode(listed, type=ListedTable), read_journal(
            msgpack.decode(r, type=Row) for r in rows
        )

    async def add(self, rows: Sequence[Row], listing: ListedTable) -> None:
        items = {f"{self._prefix}item/{n:09}": msgpack.encode(row) for n, row in enumerate(rows, self._count)}
        if not await self._worker.write({**items, self._listed: msgpack.encode(listing)}, self._holder):
            raise TakenOver
        self._count += len(rows)

    async def discard(self) -> None:
        await self._worker.write({self._prefix: None, self._listed: None}, self._holder)


def kept_until(wall: int) -> int:
    return wall + RESUMED_WITHIN * 1000


async def delete_old_journals(worker: Worker, wall: int) -> None:
    for key, listed in (await worker.read("peer-listed/")).items():
        if msgpack.decode(listed)["kept_until"] < wall:
            await worker.write({key: None, key.replace("peer-listed/", "peer/", 1): None})
