"""Whether a move still answers the position for which its player chose it."""

from contextlib import suppress

from spieltisch.api.errors import IllegalMove
from spieltisch.api.moves import Move
from spieltisch.referee.legality import resolve
from spieltisch.referee.position import Position
from spieltisch.referee.referee import Transition


class Prompts:
    def __init__(self, position: Position) -> None:
        self._unanswered = dict(enumerate(position.ledger.prompts))
        """By seat, the first prompt since its own last move."""

    def add(self, transition: Transition) -> None:
        if (given := transition.input).kind == "undo":
            self._unanswered = dict(enumerate(transition.position.ledger.prompts))
        elif given.kind in ("move", "timeout") and given.seat is not None:
            self._unanswered[given.seat] = transition.position.ledger.prompts[given.seat]

    def is_overtaken(self, position: Position, seat: int, prompt: int, move: Move) -> bool:
        """Notes and optional moves outlast a change of turn, but not a move of their own seat."""
        latest = position.ledger.prompts[seat]
        if self._unanswered.get(seat, latest) <= prompt < latest:
            with suppress(IllegalMove):
                move, is_note = resolve(position, seat, move)
                return not (is_note or move in position.optional(seat))
        return prompt != latest
