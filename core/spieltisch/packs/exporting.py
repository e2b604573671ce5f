"""Writes part of a pack in one of the formats that its kind has."""

import codecs
import csv
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, BinaryIO

from sqlite_utils import Database

from spieltisch.api.errors import SpieltischError
from spieltisch.generator import Generator
from spieltisch.packs.booklet import Design, write_booklet
from spieltisch.packs.catalogue import Part, check_level
from spieltisch.packs.records import csv_row, json_line
from spieltisch.store.entry import ENVELOPE


def formats(generator: Generator[Any] | None) -> list[str]:
    """Our own formats need no generator, so a pack can be saved after its plugin is gone."""
    if generator is None:
        return ["jsonl", "csv"]
    return ["jsonl", "csv", *generator.formats, *(["pdf"] if generator.per_page else [])]


def export(
    db: Database, generator: Generator[Any] | None, part: Part, format: str, out: BinaryIO, design: Design
) -> int:
    """Write the part, and tell how many puzzles it has."""
    kind = part.pack.kind
    if format not in formats(generator):
        raise SpieltischError(f"{kind} has no format {format!r} (formats: {', '.join(formats(generator))})")
    if generator and part.level is not None:
        check_level(generator, part.level)
    if next(part.entries(db), None) is None:
        which = f"{part.level} puzzle" if part.level else "puzzle"
        raise SpieltischError(f"the pack {part.pack.name!r} has no {which} from number {part.first} on")
    if format == "csv":
        return _write_csv(db, part, out)
    if generator and format == "pdf":
        return write_booklet(generator, part.entries(db), out, design)
    written = 0
    for _, entry in part.entries(db):
        if generator and format != "jsonl":
            out.write(generator.write(entry.puzzle(), format).encode())
        else:
            out.write(json_line(entry.fields(kind)))
        written += 1
    return written


def _write_csv(db: Database, part: Part, out: BinaryIO) -> int:
    columns: dict[str, Any] = dict.fromkeys(ENVELOPE)
    count, plain = 0, True
    for _, entry in part.entries(db):
        columns |= entry.puzzle()
        count, plain = count + 1, plain and entry.data.isascii()
    if not plain:
        # Without the mark, Excel takes the file for Windows-1252.
        out.write(codecs.BOM_UTF8)
    writer = csv.writer(codecs.getwriter("utf-8")(out))
    writer.writerow(csv_row({name: name for name in columns}, columns))
    for _, entry in replace(part, count=count).entries(db):
        fields = entry.fields(part.pack.kind)
        if entry.seed is None:
            del fields["seed"]
        writer.writerow(csv_row(fields, columns))
    return count


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is whole."""
    if path.exists() and not path.is_file():
        with path.open("wb") as device:
            yield device
        return
    target = path.resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        file = draft.open("xb")
    except OSError as error:
        raise SpieltischError(f"cannot write {path}: {error.strerror}") from None
    try:
        with file:
            if target.exists():
                shutil.copymode(target, draft)
            yield file
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
