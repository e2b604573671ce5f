"""Measures the bots against outside judges. It prints a Markdown table, and fails if a target is missed.

docs/bots.md gives the method, and says how to install the judges.
"""

import argparse
import json
import pkgutil
import sys
from collections.abc import Iterable, Sequence
from importlib import import_module

from benchmarks.bots import rows
from benchmarks.bots.figures import Figure
from benchmarks.report import markdown_table
from benchmarks.wire import BenchmarkError

ROWS = {found.name.replace("_", "-"): found.name for found in pkgutil.iter_modules(rows.__path__)}


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="scripts/bench-bots", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"{', '.join(ROWS)}; default: all")
    parser.add_argument("--samples", type=int, help="positions, deals or matches; default: as in the docs")
    parser.add_argument("--json", action="store_true", help="print JSON")
    asked = parser.parse_args(arguments)
    if unknown := set(asked.rows) - set(ROWS):
        parser.error(f"there is no row {min(unknown)!r} (rows: {', '.join(ROWS)})")
    if asked.samples is not None and asked.samples < 2:
        parser.error("an interval needs at least 2 samples")

    figures: list[Figure] = []
    complete = True
    for name in asked.rows or ROWS:
        row = import_module(f"{rows.__name__}.{ROWS[name]}")
        try:
            figures += row.measure(asked.samples or row.SAMPLES)
        except BenchmarkError as error:
            print(f"error: {name}: {error}", file=sys.stderr)
            complete = False
    print(json.dumps([*map(_data, figures)], indent=2) if asked.json else _markdown(figures))
    return int(not (complete and all(figure.holds for figure in figures)))


def _data(figure: Figure) -> dict[str, object]:
    wanted = figure.wanted and figure.wanted._asdict()
    told = {"what": figure.what, "sample": figure.sample, **figure.estimate._asdict()}
    return told | {"wanted": wanted, "holds": figure.holds}


def _markdown(figures: Iterable[Figure]) -> str:
    headings = ["Figure", "Sample", "Measured", "95 % interval", "Wanted", "Holds"]
    return markdown_table(headings, map(_cells, figures))


def _cells(figure: Figure) -> list[str]:
    value, low, high = figure.estimate
    interval = f"{_shown(low)} to {_shown(high)}" if low < high else ""
    verdict = ["", ""]
    if wanted := figure.wanted:
        verdict = [f"{wanted.relation} {_shown(wanted.bound)}", "yes" if figure.holds else "no"]
    return [figure.what, figure.sample, _shown(value), interval, *verdict]


def _shown(value: float) -> str:
    return f"{value:.1f}" if abs(value) >= 10 else f"{value:.2f}"
