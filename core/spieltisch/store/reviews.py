"""Reviews of finished matches, one for each seat. Any server may take up one that is due."""

from typing import Literal, NamedTuple, Protocol


class ReviewRow(NamedTuple):
    match: int
    seat: int
    phase: Literal["running", "done", "failed"] = "running"
    judged: int = 0
    """How many of the seat's `moves` were looked at. Both are 0 until the work has begun."""
    moves: int = 0
    verdicts: bytes = b""


class ReviewStore(Protocol):
    """Times are Unix times. A review goes with its match, and with the account that has asked for it."""

    def ask(self, match: int, seat: int, person: int, now: float) -> None:
        """It is due at once. One that has failed goes on where it stopped, and any other stays as it is."""

    def count_asked(self, person: int, since: float) -> int: ...
    def get(self, match: int, seat: int) -> ReviewRow | None: ...
    def next_due(self, now: float) -> ReviewRow | None:
        """Of those that are running, the one that has been due for longest."""

    def save(self, row: ReviewRow, due: float) -> None:
        """Nothing changes if the stored one is no longer running, or has got further."""
