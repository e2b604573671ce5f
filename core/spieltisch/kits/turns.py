"""Who comes after whom."""

from collections.abc import Container

__all__ = ["next_seat", "seats_after"]


def seats_after(seat: int, seats: int, skip: Container[int] = ()) -> list[int]:
    """Once round the table, clockwise from the next seat and ending with `seat` itself."""
    return [other for step in range(1, seats + 1) if (other := (seat + step) % seats) not in skip]


def next_seat(seat: int, seats: int, skip: Container[int] = ()) -> int:
    return seats_after(seat, seats, skip)[0]
