"""The clocks that a game is offered at."""

from contextlib import suppress

from spieltisch.api.errors import Refusal
from spieltisch.api.game import AnyGame
from spieltisch.api.options import Options
from spieltisch.protocol.requests import Pace
from spieltisch.referee.referee import seat_game
from spieltisch.table.clock import TimeControl

QUICK_SECONDS = 30
RELAXED_SECONDS = 300
DAILY_SECONDS = 86_400


def fewest_rivals(game: type[AnyGame]) -> int:
    """The seats of its smallest match that is not played alone, or 1 if there is none."""
    return min(max(2, game.seats[0]), game.seats[1])


def is_seekable(game: type[AnyGame]) -> bool:
    return game.seats[1] > 1 and not game.room


def has_races(game: type[AnyGame], options: Options) -> bool:
    with suppress(Refusal):
        return seat_game(game, options, fewest_rivals(game)).has_races()
    return False


def paces_of(game: type[AnyGame], options: Options) -> dict[Pace, int]:
    """The seconds a move at each pace that suits it."""
    if game.tick_rate:
        return {"quick": 0}
    live: dict[Pace, int] = {"quick": game.move_seconds or QUICK_SECONDS, "relaxed": RELAXED_SECONDS}
    return live if has_races(game, options) else {**live, "daily": DAILY_SECONDS}


def clock_at(pace: Pace, game: type[AnyGame], options: Options) -> TimeControl:
    """A game that has a bank of its own is played with it at the quick pace."""
    own = pace == "quick" and game.bank_seconds
    return TimeControl.wished(game, None if own else paces_of(game, options)[pace], 0, 0)
