"""What a sensible player does, and what one can guess of the other hands."""

import random

from msgspec.structs import replace

from spieltisch import Secret
from spieltisch.kits.cards import SUIT_NAMES, guess_hidden, rank_of, suit_of
from spieltisch.kits.tuples import without
from spieltisch_games.mau_mau.rules import JACK, POINTS, Rules, State


def sensible_move(game: Rules, view: State, seat: int) -> str:
    """Keep the jacks, stay in the longest suit, and shed expensive cards first."""
    plain = [card for card in view.hands[seat].cards if rank_of(card) != JACK]
    suits = [suit_of(card) for card in plain]
    if view.phase == "wish":
        return SUIT_NAMES[max(SUIT_NAMES, key=suits.count)]
    if playable := game.playable(view, seat):
        return max(
            playable, key=lambda card: (card in plain, suits.count(suit_of(card)), POINTS[rank_of(card)])
        )
    return "draw" if view.phase == "play" else "pass"


def redeal(game: Rules, view: State, rng: random.Random) -> State:
    stock, *hands = guess_hidden((view.stock, *view.hands), without(game.deck, view.discards), rng)
    drawn = view.drawn
    if drawn is not None:
        drawn = Secret(drawn.get(hands[view.turn].cards[-1]), view.turn)
    return replace(view, stock=stock, hands=tuple(hands), drawn=drawn)
