"""Matches: a header, an entry for each input, a snapshot of the latest state, and how each player did."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Protocol

from spieltisch.api.outcome import Outcome
from spieltisch.referee.inputs import Header
from spieltisch.referee.storage import StoredInput
from spieltisch.store.tables import Chair


class StoredMatch(NamedTuple):
    header: Header
    key: bytes
    snapshot: Any
    entries: list[StoredInput]
    outcome: Outcome | None
    clock: bytes | None
    """None if 0.1.0 has stored the match."""


@dataclass(slots=True)
class Progress:
    """Packed entries, of which the first has `number`, and the snapshot and the clock after the last."""

    match: int
    number: int
    entries: Sequence[bytes]
    snapshot: bytes
    clock: bytes
    due: int | None
    """The uptime at which the match needs a runner at the latest."""
    on_turn: tuple[int, ...] = ()
    lease: int | None = None
    """Among several servers, the number of that on its table."""


class MatchStore(Protocol):
    def create(self, table_id: str, header: Header, key: bytes, *, rated: bool, boards: str | None) -> int:
        """Ids rise. `boards` goes before the name of a feat's leaderboard; with None, none is ranked."""

    def append(self, *group: Progress) -> None:
        """An entry replaces that of its number, so a commit may repeat those of an earlier one.

        It raises `LeaseLost` unless each lease that is named is held. None is taken before the commit.
        """

    def load(self, match: int) -> StoredMatch | None:
        """None before its first `append`."""

    def puzzles_of(self, match: int) -> tuple[dict[str, Any], ...]: ...
    def outcome_of(self, match: int) -> Outcome | Literal["unfinished", "discarded"]: ...
    def turns_of(self, match: int) -> tuple[tuple[int, ...], bytes] | None:
        """Who is on turn, and the clock. None if 0.1.0 has stored the match last."""

    def discard(self, match: int) -> None: ...
    def stop_clock(self, match: int, clock: bytes) -> None:
        """The match is never due then."""

    def any_unfinished(self) -> bool: ...
    def unfinished(self) -> list[tuple[int, str, float]]:
        """Id, game and start of each unfinished match that is the latest of a stored table, by id."""

    def uptime(self) -> int:
        """The milliseconds that servers have run on this database, by which the clocks go."""

    def set_uptime(self, ms: int) -> None:
        """It never goes back."""


class Stakes(NamedTuple):
    game: str
    rated: bool
    boards: str | None
    holders: list[tuple[int, int]]
    """Seat and person, of the people who hold a seat."""


class OwnResult(NamedTuple):
    match: int
    seat: int
    rank: int
    left: bool
    header: Header
    ended: float
    outcome: Outcome
    players: tuple[str, ...]
    """The nicks by seat, of those who held them at the end. For a seat that was left empty, `FORGOTTEN`."""


class ResultRow(NamedTuple):
    match: int
    ended: float
    game: str
    table: str
    player: str
    bot: str | None
    seat: int
    rank: int
    score: float | None
    players: int


class ResultStore(Protocol):
    def seat(self, match: int, seat: int, chair: Chair) -> None: ...
    def vacate(self, match: int, seat: int, rank: int) -> None:
        """Whoever holds the seat gives it up and ends with this rank, however the seat does."""

    def seats_held(self, match: int, people: Sequence[int]) -> set[int]:
        """The seats that these people hold in the match, or have held."""

    def stakes(self, match: int) -> Stakes: ...
    def unrate(self, match: int) -> None:
        """It also takes the match off its leaderboard."""

    def settle(self, match: int, outcome: Outcome) -> None:
        """End the match, and give those who hold its seats their ranks and scores."""

    def of_person(self, person: int, before: int, count: int) -> list[OwnResult]:
        """Their finished matches with ids below `before`, the latest first.

        Of several seats in one match, it is the first that they kept, or else the first that they left.
        """

    def rows(
        self, person: int | None, game: str | None, since: float | None, before: float | None
    ) -> Iterator[ResultRow]:
        """One for whoever held a seat in a finished match, by match and in the order of their seating."""
