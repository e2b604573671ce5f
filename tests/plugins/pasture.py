"""A minefield solver of the tests' own. It reads only the numbers of the cells that it has stepped on."""

from functools import cache
from itertools import product


@cache
def neighbours(width, height):
    return [
        frozenset(
            (y + dy) * width + x + dx
            for dx, dy in product((-1, 0, 1), repeat=2)
            if (dx or dy) and 0 <= x + dx < width and 0 <= y + dy < height
        )
        for y in range(height)
        for x in range(width)
    ]


def deduce(numbers, cowpats, around):
    """The cells that one number proves safe or else two do, and those that they prove to be cowpats."""
    facts = {
        (unknown, number - len(around[cell] & cowpats))
        for cell, number in numbers.items()
        if (unknown := frozenset(other for other in around[cell] - cowpats if other not in numbers))
    }
    safe = {cell for cells, count in facts if count == 0 for cell in cells}
    soiled = {cell for cells, count in facts if count == len(cells) for cell in cells}
    if not (safe or soiled):
        for (one, many), (other, few) in product(facts, repeat=2):
            if many - few == len(one - other):
                safe |= other - one
                soiled |= one - other
    return safe, soiled


def safe_steps(numbers, around):
    """Yields proven steps for as long as there are any. The caller adds what each opens to `numbers`."""
    cowpats = set()
    while any(found := deduce(numbers, cowpats, around)):
        cowpats |= found[1]
        yield from (cell for cell in sorted(found[0]) if cell not in numbers)
