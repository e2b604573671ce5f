"""The certificate that a field needs no guess. It takes the search's steps as suggestions and trusts none."""

from collections.abc import Iterable

from ortools.sat.python import cp_model

from spieltisch.generator import PuzzleFault
from spieltisch_generators import cpsat
from spieltisch_generators.minefield.field import Cell, Field, neighbours

LIMIT = 10.0


def certify(field: Field, start: Cell, steps: Iterable[list[Cell]]) -> None:
    """Play the steps from `start`, reading open numbers only, or raise `PuzzleFault`.

    What one number settles is a matter of counting. For each step with two numbers, the model gets the
    cells that they see, and is asked for mines that suit both but contradict the step. One call then shows
    that no step has such a counterexample.
    """
    around = neighbours(field.width, field.height)
    numbers = field.numbers()
    opened, pegged, covered = {start}, set[Cell](), set(around) - {start}
    model = cp_model.CpModel()
    doubts = []
    for step in steps:
        if not opened.issuperset(step):
            raise PuzzleFault(f"a step reads {step}, which is still covered")
        clues = [(around[cell] & covered, numbers[cell] - len(around[cell] & pegged)) for cell in step]
        if len(clues) == 1:
            [(settled, missing)] = clues
            if 0 < missing < len(settled):
                raise PuzzleFault(f"the number at {list(step[0])} settles nothing")
        else:
            settled = clues[0][0] ^ clues[1][0]
            doubts.append(_doubt(model, clues, {cell: cell not in numbers for cell in sorted(settled)}))
        for cell in settled:
            (opened if cell in numbers else pegged).add(cell)
        covered -= settled
    if left := len(numbers) - len(opened):
        raise PuzzleFault(f"from the start {list(start)}, deduction leaves {left} safe cells to a guess")
    model.add_bool_or(doubts)
    if cpsat.solve(model, LIMIT) is not None:
        raise PuzzleFault(f"from the start {list(start)}, a step is a guess")


def _doubt(
    model: cp_model.CpModel, clues: list[tuple[frozenset[Cell], int]], verdicts: dict[Cell, bool]
) -> cp_model.IntVar:
    """A Boolean that can be true only if the clues allow one of the verdicts to be wrong."""
    mine = {cell: model.new_bool_var("") for cell in sorted(clues[0][0] | clues[1][0])}
    for cells, missing in clues:
        model.add(cp_model.LinearExpr.sum([mine[cell] for cell in cells]) == missing)
    doubt = model.new_bool_var("")
    model.add_bool_or([~doubt, *(~mine[cell] if mined else mine[cell] for cell, mined in verdicts.items())])
    return doubt
