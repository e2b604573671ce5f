"""Figures, their medians, and how they are printed."""

import math
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import median
from typing import Literal

Figures = dict[str, float]


def percentile(values: Iterable[float], percent: float) -> float:
    ordered = sorted(values)
    return ordered[math.ceil(len(ordered) * percent / 100) - 1]


def alternate(subjects: Mapping[str, Callable[[], Figures]], rounds: int) -> dict[str, list[Figures]]:
    """Each round runs every subject once, so that a machine's slow minute falls on all of them."""
    runs: dict[str, list[Figures]] = {name: [] for name in subjects}
    for number in range(rounds):
        for name, run in subjects.items():
            runs[name].append(figures := run())
            told = ", ".join(f"{figure} {shown(value)}" for figure, value in figures.items())
            print(f"{number + 1}/{rounds} {name}: {told}", file=sys.stderr)
    return runs


def shown(value: float) -> str:
    """To three digits, or as a whole number."""
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


@dataclass(frozen=True)
class Target:
    what: str
    measured: float
    relation: Literal["at least", "at most", "under"]
    bound: float
    binding: bool = True
    """Otherwise it is an aim, and missing it fails nothing."""

    @property
    def holds(self) -> bool:
        if self.relation == "at least":
            return self.measured >= self.bound
        return self.measured < self.bound or (self.relation == "at most" and self.measured == self.bound)


@dataclass
class Report:
    title: str
    subject: str
    """The heading of the first column."""
    headings: Mapping[str, str]
    runs: Mapping[str, Sequence[Figures]]
    targets: list[Target] = field(default_factory=list)

    def median(self, subject: str, figure: str) -> float:
        return median(run[figure] for run in self.runs[subject])

    def ratio(self, subject: str, other: str, figure: str) -> float:
        return self.median(subject, figure) / self.median(other, figure)

    @property
    def holds(self) -> bool:
        return all(target.holds for target in self.targets if target.binding)

    def data(self) -> dict[str, object]:
        return {
            "title": self.title,
            "medians": {name: {key: self.median(name, key) for key in self.headings} for name in self.runs},
            "targets": [{**vars(target), "holds": target.holds} for target in self.targets],
            "runs": self.runs,
        }

    def markdown(self) -> str:
        figures = markdown_table(
            [self.subject, *self.headings.values()],
            ([name, *(shown(self.median(name, key)) for key in self.headings)] for name in self.runs),
        )
        targets = markdown_table(
            ["Target", "Measured", "Wanted", "Holds"],
            (
                [
                    target.what,
                    shown(target.measured),
                    f"{'' if target.binding else 'the aim: '}{target.relation} {shown(target.bound)}",
                    "yes" if target.holds else "no",
                ]
                for target in self.targets
            ),
        )
        return "\n\n".join([f"{self.title}:", figures, *[targets] * bool(self.targets)])


def markdown_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    head, *body = (f"| {' | '.join(cells)} |" for cells in (headings, *rows))
    return "\n".join([head, "|---" * len(headings) + "|", *body])
