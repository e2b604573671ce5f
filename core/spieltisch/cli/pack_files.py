"""`spieltisch pack import` and `spieltisch pack export`."""

import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from spieltisch.api.errors import SpieltischError
from spieltisch.cli.flags import Db
from spieltisch.cli.pack_terminal import (
    MOST_PUZZLES,
    Jobs,
    Kind,
    Language,
    Name,
    changing,
    counted,
    progress_bar,
    reading_pack,
    warn,
    with_workers,
)
from spieltisch.outputs import check_output, writing
from spieltisch.registry import installed

_PIPE = Path("-")
_BOOKLET = "PDF booklet"


def import_pack(
    kind: Kind,
    file: Annotated[Path, typer.Argument(help="The file, or - for standard input.")],
    name: Annotated[str, typer.Option("--pack", help="The pack to begin or to add to.")],
    jobs: Jobs = None,
    path: Db = None,
) -> None:
    """Prove and grade the puzzles of a file, and add them to a pack."""
    from spieltisch.packs.decoding import lines_of
    from spieltisch.packs.importing import import_puzzles

    def report(line: int, fault: str) -> None:
        warn(f"line {line}: {fault}")

    generator = installed().generator(kind)
    source = open(sys.stdin.fileno(), "rb", closefd=False) if file == _PIPE else file.open("rb")  # noqa: SIM115
    with source, changing(path, create=True) as db, progress_bar("Importing", None) as progress:
        tally = with_workers(
            lambda workers: import_puzzles(db, workers, generator, name, lines_of(source), report, progress),
            jobs,
            kept="What was stored is kept, and the same command imports the rest.",
        )
    skipped = counted(tally.duplicates, "duplicate")
    print(f"{name}: {counted(tally.added)} imported, {skipped} skipped, {tally.refused} refused", flush=True)
    if tally.refused:
        raise SpieltischError(f"{tally.refused} of {counted(tally.found)} could not be imported")


def export_pack(
    name: Name,
    file: Annotated[Path, typer.Argument(help="The file, or - for standard output.")] = _PIPE,
    format: Annotated[
        str | None,
        typer.Option(help="jsonl, csv, pdf, or one of the kind's own.", show_default="by suffix"),
    ] = None,
    first: Annotated[int, typer.Option("--from", min=1, max=MOST_PUZZLES, help="Begin at this number.")] = 1,
    count: Annotated[int | None, typer.Option(min=1, max=MOST_PUZZLES, help="At most so many.")] = None,
    level: Annotated[str | None, typer.Option(help="Only this level.")] = None,
    title: Annotated[
        str | None,
        typer.Option(help="On every page.", show_default="the pack's name", rich_help_panel=_BOOKLET),
    ] = None,
    paper: Annotated[str, typer.Option(help="a4, a5, a3, letter or legal.", rich_help_panel=_BOOKLET)] = "a4",
    per_page: Annotated[
        int | None, typer.Option(help="Puzzles a page.", show_default="by kind", rich_help_panel=_BOOKLET)
    ] = None,
    language: Language = "en",
    solutions: Annotated[bool, typer.Option(help="Without them, the seeds are left out too.")] = True,
    path: Db = None,
) -> None:
    """Write a pack, or part of it, as data or as a booklet to print."""
    from spieltisch.packs import catalogue, exporting
    from spieltisch.packs.booklet import Design
    from spieltisch.store.location import database_path

    if file != _PIPE:
        check_output(file, database_path(path))
    with reading_pack(path, installed(), name) as (db, pack):
        generator = installed().generators.get(pack.kind)
        format = format.lower() if format else exporting.format_of(file, generator)
        if file == _PIPE and format == "pdf" and sys.stdout.isatty():
            raise SpieltischError("name a file for the PDF")
        part = catalogue.Part(pack, first, count, level)
        design = Design(name if title is None else title, paper, per_page, language, solutions)
        with nullcontext(sys.stdout.buffer) if file == _PIPE else writing(file, database_path(path)) as out:
            written = exporting.export(db, generator, part, format, out, design)
            out.flush()
    if file != _PIPE and file.is_file():
        warn(f"{file}: {counted(written)}")
    if format == "pdf" and pack.served:
        warn(f"warning: the pack {name!r} is served, so this booklet gives away puzzles that players may get")
