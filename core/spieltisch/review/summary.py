"""What a player is shown of the verdicts: the few worst moves, and the chances over time."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from spieltisch.api.appraisal import WorthUnit
from spieltisch.review.judging import MoveVerdict

MOST_MISTAKES = 5
BLUNDER = 2.5
"""From so many tolerances on, a mistake is a blunder."""


class Mistake(Struct, frozen=True, omit_defaults=True):
    """A move that cost much."""

    inputs: int
    """So many inputs of the record lead to the position in which it was made."""
    played: tuple[str, ...]
    better: tuple[str, ...]
    """Like `played`, a move or the steps of one turn."""
    loss: float
    unit: WorthUnit
    blunder: bool = False


def mistakes(verdicts: Iterable[MoveVerdict]) -> list[Mistake]:
    """In the order of the match."""
    plays = [(sum(step.gravity for step in steps), steps) for steps in _plays(verdicts)]
    worst = sorted((play for play in plays if play[0] >= 1), key=lambda play: -play[0])[:MOST_MISTAKES]
    return sorted((_mistake(steps, gravity) for gravity, steps in worst), key=lambda mistake: mistake.inputs)


def _plays(verdicts: Iterable[MoveVerdict]) -> Iterator[list[MoveVerdict]]:
    """The steps of each turn, from the first on that lost anything."""
    steps: list[MoveVerdict] = []
    for verdict in verdicts:
        if steps and not (steps[-1].unfinished and steps[-1].after == verdict.before):
            yield steps
            steps = []
        if steps or verdict.better:
            steps.append(verdict)
    if steps:
        yield steps


def _mistake(steps: list[MoveVerdict], gravity: float) -> Mistake:
    first, played = steps[0], tuple(move for step in steps for move in step.played)
    loss = round(sum(step.loss for step in steps), 3)
    return Mistake(first.before, played, first.better, loss, first.unit, gravity >= BLUNDER)


def chances(verdicts: Iterable[MoveVerdict]) -> list[tuple[int, float]]:
    """The seat's chance of winning before and after each of its moves, by the count of inputs."""
    found = {}
    for verdict in verdicts:
        if verdict.chances:
            found[verdict.before], found[verdict.after] = verdict.chances
    return [(inputs, round(chance, 3)) for inputs, chance in found.items()]
