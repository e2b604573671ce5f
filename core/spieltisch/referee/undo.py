"""Taking a move back, with all that came after it, as long as nobody has learnt anything from them."""

from typing import Any, NamedTuple

from msgspec import Struct, convert
from msgspec.structs import replace

from spieltisch.api.context import Context
from spieltisch.api.errors import IllegalMove
from spieltisch.referee.chance import FixedChance
from spieltisch.referee.inputs import Input
from spieltisch.referee.masking import mask
from spieltisch.referee.position import Position, seats_on_turn
from spieltisch.referee.referee import Transition

MOST_INPUTS = 32
"""So far back a take-back can reach."""


class Undone(Struct, frozen=True, array_like=True):
    """The `data` of an input `undo`."""

    first: int
    """The number of the first input that is taken back."""
    moves: int
    """How many moves that takes off the history."""

    @classmethod
    def of(cls, given: Input) -> "Undone":
        return convert(given.data, cls)


def undo(now: Position, given: Input, state: Any) -> Transition:
    """Go back to that earlier state. Time and the count of inputs go on, and every seat gets a new prompt."""
    ctx, ledger = Context(FixedChance(())), now.ledger
    ctx.say("took_back", seat=given.seat)
    prompts, time = tuple(prompt + 1 for prompt in ledger.prompts), max(given.at, ledger.now)
    ledger = replace(ledger, prompts=prompts, inputs=ledger.inputs + 1, now=time, idle_turns=0)
    return Transition(Position(now.game, state, ledger), replace(given, at=time), ctx.events, [], ())


class _Step(NamedTuple):
    number: int
    mover: int | None
    """None for a note or a timeout, which nobody asks to take back."""
    logged: bool
    before: Any


class UndoTrail:
    """The latest inputs that have drawn no chance and shown no secret."""

    def __init__(self) -> None:
        self._steps: list[_Step] = []

    @property
    def seats(self) -> set[int | None]:
        """Those whose last move can be taken back."""
        return {step.mover for step in self._steps} - {None}

    def add(self, before: Position, transition: Transition) -> None:
        given = transition.input
        if given.kind == "undo":
            self._steps = [step for step in self._steps if step.number < Undone.of(given).first]
        elif transition.position.outcome or given.chance or not _tells_nothing(before, transition):
            self._steps = []
        else:
            mover = given.seat if given.kind == "move" else None
            self._steps.append(_Step(before.ledger.inputs, mover, bool(transition.logged), before.state))
            del self._steps[:-MOST_INPUTS]

    def take_back(self, now: Position, seat: int, at: int) -> Transition:
        own = [index for index, step in enumerate(self._steps) if step.mover == seat]
        if not own:
            raise IllegalMove("no_undo")
        steps = self._steps[own[-1] :]
        data = [steps[0].number, sum(step.logged for step in steps)]
        return undo(now, Input("undo", seat, at=at, data=data), steps[0].before)


def _tells_nothing(before: Position, transition: Transition) -> bool:
    """A move tells nothing if a spectator, who knows no secret, could have worked out what it does."""
    given, game, after = transition.input, before.game, transition.position
    if given.kind not in ("move", "timeout") or given.seat is None:
        return given.kind == "note"
    if not given.move or (public := before.view(None)) is before.state:
        return True
    ctx = Context(FixedChance(()), now=given.at, pieces=before.ledger.pieces)
    ctx.lag = given.lag
    try:
        guess = game.apply(public, given.seat, given.move, ctx)
        same_turn = game.outcome(guess) is None and seats_on_turn(game, guess) == after.on_turn
        return same_turn and bool(mask(guess, None, after.seats) == after.view(None))
    except Exception:
        # A game is not written for a view, so anything that it raises means that it needed a secret.
        return False
