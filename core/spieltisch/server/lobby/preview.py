"""A seeded match after a few moves, so that no game has to bring a picture or an example."""

import random

import trio
from msgspec import Struct

from spieltisch.api.game import AnyGame
from spieltisch.api.scene import at_rest
from spieltisch.api.text import Text, Words
from spieltisch.match import Match
from spieltisch.referee.chance import KeyedChance
from spieltisch.referee.chronicle import heard
from spieltisch.referee.inputs import Input
from spieltisch.referee.position import Position
from spieltisch.referee.referee import advance
from spieltisch.scene import Board, Panel, Scene

_MOVES = 16
_CANDIDATES = 3
"""Of so many turns of seat 0, the one with the most on its boards is shown."""
_SECONDS = 4
_EVENTS = 2
_TRIES = 10


class GamePreview(Struct, frozen=True, omit_defaults=True):
    """A scene as seat 0 has it, with the last events that led there."""

    panels: tuple[Panel, ...]
    status: Words | None = None
    events: tuple[Text, ...] = ()


async def preview_of(game: type[AnyGame]) -> GamePreview:
    """Seat 0 is on turn if that can be had, so that the status says what to do."""
    match, rng = Match.new(game, seed="preview"), random.Random(4)
    shown = match.position
    for _ in range(_SECONDS * game.tick_rate):
        match.tick()
        if match.outcome:
            break
        shown = match.position
        await trio.lowlevel.checkpoint()
    events: tuple[Text, ...] = ()
    turns, least = [(shown, events)], _MOVES // 4 if game.endless else _MOVES
    for made in range(1, 4 * least):
        if match.outcome or (given := _next_input(match.position, rng)) is None:
            break
        match.submit(given)
        events = tuple(heard(match.last.events, 0, match.seats))[-_EVENTS:] or events
        if 0 in match.on_turn:
            turns.append((match.position, events))
            if made >= least and len(turns) > _CANDIDATES:
                break
        await trio.lowlevel.checkpoint()
    scenes = [(at_rest(position.scene(0)), events) for position, events in turns[-_CANDIDATES:]]
    scene, events = max(reversed(scenes), key=lambda pair: _fullness(pair[0]))
    return GamePreview(scene.panels, None if game.tick_rate else scene.status, events)


def _fullness(scene: Scene) -> int:
    """A board that was just cleared, as after a trick, would show nothing of the game."""
    return sum(len(panel.nodes) for panel in scene.panels if isinstance(panel, Board) and not panel.minor)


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
