"""Changed copies of the tuples that a frozen state is made of."""

from collections.abc import Iterable
from typing import TypeVar

__all__ = ["put", "without"]

T = TypeVar("T")


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """`items` with `item` in place of the one at `index`."""
    return (*items[:index], item, *items[index + 1 :])


def without(items: tuple[T, ...], taken: Iterable[T]) -> tuple[T, ...]:
    """`items` less one of each that is taken. It raises `ValueError` for one that is not there."""
    left = list(items)
    for item in taken:
        left.remove(item)
    return tuple(left)
