"""A seeded match after a few moves, so that no game has to bring a picture or an example."""

import random

import trio
from msgspec import Struct

from spieltisch.api.game import AnyGame
from spieltisch.api.text import Text, Words
from spieltisch.match import Match
from spieltisch.referee.chance import KeyedChance
from spieltisch.referee.chronicle import heard
from spieltisch.referee.inputs import Input
from spieltisch.referee.position import Position
from spieltisch.referee.referee import advance
from spieltisch.scene import Panel

_MOVES = 16
_MOST_MOVES = 60
_SECONDS = 4
_EVENTS = 2
_TRIES = 10


class Preview(Struct, frozen=True, omit_defaults=True):
    """A scene as seat 0 has it, with the last events that led there."""

    panels: tuple[Panel, ...]
    status: Words | None = None
    events: tuple[Text, ...] = ()


async def preview_of(game: type[AnyGame]) -> Preview:
    """Seat 0 is on turn if that can be had, so that the status says what to do."""
    match, rng = Match.new(game, seed="preview"), random.Random(4)
    shown, told = match.position, tuple[Text, ...]()
    for _ in range(_SECONDS * game.tick_rate):
        match.tick()
        if match.outcome:
            break
        shown = match.position
        await trio.lowlevel.checkpoint()
    events = told
    for made in range(1, _MOST_MOVES):
        if match.outcome or (given := _next_input(match.position, rng)) is None:
            break
        match.submit(given)
        events = tuple(heard(match.last.events, 0, match.seats))[-_EVENTS:] or events
        if 0 in match.on_turn:
            shown, told = match.position, events
            if made >= (_MOVES // 4 if game.endless else _MOVES - 1):
                break
        await trio.lowlevel.checkpoint()
    scene = shown.scene(0)
    return Preview(scene.panels, None if game.tick_rate else scene.status, told)


def _next_input(position: Position, rng: random.Random) -> Input | None:
    """No move that asks for a hint, as nobody is there to work it out."""
    game = position.game
    if not position.on_turn:
        alarm = None if game.tick_rate else game.alarm(position.state)
        return None if alarm is None else Input("wake", at=alarm)
    seat = position.on_turn[0]
    for _ in range(_TRIES):
        given = Input("move", seat, position.offers(seat).sample(rng))
        if game.question(advance(position, given, KeyedChance(b"preview", 0)).position.state) is None:
            return given
    return None
