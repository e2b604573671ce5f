"""Plays from a memory that fades. Seeing a card again helps, and a faint one slips to a neighbour."""

import random
from collections import Counter
from collections.abc import Sequence

from spieltisch import Sight, Text
from spieltisch.kits.grid import STRAIGHT, SquareGrid
from spieltisch_games.pairs.rules import Rules, State

SPANS = {"easy": 4, "normal": 14, "strong": 60}
"""For how many further cards, on average, a card is remembered that was seen once."""
FAINT = 1.4
"""Up to so many times its span, a card is still placed, but next to where it lies."""


def recall(grid: SquareGrid, events: Sequence[Text], seat: int, level: str) -> dict[int, str]:
    """The face that the bot believes to lie on each cell."""
    sightings = [
        (grid.by_name[event.args["cell"]], event.args["face"])
        for event in events
        if event.key in ("event.turned", "event.heard")
    ]
    times = Counter(cell for cell, _ in sightings)
    latest = {cell: (when, face) for when, (cell, face) in enumerate(sightings)}
    sure, faint = {}, {}
    for cell, (when, face) in latest.items():
        # Seeded by the sighting, so that what is forgotten stays forgotten in later moves.
        fate = random.Random(f"{seat} {when} {cell} {face}")
        span, age = SPANS[level] * times[cell] * fate.expovariate(1), len(sightings) - 1 - when
        if age <= span:
            sure[cell] = face
        elif age <= FAINT * span:
            faint[fate.choice(grid.neighbours(cell, STRAIGHT))] = face
    return faint | sure


def choose(game: Rules, sight: Sight[State]) -> str:
    grid, view = game.grid, sight.view
    covered = [grid.by_name[name] for (name,) in game.moves(view, sight.seat)]
    memory = recall(grid, sight.events, sight.seat, sight.level)
    if len(view.shown) == 1:
        fitting = [cell for cell in covered if memory.get(cell) == memory.get(view.shown[0], "")]
    else:
        known = Counter(face for cell, face in memory.items() if view.cards[cell] is not None)
        fitting = [cell for cell in covered if known[memory.get(cell, "")] > 1]
    unknown = [cell for cell in covered if cell not in memory]
    return grid.names[sight.rng.choice(fitting or unknown or covered)]
