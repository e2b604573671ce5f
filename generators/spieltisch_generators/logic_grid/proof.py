"""The proof that a riddle has one solution and no spare clue. It shares no reasoning with the search."""

from collections.abc import Iterator
from itertools import combinations

from spieltisch.generator import PuzzleFault
from spieltisch_generators.logic import Formula, Undecided

from .clues import ON_THE_SCALE, Clue, Kind, Riddle

LIMIT = 2.0

Clause = list[int]


def prove(riddle: Riddle) -> None:
    """Raises `PuzzleFault` unless the clues allow just the riddle's solution, and each of them is needed."""
    for number, clue in enumerate(riddle.clues, 1):
        if not clue.holds(riddle.places):
            raise PuzzleFault(f"clue {number} contradicts the solution")
    formula, switches = _other_solutions(riddle)

    def is_unique(clues: list[int]) -> bool:
        try:
            return not formula.can_hold(LIMIT, clues)
        except Undecided as error:
            raise PuzzleFault(str(error)) from None

    if not is_unique(switches):
        raise PuzzleFault("the clues allow more than one solution")
    for index in range(len(switches)):
        if is_unique(switches[:index] + switches[index + 1 :]):
            raise PuzzleFault(f"clue {index + 1} is spare: the others allow only one solution")


def _other_solutions(riddle: Riddle) -> tuple[Formula, list[int]]:
    """A formula for all solutions but the known one, and for each clue a switch that puts it in force."""
    shape = riddle.shape
    formula = Formula()
    at = [[formula.boolean() for _ in range(shape.size)] for _ in shape.items]
    for places in at:
        formula.exactly(1, places)
    for category in range(shape.categories):
        for place in range(shape.size):
            formula.exactly(1, (at[item][place] for item in shape.members(category)))
    for place, item in enumerate(shape.members(shape.scale)):
        formula.some([at[item][place]])
    formula.some(~at[item][riddle.places[item]] for item in shape.items)
    switches = [formula.boolean() for _ in riddle.clues]
    for clue, switch in zip(riddle.clues, switches, strict=True):
        for clause in _clauses(clue, [at[item] for item in clue.items]):
            formula.some(clause, only_if=switch)
    return formula, switches


def _clauses(clue: Clue, at: list[list[int]]) -> Iterator[Clause]:
    """`at[i][p]` is true if the clue's item `i` is at place `p`."""
    places = range(len(at[0]))
    if clue.kind in ON_THE_SCALE:
        between_places = clue._replace(items=(0, 1))
        for p in places:
            yield [~at[0][p], *(at[1][q] for q in places if between_places.holds((p, q)))]
        return
    for here in zip(*at, strict=True):
        a, b, *rest = here
        match clue.kind:
            case Kind.IS:
                yield [~a, b]
            case Kind.EITHER_OR:
                yield [~a, b, *rest]
                yield [~b, ~rest[0]]
            case Kind.PAIRS:
                yield [~a, ~b]
                yield [~a, *rest]
                yield [~b, *rest]
            case _:
                yield from ([~one, ~other] for one, other in combinations(here, 2))
