"""The bots: which ones a game has, and what one of them plays. Nothing here does I/O."""

import random
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from itertools import count
from typing import Any

from spieltisch.api.bot import Bot
from spieltisch.api.errors import SpieltischError
from spieltisch.api.game import AnyGame, Game
from spieltisch.api.moves import Move, Offers, tokens
from spieltisch.api.secret import Withheld
from spieltisch.api.sight import Sight
from spieltisch.api.text import Text
from spieltisch.bots.levels import LEVELS, search
from spieltisch.bots.secrecy import holds_secret
from spieltisch.referee.position import offers_for, seats_on_turn

__all__ = ["bot_name", "decide", "levels_for"]

_NAMES = ("Robin", "Kim", "Toni", "Alex", "Charlie", "Luca", "Mika", "Sam", "Noa", "Jo", "Eli", "Kai")


def bot_name(taken: Iterable[str]) -> str:
    """A nick that nobody at the table has."""
    others = {nick.casefold() for nick in taken}
    names = (f"{name}{number if number > 1 else ''}" for number in count(1) for name in _NAMES)
    return next(name for name in names if name.casefold() not in others)


def levels_for(game: type[AnyGame], plugins: Mapping[str, Bot]) -> tuple[str, ...]:
    """The names of the bots that can take a seat in this game."""
    if game.seats[1] <= 1 or game.room:
        return ()
    thinks = game.redeal is not Game.redeal or game.bot is not Game.bot or not holds_secret(game.state_type)
    if game.tick_rate:
        thinks = game.bot is not Game.bot
    return (
        "random",
        *(LEVELS if thinks else ()),
        *(name for name, bot in plugins.items() if bot.plays(game)),
    )


def decide(
    game: AnyGame,
    seat: int,
    view: Any,
    events: Sequence[Text],
    level: str,
    seed: bytes | int,
    seconds: float | None = None,
    plugin: Bot | None = None,
) -> Move:
    """The bot's move or note. Without `seconds`, the same arguments give the same move.

    A seat that is not on turn gets an optional move or the empty one. In a real-time game, the result
    is the keys to hold down, and the bot is told no events.
    """
    if plugin is None and level != "random" and level not in LEVELS:
        raise SpieltischError(f"there is no bot {level!r}")
    waited_for = _is_waited_for(game, view, seat)
    offers = offers_for(game, view, seat, waited_for)
    told = () if game.tick_rate else events
    sight = Sight(seat, view, offers, told, level, random.Random(seed), _timer(seconds), seconds is not None)
    chosen = plugin.choose(game, sight) if plugin else game.bot(sight) if level in LEVELS else None
    if chosen is not None:
        return _as_offered(game, sight, tokens(chosen), waited_for)
    if game.tick_rate:
        return tuple(sight.rng.sample(game.keys, min(len(game.keys), 1)))
    due = Offers(game.moves(view, seat) if waited_for else ())
    if not due:
        return ()
    if level not in LEVELS:
        return due.sample(sight.rng)
    return search(game, sight, due)


def _timer(seconds: float | None) -> Callable[[], bool]:
    """It starts when it is first asked, so that loading a bot's code takes nothing from its thinking."""
    if seconds is None:
        return lambda: False
    started = cache(time.monotonic)
    return lambda: started() + seconds <= time.monotonic()


def _is_waited_for(game: AnyGame, view: Any, seat: int) -> bool:
    try:
        return game.tick_rate > 0 or seat in seats_on_turn(game, view)
    except Withheld:
        # The view does not tell, so the caller's word counts.
        return True


def _as_offered(game: AnyGame, sight: Sight[Any], move: Move, waited_for: bool) -> Move:
    if game.tick_rate and not set(move) <= set(game.keys):
        raise SpieltischError(
            f"the bot {sight.level} holds {' '.join(move)!r}, which are not keys of {game.id}"
        )
    if game.tick_rate or not (move or waited_for):
        return move
    found = sight.offers.find(move)
    if not isinstance(found, tuple):
        found = Offers(game.notes(sight.view, sight.seat)).find(move)
    if not isinstance(found, tuple):
        raise SpieltischError(
            f"the bot {sight.level} chose {' '.join(move)!r}, which {game.id} does not offer"
        )
    return found
