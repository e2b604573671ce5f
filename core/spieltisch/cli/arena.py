"""`spieltisch arena`."""

import json
from typing import TYPE_CHECKING, Annotated

import msgspec
import typer

from spieltisch.api.options import split_pairs
from spieltisch.cli.flags import Json, OptionPairs
from spieltisch.cli.pack_terminal import Jobs, progress_bar, warn
from spieltisch.registry import installed

if TYPE_CHECKING:
    from spieltisch.arena import Totals

MOST_MATCHES = 100_000


def arena(
    game: Annotated[str, typer.Argument(help="The game; `spieltisch games` lists them.")],
    bots: Annotated[str, typer.Option(metavar="A,B[,…]", help="One bot for each seat.")] = "normal,random",
    matches: Annotated[int, typer.Option(min=1, max=MOST_MATCHES, help="How many matches.")] = 100,
    option: OptionPairs = None,
    seed: Annotated[int, typer.Option(help="The same seed gives the same matches.")] = 0,
    jobs: Jobs = None,
    as_json: Json = False,
) -> None:
    """Let bots play each other, with rotating seats, and count their wins."""
    from spieltisch.arena import Contest, play_matches, tally
    from spieltisch.packs.workers import cores

    kind, chosen = installed().choose(game, split_pairs(option or ()))
    names = tuple(name.strip() for name in bots.split(","))
    contest = Contest(kind, names, msgspec.structs.asdict(chosen), seed)
    results = []
    try:
        with progress_bar(kind.id, matches) as show:
            for result in play_matches(contest, matches, jobs or cores()):
                results.append(result)
                show(len(results))
    except KeyboardInterrupt:
        warn(f"Interrupted after {len(results)} of {matches} matches.")
    if results and as_json:
        about = {"game": kind.id, "options": contest.options, "bots": names, "seed": seed}
        print(json.dumps(about | msgspec.structs.asdict(tally(results)), ensure_ascii=False))
    elif results:
        _print_table(names, tally(results))
    if len(results) < matches:
        raise typer.Exit(130)


def _print_table(names: tuple[str, ...], total: "Totals") -> None:
    from rich.console import Console
    from rich.table import Column, Table

    headings = "Wins", "Share", "95 % interval", "Mean score", "s a move", "Slowest"
    table = Table(
        "Bot", *(Column(heading, justify="right") for heading in headings), box=None, pad_edge=False
    )
    for bot, name in enumerate(names):
        low, high = total.intervals[bot]
        table.add_row(
            name,
            str(total.wins[bot]),
            f"{100 * total.wins[bot] / total.matches:.1f} %",
            f"{100 * low:.1f}–{100 * high:.1f} %",
            f"{total.mean_scores[bot]:.2f}",
            f"{total.seconds_per_move[bot]:.3f}",
            f"{total.slowest_move[bot]:.3f}",
        )
    Console(markup=False, highlight=False).print(table)
    print(f"Matches: {total.matches}, drawn: {total.draws}")
