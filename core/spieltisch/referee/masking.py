"""The one mask through which everything leaves the referee, and the encoder that insists on it."""

import dataclasses
from collections.abc import Callable, Iterator
from enum import Enum
from itertools import compress, count
from operator import is_not, or_
from typing import Any, Generic, TypeVar, get_args, get_origin, get_type_hints

import msgspec
from msgspec.structs import astuple, replace

from spieltisch.api.opaque import Opaque
from spieltisch.api.secret import Masked, Secret
from spieltisch.api.text import Text

T = TypeVar("T")

_SCALARS = frozenset({int, str, bool, float, bytes, type(None), msgspec.UnsetType, Opaque})
_COLLECTIONS = (tuple, list, frozenset, set)
_MUTABLE = frozenset({list, dict, set})


class Leak(TypeError):
    """A secret reached the encoder without having been masked."""


class _Holder:
    """A part of a value that has secrets in it, with the views that were made of it."""

    __slots__ = ("_views", "part", "within")

    def __init__(self, part: Any, within: dict[int, "_Holder | Secret[Any]"]) -> None:
        self.part = part
        self.within = within
        """By their place in it, the parts that are secrets or hold any."""
        self._views: dict[int, Any] = {}

    def view(self, seat: int | None, seats: int) -> Any:
        # What spectators may know depends on the number of seats, which grows in a room.
        viewer = ~seats if seat is None else seat
        if (view := self._views.get(viewer)) is None:
            parts = {}
            for place, one in self.within.items():
                parts[place] = one.view(seat, seats) if isinstance(one, _Holder) else _cover(one, seat, seats)
            view = self._views[viewer] = _with_parts(self.part, parts)
        return view


class Mask(Generic[T]):
    """A value whose secrets are looked for once, however many view it."""

    __slots__ = ("_found", "_value")

    def __init__(self, value: T, earlier: "Mask[T] | None" = None) -> None:
        """The parts that it shares with an `earlier` value are not searched again, and keep their views."""
        self._value: T = value
        self._found: _Found = _search(value, earlier._value, earlier._found) if earlier else _search(value)

    def for_seat(self, seat: int | None, seats: int) -> T:
        if (found := self._found) is None:
            return self._value
        view: Any = found.view(seat, seats) if isinstance(found, _Holder) else _cover(found, seat, seats)
        return view  # type: ignore[no-any-return]


_Found = _Holder | Secret[Any] | None


def mask(value: T, seat: int | None, seats: int) -> T:
    """`value` as that seat, or with None a spectator, may know it.

    Parts without secrets come back as the same objects, so that views compare by identity.
    """
    parts: Any = (value,)
    if isinstance(value, Text):
        parts = value.args.values()
    elif type(value) is tuple:
        parts = value
    return value if _SCALARS.issuperset(map(type, parts)) else Mask(value).for_seat(seat, seats)


def _cover(secret: Secret[Any], seat: int | None, seats: int) -> Secret[Any]:
    if secret.is_for(seat, seats) and secret.known:
        return secret.masked(mask(secret.value, seat, seats))
    return secret.masked()


def map_secrets(value: T, change: Callable[[Secret[Any]], Secret[Any]]) -> T:
    """`value` with each outermost secret passed through `change`."""
    changed: T = value if (found := _search(value)) is None else _changed(found, change)
    return changed


def _changed(found: _Holder | Secret[Any], change: Callable[[Secret[Any]], Secret[Any]]) -> Any:
    if not isinstance(found, _Holder):
        return change(found)
    return _with_parts(found.part, {place: _changed(one, change) for place, one in found.within.items()})


def _search(value: Any, earlier: Any = None, found_earlier: _Found = None) -> _Found:
    """None if it holds no secret. Where it has the very same part as `earlier`, that result stands."""
    olds: tuple[Any, ...] = ()
    kind = type(value)
    if kind is tuple:
        parts, olds = value, earlier if type(earlier) is kind and len(earlier) <= len(value) else ()
    elif isinstance(value, msgspec.Struct):
        parts, olds = astuple(value), astuple(earlier) if type(earlier) is kind else ()
    elif isinstance(value, Secret):
        return value
    elif isinstance(value, dict):
        parts = tuple(value.values())
    elif isinstance(value, _COLLECTIONS):
        parts = tuple(value)
    elif kind in _SCALARS or isinstance(value, Enum):
        return None
    else:
        # Anything else could hold a secret that the mask does not find.
        hint = " (use a frozen msgspec.Struct)" if dataclasses.is_dataclass(value) else ""
        raise TypeError(f"a state or an event cannot hold a {kind.__name__}{hint}")
    if _SCALARS.issuperset(map(type, parts)):
        return None
    within = found_earlier.within.copy() if olds and isinstance(found_earlier, _Holder) else {}
    olds += (None,) * (len(parts) - len(olds))
    # No game may change a list in place. If one does all the same, its secrets are still to be found.
    mutable = map(_MUTABLE.__contains__, map(type, parts))
    for place in compress(count(), map(or_, map(is_not, parts, olds), mutable)):
        part = parts[place]
        found = None if type(part) in _SCALARS else _search(part, olds[place], within.get(place))
        if found is not None:
            within[place] = found
        elif place in within:
            del within[place]
    return _Holder(value, within) if within else None


def _with_parts(value: Any, changed: dict[int, Any]) -> Any:
    """A copy with other parts in these places."""
    if isinstance(value, msgspec.Struct):
        names, fields = value.__struct_fields__, {}
        for place in changed:
            fields[names[place]] = changed[place]
        return replace(value, **fields)
    parts = list(value.values() if isinstance(value, dict) else value)
    for place, part in changed.items():
        parts[place] = part
    if type(value) is tuple:
        return tuple(parts)
    if isinstance(value, dict):
        return dict(zip(value, parts, strict=True))
    return getattr(type(value), "_make", type(value))(parts)


def types_within(state_type: Any) -> Iterator[type]:
    """Each class that stands anywhere in the type, however deep."""
    seen, waiting = [], [state_type]
    while waiting:
        if (kind := waiting.pop()) in seen:
            continue
        seen.append(kind)
        base = get_origin(kind) or kind
        waiting += get_args(kind)
        if not isinstance(base, type):
            waiting += [getattr(base, name) for name in ("__value__", "__supertype__") if hasattr(base, name)]
            continue
        yield base
        if issubclass(base, msgspec.Struct | tuple | dict):
            waiting += get_type_hints(base).values()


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
