"""The certificate that a field needs no guess. It takes the search's steps as suggestions and trusts none."""

from collections.abc import Iterable

from spieltisch.generator import PuzzleFault
from spieltisch_generators.logic import Formula
from spieltisch_generators.minefield.field import Cell, Field, Step, neighbours

LIMIT = 10.0

Clue = tuple[frozenset[Cell], int]
"""Covered cells, and how many mines they hold."""


class StepProof:
    """Follow the steps on any number of fields, then `close`. Both raise `PuzzleFault`.

    What one number settles is a matter of counting. For each step with two numbers, the formula gets the
    cells that they see, and is asked for mines that suit both but contradict the step. One call then shows
    that no step has such a counterexample.
    """

    def __init__(self) -> None:
        self._formula = Formula()
        self._doubts: list[int] = []

    def follow(self, field: Field, start: Cell, steps: Iterable[Step]) -> None:
        """Play from `start`, reading open numbers only."""
        around = neighbours(field.width, field.height)
        mines = set(field.mines)
        covered = set(around) - {start}

        def read(number: Cell) -> Clue:
            if number in covered or number in mines:
                raise PuzzleFault(f"a step reads {list(number)}, which is still covered")
            # The number shows all its mines, and those that are settled already are taken off.
            cells = around[number] & covered
            return cells, len(cells & mines)

        for number, partner in steps:
            settled, missing = clue = read(number)
            if partner is not None:
                other = read(partner)
                settled ^= other[0]
                self._doubt(clue, other, {cell: cell in mines for cell in sorted(settled)})
            elif 0 < missing < len(settled):
                raise PuzzleFault(f"the number at {list(number)} settles nothing")
            covered -= settled
        if left := len(covered - mines):
            raise PuzzleFault(f"from the start {list(start)}, deduction leaves {left} safe cells to a guess")

    def close(self) -> None:
        self._formula.some(self._doubts)
        if self._formula.can_hold(LIMIT):
            raise PuzzleFault("a step is a guess")

    def _doubt(self, one: Clue, other: Clue, verdicts: dict[Cell, bool]) -> None:
        """Add a Boolean that can be true only if the clues allow one of the verdicts to be wrong."""
        formula = self._formula
        self._doubts.append(doubt := formula.boolean())
        mine = {cell: formula.boolean() for cell in sorted(one[0] | other[0])}
        for cells, missing in (one, other):
            formula.exactly(missing, (mine[cell] for cell in cells), only_if=doubt)
        formula.some((~mine[c] if mined else mine[c] for c, mined in verdicts.items()), only_if=doubt)
