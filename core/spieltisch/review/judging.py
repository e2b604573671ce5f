"""A seat's moves, each with what the seat knew, and a bot's verdict on them."""

import random
from typing import NamedTuple

from msgspec import Struct

from spieltisch.api.appraisal import WorthUnit
from spieltisch.api.game import AnyGame
from spieltisch.api.moves import Move, Offers
from spieltisch.api.sight import Sight
from spieltisch.bots.appraising import appraise
from spieltisch.referee.chronicle import Chronicle
from spieltisch.referee.inputs import Input
from spieltisch.referee.position import Position
from spieltisch.referee.record import Record, replay
from spieltisch.referee.undo import Undone

MOST_DECISIONS = 1000
DOUBT = 2
"""By so many standard errors a loss is doubted."""


class Decision(NamedTuple):
    """Positions are named by the count of the record's inputs that lead to them."""

    before: int
    """The position in which the seat began on its move, before any notes for it."""
    position: Position
    seat: int
    move: Move
    chronicle: Chronicle
    events: int
    """So many of the chronicle's events had happened."""


class MoveVerdict(Struct, frozen=True, array_like=True):
    """Servers store it, so a new field goes last and has a default."""

    before: int
    after: int
    played: tuple[str, ...]
    better: tuple[str, ...]
    """The best play. It is empty unless it is better beyond doubt."""
    loss: float
    unit: WorthUnit
    gravity: float
    """The loss that is beyond doubt, in tolerances. From 1 on, it is a mistake."""
    chances: tuple[float, float] | None
    """Of winning with the best play, and with the played one."""
    unfinished: bool


def decisions(game: type[AnyGame], record: Record, seat: int) -> list[Decision]:
    """The moves that were due and that the seat chose itself, but for those that it took back."""
    found: list[Decision] = []
    chronicle, position, before = Chronicle(), None, 0
    for transition in replay(game, record):
        given, after = transition.input, transition.position
        if given.kind == "undo":
            found = [one for one in found if one.position.ledger.inputs < Undone.of(given).first]
        elif position and given.move and _was_due(position, given, seat):
            found.append(Decision(before, position, seat, given.move, chronicle, len(chronicle.events)))
        chronicle.add(given, transition.logged, transition.events)
        position, before = after, before if given.kind == "note" else after.ledger.inputs
    return found[:MOST_DECISIONS]


def _was_due(position: Position, given: Input, seat: int) -> bool:
    if given.kind != "move" or given.seat != seat or seat not in position.on_turn:
        return False
    return (given.move or ()) in Offers(position.game.moves(position.view(seat), seat))


def judge(decision: Decision) -> MoveVerdict | None:
    """It rests on the seat's sight alone, so the same sight always gets the same verdict."""
    position, seat = decision.position, decision.seat
    events = decision.chronicle.told(seat, position.seats, stop=decision.events)
    sight = Sight(seat, position.view(seat), position.offers(seat), events, "strong", random.Random(0), bool)
    if (appraisal := appraise(position.game, sight, decision.move)) is None:
        return None
    played, best, sure_loss = appraisal.played, appraisal.played, 0.0
    for other in appraisal.others:
        if (loss := other.value - played.value - DOUBT * other.error) > sure_loss:
            best, sure_loss = other, loss
    return MoveVerdict(
        before=decision.before,
        after=position.ledger.inputs + 1,
        played=_spelled((decision.move,) if appraisal.unfinished else played.play),
        better=_spelled(best.play) if sure_loss else (),
        loss=float(best.value - played.value),
        unit=appraisal.unit,
        gravity=float(sure_loss / appraisal.tolerance),
        chances=None
        if best.chance is None or played.chance is None
        else (float(best.chance), float(played.chance)),
        unfinished=appraisal.unfinished,
    )


def _spelled(play: tuple[Move, ...]) -> tuple[str, ...]:
    return tuple(" ".join(move) for move in play)
