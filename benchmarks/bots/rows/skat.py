"""Skat: `strong` and `easy` against `normal`, with the same cards."""

from benchmarks.bots.figures import Figure
from benchmarks.bots.tricks import against_normal

SAMPLES = 700


def measure(samples: int) -> list[Figure]:
    return against_normal("skat", "Skat", samples)
