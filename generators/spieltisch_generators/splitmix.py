"""SplitMix64 for compiled searches: a seed gives the same numbers on every machine and library version."""

import numpy as np
from numpy.typing import NDArray

from spieltisch.compiling.jit import compiled

Stream = NDArray[np.uint64]


def stream(seed: int) -> Stream:
    return np.array([seed % 2**64], np.uint64)


@compiled
def scramble(word: np.uint64) -> np.uint64:
    word = (word ^ (word >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    word = (word ^ (word >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return word ^ (word >> np.uint64(31))


@compiled
def next_word(chance: Stream) -> np.uint64:
    chance[0] += np.uint64(0x9E3779B97F4A7C15)
    return scramble(chance[0])


@compiled
def below(chance: Stream, bound: int) -> int:
    """The stream's next number, from 0 up to but not including `bound`."""
    return int(np.int64(next_word(chance) >> np.uint64(1))) % bound


@compiled
def below_small(chance: Stream, bound: int) -> int:
    """For a bound under 2**31. It spares the division of `below`, and gives other numbers."""
    return int(np.int64(next_word(chance) >> np.uint64(32)) * bound >> 32)


@compiled
def shuffle(chance: Stream, items: NDArray[np.int64]) -> None:
    for i in range(len(items) - 1, 0, -1):
        j = below_small(chance, i + 1)
        items[i], items[j] = items[j], items[i]
