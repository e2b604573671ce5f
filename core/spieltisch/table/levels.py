"""Which of a game's numbered levels a lone player has yet to unlock."""

from collections.abc import Collection

from msgspec.structs import replace

from spieltisch.api.game import AnyGame
from spieltisch.api.options import Options, describe
from spieltisch.api.text import Text


def locked_levels(game: type[AnyGame], options: Options, boards: Collection[str]) -> list[int]:
    """With these other options, for somebody who has feats on these boards."""
    option = next((option for option in describe(game.options_type) if option.levels), None)
    if option is None or game.seats[0] > 1:
        return []
    return [
        level
        for level in range(1, (option.most or 0) + 1)
        if isinstance(game(replace(options, **{option.name: level}), 1).admit(boards), Text)
    ]
