"""`spieltisch perft`."""

from typing import Annotated

import typer

from spieltisch.api.options import split_pairs
from spieltisch.cli.flags import OptionPairs

DEEPEST = 100


def perft(
    game: Annotated[str, typer.Argument(help="The game; `spieltisch games` lists them.")],
    depth: Annotated[int, typer.Argument(min=0, max=DEEPEST, help="The length of the sequences.")],
    option: OptionPairs = None,
    seats: Annotated[int | None, typer.Option(help="How many play.", show_default="the fewest")] = None,
    seed: Annotated[int, typer.Option(help="Decides deals and dice.")] = 0,
) -> None:
    """Count the move sequences of exactly this length. The count is the last line."""
    from spieltisch.cli.pack_terminal import warn
    from spieltisch.match import Match
    from spieltisch.perft import Perft

    counter = Perft(Match.new(game, seats, split_pairs(option or ()), seed), seed)
    count = counter.count(depth)
    if counter.met_chance:
        warn(f"Each deal or roll took one result, so this count holds for --seed {seed} only.")
    print(count)
