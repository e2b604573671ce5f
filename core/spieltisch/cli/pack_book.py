"""`spieltisch pack book`, and what `pack export` shares with it: the flags, and writing PDFs and pictures."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, BinaryIO

import typer

from spieltisch.api.errors import SpieltischError
from spieltisch.cli.flags import Db
from spieltisch.cli.pack_terminal import MOST_PUZZLES, Language, counted, progress_bar, reading_pack, warn
from spieltisch.generator import Generator
from spieltisch.outputs import check_output, writing
from spieltisch.registry import installed

if TYPE_CHECKING:
    from spieltisch.packs.printing.design import Design
    from spieltisch.packs.printing.pagination import Plan
    from spieltisch.store.packs import Pack, PuzzleRow

PRINT = "Print"

First = Annotated[
    int, typer.Option("--from", min=1, max=MOST_PUZZLES, help="Begin at the puzzle with this number.")
]
Count = Annotated[
    int | None, typer.Option(min=1, max=MOST_PUZZLES, help="Take at most this many puzzles of a pack.")
]
Level = Annotated[str | None, typer.Option(help="Take only puzzles of this level.")]
Paper = Annotated[str, typer.Option(help="a4, a5, a3, letter, legal or 6x9.", rich_help_panel=PRINT)]
PerPage = Annotated[
    int | None,
    typer.Option(
        help="How many puzzles a page holds.", show_default="by kind and paper", rich_help_panel=PRINT
    ),
]
LargePrint = Annotated[
    bool, typer.Option("--large-print", help="Larger type and fewer puzzles a page.", rich_help_panel=PRINT)
]
Gutter = Annotated[
    int | None,
    typer.Option(min=0, max=30, metavar="MM", help="More margin at the binding.", rich_help_panel=PRINT),
]
Font = Annotated[
    Path | None, typer.Option(help="A TrueType file.", show_default="Noto Sans", rich_help_panel=PRINT)
]
BoldFont = Annotated[
    Path | None, typer.Option(help="A TrueType file for headings and givens.", rich_help_panel=PRINT)
]


def book(
    file: Annotated[Path, typer.Argument(help="The PDF to write.")],
    names: Annotated[list[str], typer.Argument(metavar="PACK...", help="The packs, in the book's order.")],
    title: Annotated[
        str | None,
        typer.Option(help="The book's title.", show_default="the file's name", rich_help_panel=PRINT),
    ] = None,
    paper: Paper = "a4",
    per_page: PerPage = None,
    large_print: LargePrint = False,
    gutter: Gutter = None,
    font: Font = None,
    bold_font: BoldFont = None,
    first: First = 1,
    count: Count = None,
    level: Level = None,
    language: Language = "en",
    solutions: Annotated[bool, typer.Option(help="Print the solutions at the back.")] = True,
    path: Db = None,
) -> None:
    """Make a book for a printer: title page, contents, rules, a section for each level, and solutions."""
    from spieltisch.packs.catalogue import PackPart
    from spieltisch.packs.exporting import check_part
    from spieltisch.packs.printing import pagination, sections
    from spieltisch.packs.printing.design import Design
    from spieltisch.store.location import database_location, file_of

    if file.suffix.lower() != ".pdf":
        raise SpieltischError(f"name the book's file first, with the suffix .pdf, and not {str(file)!r}")
    check_output(file, file_of(database_location(path)))
    title = file.stem if title is None else title
    design = Design(title, paper, per_page, language, solutions, large_print, gutter, font, bold_font)
    packs, contents = [], []
    for name in names:
        with reading_pack(path, installed(), name) as (db, pack):
            generator, part = installed().generator(pack.kind), PackPart(pack, first, count, level)
            check_part(db, generator, part, "pdf")
            packs.append(pack)
            contents.append(sections.whole_pack(generator, part.rows(db), design))
    chapters, copies = sections.by_level(contents, design)
    with writing(file, file_of(database_location(path))) as out:
        pages = _write(lambda: pagination.plan_book(chapters, design), design, out)
    print(f"{file}: {counted(sum(len(each.items) for each in chapters))} on {counted(pages, 'page')}")
    if copies:
        warn(f"{counted(copies, 'duplicate')} left out")
    for pack in packs:
        warn_if_served(pack)


def write_booklet(
    generator: Generator[Any], numbered: Iterable[tuple[int, "PuzzleRow"]], design: "Design", out: BinaryIO
) -> int:
    from spieltisch.packs.printing import pagination, sections

    section = sections.whole_pack(generator, numbered, design)
    _write(lambda: pagination.plan_booklet(section, design), design, out)
    return len(section.items)


def _write(planner: Callable[[], "Plan"], design: "Design", out: BinaryIO) -> int:
    """The fonts decide where lines break, so the plan is made with them. It gives the number of pages."""
    from spieltisch.packs.printing.book import write_pdf
    from spieltisch.packs.printing.fonts import Fonts

    fonts = Fonts(design.font, design.bold_font)
    with fonts.in_use():
        plan = planner()
        with progress_bar("Pages", len(plan.pages)) as progress:
            write_pdf(plan, design, fonts, out, progress)
    return len(plan.pages)


def write_pictures(
    pack: "Pack", drawn: Iterable[tuple[int, bool, bytes]], folder: Path, format: str, database: Path | None
) -> int:
    """As `sunday-007.svg` and `sunday-007-solution.svg`. It gives the number of puzzles."""
    if folder.exists() and not folder.is_dir():
        raise SpieltischError(f"{folder} is not a folder; each puzzle gets a file of its own")
    stem, digits, written = re.sub(r"\W+", "-", pack.name).strip("-") or pack.kind, len(str(pack.size)), 0
    with progress_bar("Drawing", None) as progress:
        for number, solution, picture in drawn:
            folder.mkdir(parents=True, exist_ok=True)
            with writing(
                folder / f"{stem}-{number:0{digits}}{'-solution' * solution}.{format}", database
            ) as out:
                out.write(picture)
            progress(written := written + (not solution))
    return written


def warn_if_served(pack: "Pack") -> None:
    if pack.served:
        warn(f"warning: the pack {pack.name!r} is served, so this gives away puzzles that players may get")
