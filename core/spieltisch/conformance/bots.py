"""Checks of what a game gives to the search."""

import random

from spieltisch.api.secret import Withheld
from spieltisch.bots import decide
from spieltisch.bots.levels import LEVELS
from spieltisch.conformance.faults import Fault
from spieltisch.conformance.players import gives
from spieltisch.match import Match
from spieltisch.referee.masking import mask
from spieltisch.referee.storage import pack


def check_bot_support(match: Match, seat: int, rng: random.Random) -> None:
    game, view = match.game, match.position.view(seat)
    worth = game.evaluate(match.state, seat)
    if worth is not None and not 0 <= worth <= 1:
        raise Fault("bots", f"`evaluate` gives {worth} for seat {seat}, which is not from 0 to 1", "evaluate")
    if game.tick_rate and gives(game, "bot"):
        decide(game, seat, view, (), rng.choice(sorted(LEVELS)), rng.getrandbits(64))
    if not (gives(game, "redeal") and match.position.offers(seat)):
        return
    state = game.redeal(view, seat, match.chronicle.told(seat, match.seats), rng)
    if state is None:
        return
    try:
        pack(state)
    except Withheld:
        raise Fault("bots", f"`redeal` for seat {seat} leaves a secret without a value", "redeal") from None
    if mask(state, seat, match.seats) != view:
        raise Fault("bots", f"`redeal` gives a state in which seat {seat} has another view", "redeal")
