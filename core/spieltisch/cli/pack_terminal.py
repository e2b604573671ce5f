"""What the `pack` commands share: the database, the workers, the progress bar and Ctrl-C."""

import sys
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from spieltisch import texts

if TYPE_CHECKING:
    from spieltisch.packs.workers import Workers
    from spieltisch.registry import Registry
    from spieltisch.store import BlockingStore
    from spieltisch.store.packs import Pack

T = TypeVar("T")

MOST_PUZZLES = 10**9

Name = Annotated[str, typer.Argument(help="The pack.")]
Kind = Annotated[str, typer.Argument(help="The kind of puzzle; `spieltisch plugins` lists the generators.")]
Jobs = Annotated[
    int | None, typer.Option(min=0, max=1024, help="Processes; 0 is one for each core.", show_default="0")
]
Language = Annotated[str, typer.Option("--language", "--lang", help="One that `spieltisch languages` lists.")]


def changing(given: str | None, *, create: bool = False) -> AbstractContextManager["BlockingStore"]:
    from spieltisch.store.location import database_location
    from spieltisch.store.opening import open_blocking

    return open_blocking(database_location(given), create=create)


def reading(given: str | None, name: str | None = None) -> AbstractContextManager["BlockingStore"]:
    """Before there is a database at the default place, there are no packs but the starter packs."""
    from spieltisch.store.location import database_location
    from spieltisch.store.opening import read_database
    from spieltisch.store.sqlite.reading import empty_database

    location = database_location(given)
    absent = isinstance(location, Path) and not location.exists()
    if given is None and absent and (name is None or name.startswith("starter:")):
        return empty_database()
    return read_database(location)


@contextmanager
def reading_pack(
    given: str | None, registry: "Registry", name: str
) -> Iterator[tuple["BlockingStore", "Pack"]]:
    from spieltisch.packs.catalogue import look_up
    from spieltisch.store.sqlite.reading import empty_database

    with reading(given, name) as stored, look_up(stored, registry, name, empty_database) as found:
        yield found


def with_workers(
    work: Callable[["Workers"], Awaitable[T]], jobs: int | None, scheduler: str | None = None, kept: str = ""
) -> T:
    """Run `work` to its end. After Ctrl-C, `kept` tells the user what is not lost."""
    import trio

    from spieltisch.packs.cluster import cluster_workers
    from spieltisch.packs.workers import local_workers

    async def main() -> T:
        async with (
            local_workers(jobs or None) if scheduler is None else cluster_workers(scheduler) as workers
        ):
            return await work(workers)

    try:
        return trio.run(main)
    except (KeyboardInterrupt, BaseExceptionGroup) as failure:
        if isinstance(failure, BaseExceptionGroup) and not failure.subgroup(KeyboardInterrupt):
            raise
        warn(f"Interrupted. {kept}".strip())
        raise typer.Exit(130) from None


@contextmanager
def progress_bar(title: str, total: int | None, done: int = 0) -> Iterator[Callable[[int], None]]:
    """Yields a function that takes how many are done. Only a terminal is shown the bar."""
    from rich import progress
    from rich.console import Console

    console = Console(stderr=True)
    clock = progress.TimeRemainingColumn() if total else progress.TimeElapsedColumn()
    columns = progress.TextColumn(title), progress.BarColumn(), progress.MofNCompleteColumn(), clock
    with progress.Progress(
        *columns, console=console, transient=True, refresh_per_second=4, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task(title, total=total, completed=done)
        yield lambda count: bar.update(task, completed=count)


def harmless(text: str) -> str:
    """Text from a file, with nothing in it that a terminal would obey."""
    return "".join(
        sign if sign.isprintable() or sign in "\n\u00a0\u202f" else repr(sign)[1:-1] for sign in text
    )


def warn(line: str) -> None:
    print(harmless(line[:500].replace("\n", " ")), file=sys.stderr)


def counted(count: int, thing: str = "puzzle") -> str:
    return texts.counted(count, thing)
