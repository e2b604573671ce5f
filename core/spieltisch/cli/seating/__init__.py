"""`spieltisch seating`: a plan for a club that plays with real cards."""

import re
import sys
from contextlib import nullcontext
from itertools import combinations
from pathlib import Path
from typing import Annotated

import typer

from spieltisch.api.errors import SpieltischError
from spieltisch.cli.flags import Json
from spieltisch.cli.pack_terminal import Language, warn
from spieltisch.cli.seating import listing
from spieltisch.cli.seating.names import number_of, read_names
from spieltisch.outputs import check_output, writing
from spieltisch.packs.printing.words import Words
from spieltisch.registry import installed
from spieltisch.seating import MOST_PLAYERS, SeatingRequest

_PIPE = Path("-")
_PDF = "PDF"


def seating(
    seats: Annotated[
        str,
        typer.Option(
            metavar="S", help="Seats at a table. With 4,3 some tables have three, so that fewer sit out."
        ),
    ],
    rounds: Annotated[int, typer.Option(metavar="R", help="How many rounds are played.")],
    players: Annotated[
        int | None, typer.Option(metavar="N", min=2, max=MOST_PLAYERS, help="How many play.")
    ] = None,
    names_file: Annotated[
        Path | None, typer.Option("--names", help="A name on each line, or CSV with a column Name.")
    ] = None,
    apart: Annotated[
        list[str] | None, typer.Option(metavar="A+B", help="Keep these players apart; repeatable.")
    ] = None,
    seconds: Annotated[float, typer.Option(min=0, max=3600, help="The longest time to search.")] = 20,
    seed: Annotated[int, typer.Option(min=0, help="Another number gives another plan.")] = 0,
    as_json: Json = False,
    csv: Annotated[Path | None, typer.Option(help="Write this CSV file, or - for standard output.")] = None,
    pdf: Annotated[Path | None, typer.Option(help="Write this PDF file.", rich_help_panel=_PDF)] = None,
    title: Annotated[str, typer.Option(help="A heading for every page.", rich_help_panel=_PDF)] = "",
    paper: Annotated[str, typer.Option(help="a4, a5, a3, letter or legal.", rich_help_panel=_PDF)] = "a4",
    font: Annotated[
        Path | None, typer.Option(help="A TrueType font, for names in other scripts.", rich_help_panel=_PDF)
    ] = None,
    language: Language = "en",
) -> None:
    """Plan who sits with whom in each round, so that few people meet twice."""
    names = _names(players, names_file)
    request = SeatingRequest(
        tuple(range(1, len(names) + 1)),
        _sizes(seats),
        rounds,
        apart=tuple(pair for group in apart or () for pair in _pairs(group, names)),
        seconds=seconds,
        seed=seed,
    )
    words = Words(language)
    _check_outputs(
        [path for path in (csv, pdf) if path], [path for path in (names_file, font) if path], as_json
    )
    if pdf:
        from spieltisch.cli.seating.printout import Printout

        printout = Printout(names, words, title, paper, font)

    plan = installed().seating_planner().plan(request)

    if csv:
        with nullcontext(sys.stdout.buffer) if csv == _PIPE else writing(csv) as out:
            out.write(listing.as_csv(plan, names).encode("utf-8-sig"))
    if pdf:
        with nullcontext(sys.stdout.buffer) if pdf == _PIPE else writing(pdf) as out:
            printout.write(plan, out)
    if as_json:
        print(listing.as_json(plan, names if names_file else None))
    elif not (csv or pdf):
        table = listing.as_table(plan, names, words)
        print(table.encode(sys.stdout.encoding, "backslashreplace").decode(sys.stdout.encoding))
    for line in listing.verdict(request, plan, words):
        warn(line) if as_json or csv or pdf else print(line)


def _names(players: int | None, file: Path | None) -> list[str]:
    if file is None:
        if players is None:
            raise SpieltischError("say who plays, with --players N or --names FILE")
        return [str(number + 1) for number in range(players)]
    names = read_names(file)
    if players not in (None, len(names)):
        raise SpieltischError(f"--players is {players}, but {file} has {len(names)} names")
    return names


def _sizes(seats: str) -> tuple[int, ...]:
    if not re.fullmatch(r"\s*[0-9]{1,4}(\s*,\s*[0-9]{1,4})*\s*", seats):
        raise SpieltischError(f"--seats is a number such as 4, or a list such as 4,3, and not {seats!r}")
    return tuple(dict.fromkeys(map(int, seats.split(","))))


def _pairs(group: str, names: list[str]) -> list[tuple[int, int]]:
    members = {number_of(word, names) for word in group.split("+" if "+" in group else ",")}
    if len(members) < 2:
        raise SpieltischError(f"--apart takes two or more players, as in 1+2, and not {group!r}")
    return list(combinations(sorted(members), 2))


def _check_outputs(outputs: list[Path], inputs: list[Path], as_json: bool) -> None:
    """Before the search, which may take a while."""
    if outputs.count(_PIPE) + as_json > 1:
        raise SpieltischError("only one of --json, --csv and --pdf can go to standard output")
    files = [path for path in outputs if path != _PIPE]
    if len({path.resolve() for path in files}) < len(files):
        raise SpieltischError("--csv and --pdf name the same file")
    for path in files:
        check_output(path)
        if path.exists() and any(map(path.samefile, inputs)):
            raise SpieltischError(f"{path} is what the plan is made from; choose another name")
