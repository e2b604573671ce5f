"""`spieltisch pack`. Every command loads this module, so it imports what is heavy only when it runs."""

import json
import shlex
import sys
from pathlib import Path
from typing import Annotated, Literal

import msgspec
import typer

from spieltisch.api.errors import SpieltischError
from spieltisch.api.options import split_pairs
from spieltisch.cli import pack_book, pack_files
from spieltisch.cli.flags import Db, Json, OptionPairs
from spieltisch.cli.pack_terminal import (
    MOST_PUZZLES,
    Jobs,
    Kind,
    Language,
    Name,
    changing,
    counted,
    harmless,
    progress_bar,
    reading,
    reading_pack,
    warn,
    with_workers,
)
from spieltisch.registry import installed

app = typer.Typer(no_args_is_help=True, help="Generate, check, import and export packs of puzzles.")


@app.command()
def generate(
    kind: Kind,
    name: Annotated[str, typer.Option("--pack", help="The pack to begin or to complete.")],
    count: Annotated[
        int, typer.Option(min=1, max=MOST_PUZZLES, help="How many puzzles it should hold in all.")
    ],
    level: Annotated[
        str | None,
        typer.Option(help="How hard they are, such as easy, medium or hard.", show_default="the middle one"),
    ] = None,
    options: OptionPairs = None,
    seed: Annotated[
        int | None, typer.Option(help="The same seed gives the same pack.", show_default="random")
    ] = None,
    jobs: Jobs = None,
    scheduler: Annotated[str | None, typer.Option(metavar="URL", help="Work on this Dask cluster.")] = None,
    path: Db = None,
) -> None:
    """Generate a pack of proven puzzles. Run it again to complete a pack that was interrupted."""
    from spieltisch.packs import generating

    if jobs and scheduler is not None:
        raise SpieltischError("--jobs is for this machine; a cluster uses all its workers")
    generator = installed().generator(kind)
    chosen = pack_files.with_files_read(generator, split_pairs(options or []))
    with changing(path, create=True) as db:
        recipe = generating.write_recipe(db, generator, name, count, level, chosen, seed)
        before = begun.size if (begun := db.packs.find(name)) else 0
        with progress_bar("Generating", count, before) as progress:
            pack = with_workers(
                lambda workers: generating.generate(db, workers, generator, name, recipe, progress),
                jobs,
                scheduler,
                kept="What was stored is kept, and the same command completes the pack.",
            )
    print(f"{name}: {counted(pack.size, f'{kind} puzzle')}, {pack.size - before} new, seed {recipe.seed}")
    if not (pack.served or pack.offered):
        print(f"Players get them after: spieltisch pack serve {shlex.quote(name)}")


@app.command("list")
def list_packs(as_json: Json = False, path: Db = None) -> None:
    """List the packs."""
    from rich.console import Console
    from rich.table import Table

    with reading(path) as db:
        found = [(pack, db.packs.levels(pack)) for pack in db.packs.every()]
    if as_json:
        rows = [
            {
                "name": pack.name,
                "kind": pack.kind,
                "count": pack.size,
                "complete": pack.complete,
                "levels": levels,
                "served": pack.served,
                "offered": pack.offered,
                "origin": pack.origin,
                "recipe": msgspec.to_builtins(pack.recipe) if pack.origin == "generated" else None,
            }
            for pack, levels in found
        ]
        print(json.dumps(rows, indent=2, ensure_ascii=False))
        return
    if not found:
        print("There are no packs yet. `spieltisch pack generate` makes one.")
        return
    table = Table(box=None, pad_edge=False)
    for heading in ("Pack", "Kind", "Puzzles", "Served", "Levels", "Options"):
        justify: Literal["left", "right"] = "right" if heading == "Puzzles" else "left"
        table.add_column(heading, justify=justify, no_wrap=heading in ("Kind", "Puzzles"), overflow="fold")
    for pack, levels in found:
        size = f"{pack.size} of {pack.recipe.count}" if pack.recipe and not pack.complete else str(pack.size)
        options = pack.recipe.options if pack.recipe else {}
        generator = installed().generators.get(pack.kind)
        order = [level for level in generator.levels if level in levels] if generator else levels
        chosen = " ".join(_spelled(name, str(value)) for name, value in options.items() if value != "")
        served = "offered" if pack.offered else "yes" if pack.served else "no"
        table.add_row(pack.name, pack.kind, size, served, " ".join(order), chosen)
    width = None if sys.stdout.isatty() else 1000
    Console(markup=False, highlight=False, emoji=False, width=width).print(table)


