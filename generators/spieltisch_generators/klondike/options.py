"""What a Klondike deal can be asked to be."""

from typing import Annotated, Literal

from msgspec import Meta

from spieltisch.generator import Options


class KlondikeOptions(Options, frozen=True):
    draw: Literal[1, 3] = 1
    ace_depth: Annotated[int, Meta(ge=0, le=6)] = 0
    """At least so many cards lie on every ace."""
    opening_moves: Annotated[int, Meta(ge=0, le=6)] = 0
    """At least so many of the seven open cards can be played at once."""
    stubborn: bool = False
    """Only deals on which the quick search gives up."""

    @property
    def to_order(self) -> bool:
        return bool(self.ace_depth or self.opening_moves)
