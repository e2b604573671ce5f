"""The one mask through which everything leaves the referee, and the encoder that insists on it."""

import dataclasses
from collections.abc import Callable
from enum import Enum
from functools import partial
from typing import Any, TypeVar

import msgspec
from msgspec.structs import astuple, replace

from spieltisch.api.secret import Masked, Secret

T = TypeVar("T")

_SCALARS = frozenset({int, str, bool, float, bytes, type(None)})
_COLLECTIONS = (tuple, list, frozenset, set)
_FEW = 6


class Leak(TypeError):
    """A secret reached the encoder without having been masked."""


def mask(value: T, seat: int | None, seats: int) -> T:
    """`value` as that seat, or with None a spectator, may know it.

    Parts without secrets come back as the same objects, so that views compare by identity.
    """
    masked: T = value if type(value) in _SCALARS else _map(value, partial(_cover, seat, seats))
    return masked


def _cover(seat: int | None, seats: int, secret: Secret[Any]) -> Secret[Any]:
    if secret.known and secret.is_for(seat, seats):
        return secret.masked(mask(secret.value, seat, seats))
    return secret.masked()


def map_secrets(value: T, change: Callable[[Secret[Any]], Secret[Any]]) -> T:
    """`value` with each outermost secret passed through `change`."""
    changed: T = value if type(value) in _SCALARS else _map(value, change)
    return changed


def _map(value: Any, change: Callable[[Secret[Any]], Secret[Any]]) -> Any:
    if isinstance(value, Secret):
        return change(value)
    if type(value) is tuple:
        parts = _map_all(value, change)
        return value if parts is None else tuple(parts)
    if isinstance(value, msgspec.Struct):
        parts = _map_all(astuple(value), change)
        return (
            value
            if parts is None
            else replace(value, **dict(zip(value.__struct_fields__, parts, strict=True)))
        )
    if isinstance(value, _COLLECTIONS):
        parts = _map_all(value, change)
        return value if parts is None else getattr(type(value), "_make", type(value))(parts)
    if isinstance(value, dict):
        parts = _map_all(value.values(), change)
        return value if parts is None else dict(zip(value, parts, strict=True))
    if isinstance(value, Enum):
        return value
    # Anything else could hold a secret that the mask does not find.
    hint = " (use a frozen msgspec.Struct)" if dataclasses.is_dataclass(value) else ""
    raise TypeError(f"a state or an event cannot hold a {type(value).__name__}{hint}")


def _map_all(parts: Any, change: Callable[[Secret[Any]], Secret[Any]]) -> list[Any] | None:
    """The changed parts, or None if none has changed."""
    if len(parts) > _FEW and _SCALARS.issuperset(map(type, parts)):
        return None
    changed = None
    for place, part in enumerate(parts):
        if type(part) not in _SCALARS and (mapped := _map(part, change)) is not part:
            changed = changed or list(parts)
            changed[place] = mapped
    return changed


def _unwrap(value: object) -> object:
    if isinstance(value, Masked):
        return value.get()
    if isinstance(value, Secret):
        raise Leak("an unmasked secret cannot be sent")
    raise TypeError(f"a {type(value).__name__} cannot be sent")


encode = msgspec.msgpack.Encoder(enc_hook=_unwrap).encode
"""Plain msgpack for a viewer. A secret that was withheld is nil."""


def plain(value: object) -> Any:
    """Masked data as a client receives it: dicts, lists, strings, numbers and None."""
    return msgspec.msgpack.decode(encode(value))
