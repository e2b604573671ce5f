"""From what a host has typed or chosen to the table that it opens."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import asdict, astuple

from spieltisch.api.errors import Refusal, SpieltischError
from spieltisch.api.game import AnyGame
from spieltisch.api.options import Options, OptionValue
from spieltisch.conformance.peer_modes import is_dealt
from spieltisch.peers.chain.documents import MatchTerms
from spieltisch.peers.peer import PeerSettings
from spieltisch.protocol.requests import Seconds
from spieltisch.referee.referee import seat_game
from spieltisch.table.clock import TimeControl


class Wishes(Struct, frozen=True):
    game: str
    options: Mapping[str, OptionValue] = {}
    seats: int | None = None
    seconds: Seconds | None = None
    bank: Seconds = 0
    increment: Seconds = 0
    seated: bool = True
    waits: bool = False
    bots: tuple[str, ...] = ()


class TablePlan(NamedTuple):
    terms: MatchTerms
    relay: str | None = None
    seated: bool = True
    waits: bool = False
    """The match begins when the host says so, and not when the table is full."""
    bots: tuple[str, ...] = ()
    page: str | None = None
    """Where the link leads, if not to the relay's server."""


def plan_of(settings: PeerSettings, wishes: Wishes, relay: str | None, page: str | None = None) -> TablePlan:
    game, options = settings.registry.choose(wishes.game, wishes.options)
    seats, seconds, bank = wishes.seats, wishes.seconds, wishes.bank
    if game.room:
        raise SpieltischError(f"{game.id} is played in a server's chat room, and not between peers")
    if game.seats[1] < 2 or (seats is not None and seats < 2):
        raise SpieltischError(
            f"peers need two seats or more; to play alone: spieltisch play --game {game.id}"
        )
    if bank and seconds:
        raise SpieltischError("a table has one clock; give either --seconds or --bank")
    if bank and game.tick_rate:
        raise SpieltischError(f"{game.id} runs in real time, so it has no use for --bank")
    if wishes.increment and not bank:
        raise SpieltischError("an increment is added to a bank; give --bank too")
    if settings.bot and not wishes.seated:
        raise SpieltischError("a bot needs a seat; give either --bot or --no-seat")
    for level in (settings.bot, *wishes.bots):
        settings.check_bot(game, level)
    taken = wishes.seated + len(wishes.bots)
    fewest = min(max(game.seats[0], 2, taken + 1), game.seats[1])
    seats = seat_game(game, options, seats or (_most(game, options) if wishes.waits else fewest)).seat_count
    if taken >= seats:
        raise SpieltischError(f"the bots leave none of the {seats} seats to a guest")
    seconds, bank, increment = astuple(TimeControl.wished(game, seconds, bank, wishes.increment))
    dealt = is_dealt(game)
    terms = MatchTerms(
        game.id, game.version, asdict(options), seats, seconds, bank, increment, game.revision, dealt
    )
    return TablePlan(terms, relay, wishes.seated, wishes.waits, wishes.bots, page)


def _most(game: type[AnyGame], options: Options) -> int:
    """Some options allow fewer seats than the game has."""
    for seats in range(game.seats[1], 2, -1):
        with suppress(Refusal):
            return seat_game(game, options, seats).seat_count
    return 2
