"""What a runner keeps of a match's past."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import repeat

from spieltisch.api.context import Event
from spieltisch.api.errors import IllegalMove
from spieltisch.api.game import AWAY
from spieltisch.api.text import t
from spieltisch.referee.chronicle import Chronicle
from spieltisch.referee.inputs import Input
from spieltisch.referee.referee import Logged, Transition
from spieltisch.referee.storage import StoredInput, told_by
from spieltisch.table.effects import Ending

MOST = {"move": 10_000, "note": 10_000}
"""Of one seat in one match. They bound what it costs to load the match, and to show it to a newcomer."""


class Transcript:
    def __init__(self, entries: Iterable[StoredInput] = ()) -> None:
        self.chronicle = Chronicle()
        self._move_ids: set[tuple[int | None, str]] = set()
        self._counts = defaultdict[tuple[str, int | None], int](int)
        self._moved: set[int] = set()
        self.turns_missed = Counter[int | None]()
        """By seat, since its last move."""
        self.timed_out: int | None = None
        """The seat whose timeout was the last input."""
        self.played_at = 0
        """The match time of the last input that was more than a note or a hint."""
        for entry in entries:
            self.add(entry.input, entry.move_id, *told_by(entry))

    def add(self, given: Input, move_id: str | None, logged: Logged, events: Iterable[Event]) -> None:
        self.chronicle.add(given, logged, events)
        self._counts[given.kind, given.seat] += 1
        if given.kind == "move":
            self.turns_missed.pop(given.seat, None)
        elif given.kind == "timeout" and given.seat != self.timed_out:
            self.turns_missed[given.seat] += 1
        self.timed_out = given.seat if given.kind == "timeout" else None
        if given.kind not in ("note", "hint"):
            self.played_at = given.at
        self._moved.update(_movers(given))
        if move_id is not None:
            self._move_ids.add((given.seat, move_id))

    def knows(self, seats: Iterable[int], move_id: str) -> bool:
        """Whether one of these seats has made a move with this id."""
        return not self._move_ids.isdisjoint(zip(seats, repeat(move_id)))

    def check_room_for(self, given: Input) -> None:
        if (most := MOST.get(given.kind)) and self._counts[given.kind, given.seat] >= most:
            raise IllegalMove(f"too_many_{given.kind}s", t(f"error.too_many_{given.kind}s", count=most))

    def has_moved(self, seat: int | None) -> bool:
        return seat in self._moved

    def all_moved(self, seats: int) -> bool:
        return len(self._moved) >= seats

    def ending(self, last: Transition) -> Ending | None:
        """How the match ends with this transition, which is not added yet."""
        position, given = last.position, last.input
        if position.outcome is None:
            return None
        game, gone = position.game, position.ledger.gone
        unmoved = set(range(position.seats)) - self._moved - set(_movers(given))
        # Those who played on without an absent seat have had a match, which is worth keeping.
        absent = {seat for seat in unmoved if self._counts["timeout", seat]} | (set(gone) - {given.seat})
        by_the_rules = game.outcome(position.state) is not None and given.seat not in gone
        aborted = not by_the_rules and bool(unmoved - absent or len(unmoved) == position.seats)
        # A match that was broken off is no feat, whatever its state.
        feat = game.feat(position.state) if position.seats == 1 and not gone else None
        no_shows = tuple(seat for seat in sorted(unmoved) if self._was_late(seat, given))
        return Ending(position.outcome, feat, not unmoved, aborted, gone, no_shows, position.ledger.now)

    def _was_late(self, seat: int, last: Input) -> bool:
        late = ("timeout", "time_forfeit")
        return (last.kind in late and last.seat == seat) or any(self._counts[kind, seat] for kind in late)


def _movers(given: Input) -> Iterable[int]:
    if given.kind == "tick":
        return [seat for seat, keys in enumerate(given.data or ()) if set(keys) - {AWAY}]
    return (given.seat,) if given.kind == "move" and given.seat is not None else ()
