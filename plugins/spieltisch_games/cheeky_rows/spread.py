"""The cards above the bases: where one fits, and what it sets off."""

from collections.abc import Mapping

from spieltisch.kits.numbered import colour_of, number_of

COLUMNS = 8

Place = tuple[int, int]
"""The column, which is the card's number, and the row, counted from 1 at the base."""

Spread = Mapping[Place, str]


def beside(place: Place) -> tuple[Place, ...]:
    column, row = place
    return (column - 1, row), (column + 1, row), (column, row - 1), (column, row + 1)


def against(spread: Spread, card: str, place: Place) -> str | None:
    """The key of the reason why the card cannot lie there, if there is one."""
    if place[0] != number_of(card):
        return "column"
    if place in spread:
        return "taken"
    around = beside(place)
    if place[1] > 1 and spread.keys().isdisjoint(around):
        return "loose"
    return (
        "colour" if any(colour_of(spread.get(side, card)) != colour_of(card) for side in around[:2]) else None
    )


def places_for(spread: Spread, card: str) -> list[Place]:
    column = number_of(card)
    near = {1}.union(row + (other == column) for other, row in spread if abs(other - column) <= 1)
    below = (row - 1 for other, row in spread if other == column and row > 1)
    return [(column, row) for row in sorted(near.union(below)) if not against(spread, card, (column, row))]


def makes_row(spread: Spread, place: Place) -> bool:
    """Whether a card here brings an unbroken row to three or more for the first time."""
    lengths = []
    for step in (-1, 1):
        length = 0
        while (place[0] + step * (length + 1), place[1]) in spread:
            length += 1
        lengths.append(length)
    return sum(lengths) >= 2 and max(lengths) < 3


def swept(spread: Spread, column: int) -> set[Place]:
    """With a third colour in it, the whole column and all that then has no way to a base. Else nothing."""
    if len({colour_of(card) for place, card in spread.items() if place[0] == column}) < 3:
        return set()
    loose = {place for place in spread if place[0] != column}
    held = [place for place in loose if place[1] == 1]
    loose.difference_update(held)
    while held:
        reached = loose.intersection(beside(held.pop()))
        loose -= reached
        held += reached
    return loose.union(place for place in spread if place[0] == column)
