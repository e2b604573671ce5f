"""Writes part of a pack in one of the formats that its kind has."""

import codecs
import csv
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

from spieltisch.api.errors import SpieltischError
from spieltisch.generator import Generator
from spieltisch.packs.catalogue import PackPart, check_level
from spieltisch.packs.envelope import Unwrapped, wrapped
from spieltisch.packs.records import csv_row, json_line
from spieltisch.store import BlockingStore
from spieltisch.store.packs import PuzzleRow

PICTURES = ("svg", "png")
DRAWN = ("pdf", *PICTURES)


def formats(generator: Generator[Any] | None) -> list[str]:
    """Our own formats need no generator, so a pack can be saved after its plugin is gone."""
    if generator is None:
        return ["jsonl", "csv"]
    return ["jsonl", "csv", *generator.formats, *(DRAWN if generator.per_page else [])]


def format_of(file: Path, generator: Generator[Any] | None) -> str:
    """By its suffix. A name without one, such as that of standard output, gets JSON Lines."""
    format = file.suffix.lower().removeprefix(".") or "jsonl"
    if format not in (known := formats(generator)):
        raise SpieltischError(
            f"the suffix {file.suffix} names no format of this pack;"
            f" use one of {', '.join(known)} as the suffix, or with --format"
        )
    return format


def check_part(db: BlockingStore, generator: Generator[Any] | None, part: PackPart, format: str) -> None:
    """That it has puzzles, and that they can be written in that format."""
    if format not in (known := formats(generator)):
        raise SpieltischError(f"{part.pack.kind} has no format {format!r} (formats: {', '.join(known)})")
    if generator and part.level is not None:
        check_level(generator, part.level)
    if next(part.rows(db), None) is None:
        which = f"{part.level} puzzle" if part.level else "puzzle"
        raise SpieltischError(f"the pack {part.pack.name!r} has no {which} from number {part.first} on")


def export(
    db: BlockingStore,
    generator: Generator[Any] | None,
    part: PackPart,
    format: str,
    out: BinaryIO,
    *,
    solutions: bool = True,
) -> int:
    """Write the part as data, and tell how many puzzles it has."""
    kind = part.pack.kind
    fields_of: Callable[[PuzzleRow], dict[str, Any]] = (
        partial(_whole, generator, kind) if solutions else partial(_unsolved, generator, kind)
    )
    if format == "csv":
        return _write_csv(db, part, fields_of, out)
    written = 0
    for _, row in part.rows(db):
        fields = fields_of(row)
        if generator and format != "jsonl":
            out.write(_own_format(generator, fields, format).encode())
        else:
            out.write(json_line(fields))
        written += 1
    return written


def _whole(generator: Generator[Any] | None, kind: str, row: PuzzleRow) -> dict[str, Any]:
    fields = wrapped(kind, row)
    return fields | generator.completed(Unwrapped.of(fields).puzzle) if generator else fields


def _unsolved(generator: Generator[Any] | None, kind: str, row: PuzzleRow) -> dict[str, Any]:
    """The seed goes too, since the generator makes the solution from it."""
    if generator is None:
        raise SpieltischError(f"only the {kind} generator knows what its solutions are, and it is missing")
    fields = _whole(generator, kind, row)
    if fields.keys().isdisjoint(generator.solution_fields):
        raise SpieltischError(
            f"{kind} puzzles cannot be exported without solutions: their data has no solution apart from the"
            " puzzle itself"
        )
    return {name: value for name, value in fields.items() if name not in ("seed", *generator.solution_fields)}


def _own_format(generator: Generator[Any], fields: dict[str, Any], format: str) -> str:
    """A format cannot leak what its writer is not given."""
    try:
        return generator.write(Unwrapped.of(fields).puzzle, format)
    except KeyError as missing:
        if any(name in missing.args for name in generator.solution_fields):
            raise SpieltischError(f"the format {format!r} cannot be written without solutions") from None
        raise


def _write_csv(
    db: BlockingStore, part: PackPart, fields_of: Callable[[PuzzleRow], dict[str, Any]], out: BinaryIO
) -> int:
    columns: dict[str, Any] = {}
    count, plain = 0, True
    for _, row in part.rows(db):
        columns |= fields_of(row)
        count, plain = count + 1, plain and row.data.isascii()
    if not plain:
        # Without the mark, Excel takes the file for Windows-1252.
        out.write(codecs.BOM_UTF8)
    writer = csv.writer(codecs.getwriter("utf-8")(out))
    writer.writerow(csv_row({name: name for name in columns}, columns))
    for _, row in replace(part, count=count).rows(db):
        fields = fields_of(row)
        if row.seed is None:
            fields.pop("seed", None)
        writer.writerow(csv_row(fields, columns))
    return count
