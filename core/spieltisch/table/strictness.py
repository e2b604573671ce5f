"""What follows when a seat's time for a move is up."""

from collections.abc import Container
from dataclasses import dataclass

from spieltisch.referee.inputs import Input
from spieltisch.table.transcript import Transcript

TURNS_FORGIVEN = 2


@dataclass(slots=True)
class Strictness:
    """Without either, a move is made for the seat, however often that happens."""

    aborts_no_shows: bool = False
    drops_absent: bool = False

    def follow_up(self, timeout: Input, transcript: Transcript, bots: Container[int | None]) -> Input:
        seat = timeout.seat
        if self.aborts_no_shows and not transcript.has_moved(seat):
            return Input("abort", seat, at=timeout.at)
        missed_before = transcript.turns_missed[seat] - (seat == transcript.timed_out)
        if self.drops_absent and missed_before >= TURNS_FORGIVEN and seat not in bots:
            return Input("time_forfeit", seat, at=timeout.at)
        return timeout
