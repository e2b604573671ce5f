"""Checks that a scene can be read and tapped on a small phone."""

from spieltisch.api.game import AnyGame

_USUAL_SEATS = 4


def usual_seats(game: type[AnyGame]) -> int:
    """Four, or as near as the game allows. What can be played alone against the clock usually is."""
    least, most = game.seats
    return (
        least if least == 1 and game.category in ("puzzle", "arcade") else max(least, min(most, _USUAL_SEATS))
    )
