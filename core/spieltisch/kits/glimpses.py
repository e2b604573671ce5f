"""Covered pieces that are shown for a moment. Afterwards neither the view nor the log has their faces.

A game keeps its glimpses in its state, gives `fades_at` to `alarm`, and keeps what is `lasting` in `wake`.
"""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from spieltisch.api.context import Context, Piece
from spieltisch.api.secret import Audience
from spieltisch.api.text import Text

__all__ = [
    "Glimpse",
    "Glimpses",
    "dismissed",
    "faces_shown",
    "fades_at",
    "glimpse",
    "lasting",
    "recall",
    "tell",
]


class Glimpse(Struct, frozen=True):
    """Everyone knows which piece is being looked at. Only the audience sees its face."""

    piece: Piece
    until: int

    def is_only_for(self, seat: int) -> bool:
        return self.piece.face.audience == frozenset((seat,))


Glimpses = tuple[Glimpse, ...]


def tell(ctx: Context, to: Audience, piece: Piece, key: str, /, **args: object) -> None:
    """Flash the text `event.KEY` with the argument `face`, in the form that `recall` finds."""
    ctx.flash(to, key, piece=piece.id, face=piece.face.value, **args)


def glimpse(ctx: Context, to: Audience, piece: Piece, seconds: float, key: str, /, **args: object) -> Glimpse:
    """Show a piece for so long, and `tell` of it."""
    tell(ctx, to, piece, key, **args)
    return Glimpse(piece.shown_to(to), ctx.now + round(seconds * 1000))


def fades_at(glimpses: Glimpses) -> int | None:
    return min((one.until for one in glimpses), default=None)


def lasting(glimpses: Glimpses, now: int) -> Glimpses:
    return tuple(one for one in glimpses if one.until > now)


def dismissed(glimpses: Glimpses, seat: int) -> Glimpses:
    """Without that seat's own. What is shown to others too stays for its time."""
    return tuple(one for one in glimpses if not one.is_only_for(seat))


def faces_shown(glimpses: Iterable[Glimpse]) -> dict[int, str]:
    """In a view: the faces that the viewer sees just now, by the ids of their pieces."""
    return {one.piece.id: one.piece.face.value for one in glimpses if one.piece.face.known}


def recall(events: Sequence[Text], most: int | None = None) -> dict[int, str]:
    """For a bot: the faces that it was told, by id, the latest first. It remembers `most` pieces, or all."""
    faces: dict[int, str] = {}
    for event in reversed(events):
        if len(faces) == most:
            break
        if "piece" in event.args and "face" in event.args:
            faces.setdefault(event.args["piece"], event.args["face"])
    return faces
