"""`spieltisch pack import` and `spieltisch pack export`."""

import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, Any

import typer

from spieltisch.api.errors import SpieltischError
from spieltisch.api.options import describe
from spieltisch.cli import pack_book
from spieltisch.cli.flags import Db
from spieltisch.cli.pack_terminal import (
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
from spieltisch.generator import Generator
from spieltisch.outputs import check_output, writing
from spieltisch.paths import expanded
from spieltisch.registry import installed

_PIPE = Path("-")


def with_files_read(generator: Generator[Any], options: dict[str, str]) -> dict[str, str]:
    """The recipe holds a file's text and not its name, as workers may be on other machines."""
    from spieltisch.decoding import text_of

    def read(path: Path, most: int) -> str:
        if path.stat().st_size >= most or not path.is_file():
            raise SpieltischError(f"{path} must be a file of less than {most // 1024} kB")
        return text_of(path, most).strip() + "\n"

    files = {option.name: option.longest or 0 for option in describe(generator.options_type) if option.file}
    return {
        name: read(expanded(value), files[name]) if name in files else value
        for name, value in options.items()
    }


def import_pack(
    kind: Kind,
    file: Annotated[Path, typer.Argument(help="The file, or - for standard input.")],
    name: Annotated[str, typer.Option("--pack", help="The pack to begin or to add to.")],
    jobs: Jobs = None,
    path: Db = None,
) -> None:
    """Prove and grade the puzzles of a file, and add them to a pack."""
    from spieltisch.decoding import lines_of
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
    file: Annotated[
        Path, typer.Argument(help="The file, or - for standard output. For pictures, a folder.")
    ] = _PIPE,
    format: Annotated[
        str | None,
        typer.Option(help="jsonl, csv, pdf, svg, png, or one of the kind's own.", show_default="by suffix"),
    ] = None,
    first: pack_book.First = 1,
    count: pack_book.Count = None,
    level: pack_book.Level = None,
    title: Annotated[
        str | None,
        typer.Option(
            help="A heading for every page.", show_default="the pack's name", rich_help_panel=pack_book.PRINT
        ),
    ] = None,
    paper: pack_book.Paper = "a4",
    per_page: pack_book.PerPage = None,
    large_print: pack_book.LargePrint = False,
    gutter: pack_book.Gutter = None,
    font: pack_book.Font = None,
    bold_font: pack_book.BoldFont = None,
    language: Language = "en",
    solutions: Annotated[
        bool, typer.Option(help="Include the solutions, and the seeds that give them away.")
    ] = True,
    path: Db = None,
) -> None:
    """Write a pack, or part of it, as data, as a booklet to print, or as pictures."""
    from spieltisch.packs import catalogue, exporting
    from spieltisch.packs.printing.design import Design
    from spieltisch.store.location import database_location, file_of

    title, database = name if title is None else title, file_of(database_location(path))
    design = Design(title, paper, per_page, language, solutions, large_print, gutter, font, bold_font)
    if file != _PIPE:
        check_output(file, database)
    with reading_pack(path, installed(), name) as (db, pack):
        generator, part = installed().generators.get(pack.kind), catalogue.PackPart(pack, first, count, level)
        format = format.lower() if format else exporting.format_of(file, generator)
        exporting.check_part(db, generator, part, format)
        if generator and format in exporting.PICTURES:
            from spieltisch.packs.printing.pictures import pictures

            if file == _PIPE or file.suffix.lower() == f".{format}":
                raise SpieltischError(f"each puzzle gets a file, so name a folder, with --format {format}")
            drawn = pictures(generator, part.rows(db), format, design)
            written = pack_book.write_pictures(pack, drawn, file, format, database)
        elif file == _PIPE and format == "pdf" and sys.stdout.isatty():
            raise SpieltischError("name a file for the PDF")
        else:
            with nullcontext(sys.stdout.buffer) if file == _PIPE else writing(file, database) as out:
                if generator and format == "pdf":
                    written = pack_book.write_booklet(generator, part.rows(db), design, out)
                else:
                    written = exporting.export(db, generator, part, format, out, solutions=solutions)
                out.flush()
    if file != _PIPE and (file.is_file() or file.is_dir()):
        warn(f"{file}: {counted(written)}")
    if format in exporting.DRAWN:
        pack_book.warn_if_served(pack)
