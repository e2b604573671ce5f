"""Schafkopf: `strong` and `easy` against `normal`, with the same cards."""

from benchmarks.bots.figures import Figure
from benchmarks.bots.tricks import against_normal

SAMPLES = 1000


def measure(samples: int) -> list[Figure]:
    return against_normal("schafkopf", "Schafkopf", samples)
