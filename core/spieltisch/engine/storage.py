"""What a device keeps of its tables, as msgpack under these keys:

| `table/ID/row`     | a `DeviceRow` |
| `table/ID/start`   | the `MatchStart` of its current or last match |
| `table/ID/state`   | the `MatchState` of that match |
| `table/ID/entry/N` | each input of that match |
| `table/ID/holder`  | random bytes, by which the tab that has opened it last knows that it still holds it |
| `listed/ID/`       | a `TableInfo`, which the page reads without Python |
| `progress/GAME/`   | a `DeviceProgress` |
"""

import secrets
from collections.abc import Mapping
from typing import Literal, Self

import msgspec
from msgspec import Raw, Struct

from spieltisch.api.errors import Refusal
from spieltisch.api.options import OptionValue
from spieltisch.api.roles import SeatRole
from spieltisch.api.text import t
from spieltisch.engine.worker import Worker
from spieltisch.protocol.replies import TableInfo
from spieltisch.referee.inputs import Header
from spieltisch.referee.masking import encode
from spieltisch.referee.storage import StoredInput, pack
from spieltisch.table.clock import TimeControl
from spieltisch.table.effects import Commit

Changes = dict[str, bytes | None]


class DevicePlayer(Struct, frozen=True, omit_defaults=True):
    nick: str
    bot: str | None = None
    wins: int = 0
    choice: SeatRole | None = None
    """The role that it has chosen for the next match."""


class DeviceRow(Struct, frozen=True):
    id: str
    game: str
    options: dict[str, OptionValue]
    control: TimeControl
    seats: tuple[DevicePlayer, ...]
    """Who plays the next match."""
    players: tuple[DevicePlayer, ...] = ()
    """Who plays the current match, or played the last."""
    matches: int = 0
    lots: bool = False
    paused: bool = False
    aborted: bool = False
    roles: tuple[SeatRole, ...] = ()
    """Of the `players`."""
    format: Literal[1] = 1


class MatchStart(Struct, frozen=True):
    header: Header
    key: bytes


class MatchState(Struct, frozen=True):
    snapshot: Raw
    clock: Raw
    time: int
    """Match time when this was stored. It goes on from there, however much later that is."""
    has_cover: bool


class DeviceProgress(Struct, frozen=True):
    """What was done in one game on this device."""

    boards: tuple[str, ...] = ()
    """Those of its feats, which unlock levels."""
    had: tuple[str, ...] = ()
    """The ids of the puzzles that were dealt, the latest last."""


class TakenOver(Refusal):
    def __init__(self) -> None:
        super().__init__("taken_over", t("ui.offline.taken_over"))


class StoredTable:
    """One table's keys. Two tabs never both write them: whichever has opened the table last holds it."""

    def __init__(self, worker: Worker, table: str) -> None:
        self._worker, self._id, self._prefix = worker, table, f"table/{table}/"
        self._holder = {f"{self._prefix}holder": secrets.token_bytes(16)}
        self._found: dict[str, bytes] = {}

    @classmethod
    async def create(cls, worker: Worker, row: DeviceRow) -> Self:
        stored = cls(worker, row.id)
        await worker.write({**stored._holder, **stored.row(row)})
        return stored

    async def take_over(self) -> DeviceRow:
        if not await self._worker.read(f"{self._prefix}row"):
            raise Refusal("unknown_table")
        await self._worker.write(self._holder)
        self._found = await self._worker.read(self._prefix)
        return msgspec.msgpack.decode(self._found[f"{self._prefix}row"], type=DeviceRow)

    def found_match(self) -> tuple[MatchStart, MatchState, list[StoredInput]]:
        """As it was when the table was taken over."""
        found, self._found, prefix, decode = self._found, {}, self._prefix, msgspec.msgpack.decode
        entries = [decode(entry, type=StoredInput) for key, entry in found.items() if "/entry/" in key]
        start, state = found[f"{prefix}start"], found[f"{prefix}state"]
        return decode(start, type=MatchStart), decode(state, type=MatchState), entries

    async def write(self, changes: Mapping[str, bytes | None]) -> None:
        if not await self._worker.write(changes, self._holder):
            raise TakenOver

    def row(self, row: DeviceRow) -> Changes:
        return {f"{self._prefix}row": pack(row)}

    def listing(self, info: TableInfo) -> Changes:
        return {f"listed/{self._id}/": encode(info)}

    def start(self, start: MatchStart) -> Changes:
        return {f"{self._prefix}entry/": None, f"{self._prefix}start": pack(start)}

    def commit(self, commit: Commit, time: int, has_cover: bool) -> Changes:
        state = MatchState(Raw(commit.snapshot), Raw(commit.clock), time, has_cover)
        numbered = enumerate(commit.entries, commit.number)
        return {
            f"{self._prefix}state": pack(state),
            **{f"{self._prefix}entry/{number:09}": entry for number, entry in numbered},
        }


async def delete_table(worker: Worker, table: str) -> None:
    await worker.write({f"table/{table}/": None, f"listed/{table}/": None})


async def delete_idle_tables(worker: Worker) -> None:
    """Those whose match is over, or was never begun."""
    for listed in (await worker.read("listed/")).values():
        info = msgspec.msgpack.decode(listed)
        if info["phase"] in ("open", "over"):
            await delete_table(worker, info["id"])


async def read_progress(worker: Worker, game: str) -> DeviceProgress:
    found = await worker.read(f"progress/{game}/")
    return next(
        (msgspec.msgpack.decode(value, type=DeviceProgress) for value in found.values()), DeviceProgress()
    )


def progress_change(game: str, progress: DeviceProgress) -> Changes:
    return {f"progress/{game}/": pack(progress)}