def _spelled(option: str, value: str) -> str:
    """A file's text is left out."""
    return f"{option}=…" if "\n" in value else f"{option}={value.lower()}"


@app.command()
def verify(name: Name, jobs: Jobs = None, path: Db = None) -> None:
    """Prove every puzzle of a pack anew."""
    from spieltisch.packs import verifying

    def report(number: int, fault: str) -> None:
        warn(f"puzzle {number}: {fault}")

    with reading_pack(path, installed(), name) as (db, pack):
        generator = installed().generator(pack.kind)
        with progress_bar("Verifying", pack.size) as progress:
            checked, faulty = with_workers(
                lambda workers: verifying.verify(db, workers, generator, pack, report, progress), jobs
            )
    if faulty:
        raise SpieltischError(f"the pack {name!r} has {counted(faulty, 'faulty puzzle')} among {checked}")
    print(f"{name}: {counted(checked)} verified")


@app.command()
def show(
    name: Name,
    number: Annotated[
        int | None, typer.Argument(min=1, max=MOST_PUZZLES, help="Which puzzle.", show_default="the first")
    ] = None,
    solution: Annotated[bool, typer.Option("--solution", help="Show its solution instead.")] = False,
    language: Language = "en",
    path: Db = None,
) -> None:
    """Draw one puzzle in the terminal."""
    from spieltisch.languages import nearest
    from spieltisch.packs import catalogue

    language = installed().translations.chosen(language)
    with reading_pack(path, installed(), name) as (db, pack):
        found, row = next(catalogue.PackPart(pack, number or 1).rows(db), (None, None))
    if row is None or number not in (None, found):
        raise SpieltischError(f"the pack {name!r} has no puzzle {number or 1} (it holds {pack.size})")
    generator = installed().generator(pack.kind)
    drawing = generator.show(
        generator.completed(row.puzzle()), nearest(language, generator.languages), solution
    )
    print(f"{name} #{found}: {pack.kind}, {row.level}, id {row.id}\n\n{harmless(drawing.rstrip())}")


@app.command()
def serve(
    name: Name, off: Annotated[bool, typer.Option("--off", help="Stop serving it.")] = False, path: Db = None
) -> None:
    """Let the server deal puzzles from a pack. A running server follows at once."""
    from spieltisch.packs import catalogue

    with changing(path) as db:
        catalogue.set_served(db, installed(), name, not off)
    print(f"{name}: {'not served' if off else 'served'}")


@app.command()
def offer(
    name: Name, off: Annotated[bool, typer.Option("--off", help="Stop offering it.")] = False, path: Db = None
) -> None:
    """Show a pack to players by its name. They solve it in order, and see their progress."""
    from spieltisch.packs import offering

    with changing(path) as db, db.write() as tx:
        before = offering.set_offered(tx, installed(), name, not off)
    print(
        f"{name}: {'not offered' if off else 'offered, and no longer served' if before.served else 'offered'}"
    )


@app.command()
def delete(name: Name, path: Db = None) -> None:
    """Delete a pack. Matches and replays keep their puzzles."""
    from spieltisch.packs import catalogue

    with changing(path) as db:
        pack = db.packs.get(name)
        catalogue.delete(db, pack)
    print(f"{name}: deleted, with {counted(pack.size)}")


@app.command()
def starter(
    kind: Kind, file: Annotated[Path, typer.Argument(help="starter.jsonl, beside the generator's module.")]
) -> None:
    """Write the starter pack that a generator plans. This is for its author."""
    from spieltisch.outputs import writing
    from spieltisch.packs.starters import starter_lines

    generator = installed().generator(kind)
    with writing(file) as out:
        out.writelines(lines := list(starter_lines(generator)))
    print(f"{kind}: {counted(len(lines))} written to {file}")


app.command("import")(pack_files.import_pack)
app.command("export")(pack_files.export_pack)
app.command()(pack_book.book)
