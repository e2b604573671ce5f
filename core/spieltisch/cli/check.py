"""`spieltisch check`."""

import os
import tempfile
from pathlib import Path
from textwrap import indent
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from spieltisch.api.errors import SpieltischError
from spieltisch.api.game import AnyGame
from spieltisch.generator import Generator
from spieltisch.registry import installed

if TYPE_CHECKING:
    from spieltisch.conformance import Report


def check(
    game: Annotated[
        str | None,
        typer.Argument(
            metavar="[GAME|KIND]", help="A game's id or alias, or a kind of puzzle.", show_default=False
        ),
    ] = None,
    every: Annotated[bool, typer.Option("--all", help="Check every installed game.")] = False,
    matches: Annotated[int, typer.Option(min=1, help="Matches for each game.")] = 50,
    puzzles: Annotated[int, typer.Option(min=3, help="Puzzles of each level, for a generator.")] = 5,
    only: Annotated[
        Literal["game", "generator"] | None,
        typer.Option(help="Check only the game or only the generator. --all alone checks games."),
    ] = None,
    seed: Annotated[int, typer.Option(help="Another seed gives other matches and puzzles.")] = 0,
    jobs: Annotated[int, typer.Option(min=0, help="Processes; 0 is one for each core.")] = 1,
    match: Annotated[
        int | None,
        typer.Option(min=0, help="Play only the match of this number, as a fault's report names it."),
    ] = None,
    until: Annotated[
        int | None, typer.Option(min=1, help="With --match: stop after this many inputs.")
    ] = None,
    keep: Annotated[
        bool, typer.Option("--keep", help="Save a match in the game's records/, for later checks.")
    ] = False,
) -> None:
    """Find a game's faults by playing seeded random matches, and a generator's by making puzzles."""
    from spieltisch import generator_checks
    from spieltisch.conformance import check_match
    from spieltisch.conformance.dealing import trial_fault
    from spieltisch.conformance.peer_modes import can_be_dealt
    from spieltisch.conformance.phone import phone_shortfalls

    if until is not None and match is None:
        raise SpieltischError("--until needs --match")
    if match is not None or keep:
        if only == "generator":
            raise SpieltischError("--match and --keep are for games")
        only = "game"
    games, generators = _chosen(game, every, only)
    failed = []
    for found in games:
        if match is None:
            report = _with_progress(found, matches, seed, jobs or os.cpu_count() or 1)
        else:
            report = check_match(found, match, seed=seed, until=until)
        recorded = any(finding.record and finding.check != "texts" for finding in report.findings)
        print(report.text(Path(tempfile.mkdtemp(prefix="spieltisch-")) if recorded else None), flush=True)
        if report.findings:
            failed.append(found.id)
            continue
        if can_be_dealt(found) and not found.peers and (fault := trial_fault(found)):
            warning = f"a peer who hosts this game will know all its secrets, since {fault.message}"
            print(indent(f"[dealing] warning: {warning}", "  "))
        for shortfall in phone_shortfalls(found, seed) if match is None else ():
            print(f"  [phone] warning: {shortfall}")
        if keep:
            print(f"kept {_keep(found, report)}")
    for generator in generators:
        result = generator_checks.check(generator, puzzles, seed=seed, games=installed().games.values())
        print(result.text(), flush=True)
        if result.findings:
            failed.append(f"the {generator.kind} generator")
    if every:
        failed += [f"the plugin {plugin.name}" for plugin in installed().plugins.values() if plugin.problems]
    if failed:
        raise SpieltischError(f"the check failed for {', '.join(failed)}")


def _chosen(
    name: str | None, every: bool, only: str | None
) -> tuple[list[type[AnyGame]], list[Generator[Any]]]:
    if every == (name is not None):
        raise SpieltischError("name one game or kind of puzzle, or give --all")
    registry = installed()
    if only == "generator":
        return [], list(map(registry.generator, sorted(registry.generators) if name is None else [name]))
    if name is None:
        return [game for _, game in sorted(registry.games.items())], []
    generators = [registry.generators[name]] if name in registry.generators and only is None else []
    return [] if generators and not registry.knows(name) else [registry.find_game(name)[0]], generators


def _with_progress(game: type[AnyGame], matches: int, seed: int, jobs: int) -> "Report":
    from rich.console import Console
    from rich.progress import Progress

    from spieltisch import conformance

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(game.id, total=matches)
        return conformance.check(game, matches, seed=seed, jobs=jobs, progress=lambda: bar.advance(task))


def _keep(game: type[AnyGame], report: "Report") -> Path:
    from spieltisch.conformance.kept import keep
    from spieltisch.conformance.setups import manner_of

    if not report.records:
        raise SpieltischError("no match was played, so there is no record to keep")
    _, record = min(
        report.records.items(),
        key=lambda pair: (manner_of(pair[0]) != "moves", not pair[1].outcome, len(pair[1].inputs)),
    )
    return keep(game, record)
