"""What the server has promised its clients, written down on the clients' side."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple


class Answered(NamedTuple):
    table: str
    seat: int
    id: str
    move: str


@dataclass
class Ledger:
    acknowledged: list[Answered] = field(default_factory=list)
    refused: list[Answered] = field(default_factory=list)
    results: dict[tuple[str, int], tuple[int, ...]] = field(default_factory=dict)
    """The ranks that were shown, by table and by the match's number at it."""
    typed: Counter = field(default_factory=Counter)
    """Moves in a room's chat, by room and move. They have no id, so none is sent again."""
    typed_and_acknowledged: Counter = field(default_factory=Counter)

    progress: Counter = field(default_factory=Counter)
    """By game: acknowledged moves, or in real time the states that were shown."""
    sent: int = 0
    sent_again: int = 0
    found_stored: int = 0
    """Moves that were sent again, and that the server had stored before it could answer."""
    longest_setback: int = 0
    """In milliseconds: how far a restart has set a real-time match back."""
    findings: list[str] = field(default_factory=list)
    stalled: set[str] = field(default_factory=set)
    """The tables at which somebody could not go on."""

    def copy(self):
        """The promises so far, for an audit while the play goes on."""
        return Ledger(
            list(self.acknowledged),
            list(self.refused),
            dict(self.results),
            self.typed,  # It only grows, and is an upper bound.
            Counter(self.typed_and_acknowledged),
        )
