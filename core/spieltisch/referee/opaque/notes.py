"""A note changes what only its seat knows. The others do not learn what, so all of that gets new labels."""

from itertools import count
from typing import Any, TypeVar

from spieltisch.api.opaque import Opaque, is_piece, label_of
from spieltisch.api.secret import Secret
from spieltisch.referee.masking import map_secrets
from spieltisch.referee.opaque.knowledge import OpaqueKnowledge
from spieltisch.referee.opaque.walking import opaques

S = TypeVar("S")


def relabelled(state: S, seat: int, number: int) -> S:
    """A hand keeps its size, and what is `private` becomes opaque as a whole. Nothing else may change."""
    places = count()

    def new(*, piece: bool) -> Opaque:
        return Opaque((number, 1, next(places)), seat, is_piece=piece)

    def relabel(secret: Secret[Any]) -> Secret[Any]:
        value = secret.value
        if secret.audience != frozenset((seat,)):
            return secret
        if secret.private or type(value) is Opaque:
            return secret.holding(new(piece=not secret.private and is_piece(value)))
        if type(value) is tuple and all(map(_is_piece, value)):
            return secret.holding(tuple(new(piece=True) for _ in value))
        return secret

    return map_secrets(state, relabel)


def learn_note(knowledge: OpaqueKnowledge, state: S, view: S, number: int) -> None:
    """`view` is what the note has made of its seat's view, and `state` is relabelled."""
    for secret, seen in zip(_secrets(state), _secrets(view), strict=True):
        if new := [opaque for opaque in opaques(secret) if label_of(opaque)[0] == number]:
            knowledge.learn(new, (seen.value,) if type(secret.value) is Opaque else seen.value)


def _is_piece(value: object) -> bool:
    return is_piece(value) if type(value) is Opaque else type(value) is str


def _secrets(state: object) -> list[Secret[Any]]:
    found: list[Secret[Any]] = []

    def collect(secret: Secret[Any]) -> Secret[Any]:
        found.append(secret)
        return secret

    map_secrets(state, collect)
    return found
