"""What is stored of a match: a commit with each input, and a checkpoint of what was shown without one."""

from msgspec.structs import replace

from spieltisch.referee.inputs import Input
from spieltisch.referee.position import Position
from spieltisch.referee.storage import pack, snapshot_of
from spieltisch.table.clock import Clock
from spieltisch.table.effects import Commit, Ending

CHECKPOINT_MS = 1000


def commit_of(
    position: Position,
    clock: Clock,
    entries: list[bytes],
    ending: Ending | None = None,
    given: Input | None = None,
    was_on_turn: tuple[int, ...] = (),
) -> Commit:
    """For the last `entries` that have led to this position."""
    due = None
    if not (position.outcome or clock.paused or position.game.tick_rate):
        time = clock.first_of(position.game.alarm(position.state))
        due = None if time is None else clock.zero + time
    number = position.ledger.inputs - len(entries)
    snapshot = pack(snapshot_of(position))
    return Commit(number, entries, snapshot, pack(clock), due, position.on_turn, was_on_turn, given, ending)


class Checkpoints:
    """Ticks are shown before they are stored, and so is a clock that was stopped or set."""

    __slots__ = ("_under_way", "due", "entries")

    def __init__(self) -> None:
        self.entries: list[bytes] = []
        """Of the ticks that are not stored yet."""
        self.due: int | None = None
        self._under_way = False

    @property
    def owed(self) -> bool:
        return self.due is not None or self._under_way

    @property
    def next_time(self) -> int | None:
        """One waits for the one before it."""
        return None if self._under_way else self.due

    def add(self, entry: bytes, now: int) -> None:
        self.entries.append(entry)
        if self.due is None:
            self.due = now + CHECKPOINT_MS

    def take(self, position: Position, clock: Clock, *, background: bool) -> Commit:
        self.due, self._under_way = None, self._under_way or background
        return replace(commit_of(position, clock, list(self.entries)), background=background)

    def stored(self, commit: Commit, position: Position) -> None:
        """That may be any commit, as each has the ticks before it."""
        if self.entries:
            first = position.ledger.inputs - len(self.entries)
            del self.entries[: max(0, commit.number + len(commit.entries) - first)]
        if commit.background:
            self._under_way = False

    def not_stored(self, now: int) -> None:
        self._under_way, self.due = False, now + CHECKPOINT_MS
