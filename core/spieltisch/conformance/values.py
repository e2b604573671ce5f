"""Walks through states, events and records: to find their strings, rename them, or compare them."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, astuple, replace

from spieltisch.api.secret import Secret
from spieltisch.api.text import Text
from spieltisch.referee.storage import as_data

_NOT_STRINGS = frozenset({int, bool, float, type(None)})


class Strings:
    """The strings in some values, in order, sorted by how one viewer comes to know them."""

    def __init__(self, value: object, viewer: int | None, seats: int) -> None:
        self.viewer = viewer
        self.seats = seats
        self.public: list[str] = []
        self.granted: list[str] = []
        """In a secret that is for the viewer, and so shown on purpose."""
        self.hidden: list[str] = []
        self._walk((value,), self.public)

    def _walk(self, values: Any, into: list[str]) -> None:
        for value in values:
            if type(value) is str:
                into.append(value)
            elif type(value) in _NOT_STRINGS:
                continue
            elif isinstance(value, Secret):
                open_to_viewer = into is not self.hidden and value.is_for(self.viewer, self.seats)
                self._walk((value.get(),), self.granted if open_to_viewer else self.hidden)
            elif isinstance(value, tuple | list | set | frozenset):
                self._walk(value, into)
            elif isinstance(value, Text):
                self._walk(value.args.values(), into)
            elif isinstance(value, Struct):
                self._walk(astuple(value), into)
            elif isinstance(value, dict):
                self._walk(value.items(), into)


def renamed(value: Any, names: Mapping[str, str]) -> Any:
    """`value` with other strings in the place of some."""
    if isinstance(value, str):
        return names.get(value, value)
    if isinstance(value, Secret):
        return value.holding(renamed(value.value, names))
    if isinstance(value, Struct):
        return replace(value, **renamed(asdict(value), names))
    if isinstance(value, dict):
        return {key: renamed(item, names) for key, item in value.items()}
    if isinstance(value, tuple | list | set | frozenset):
        return getattr(type(value), "_make", type(value))(renamed(item, names) for item in value)
    return value


def alike(one: Any, other: Any) -> bool:
    """Equal, but for the arguments of a Text, which come back from storage as plain data."""
    if one == other:
        return True
    if type(one) is not type(other):
        return False
    if isinstance(one, Text):
        return bool(as_data(one) == as_data(other))
    if isinstance(one, Secret):
        return one.holding(None) == other.holding(None) and alike(one.value, other.value)
    if isinstance(one, Struct):
        return alike(astuple(one), astuple(other))
    if isinstance(one, dict):
        return one.keys() == other.keys() and all(alike(item, other[key]) for key, item in one.items())
    return isinstance(one, tuple | list) and len(one) == len(other) and all(map(alike, one, other))


def canonical(value: Any) -> Any:
    """Plain data whose `repr` does not depend on the order of a set or a dict."""
    if isinstance(value, Secret):
        return [canonical(value.get()), canonical(value.audience)]
    if isinstance(value, Struct):
        return canonical(astuple(value))
    if isinstance(value, dict | set | frozenset):
        return sorted(map(canonical, value.items() if isinstance(value, dict) else value), key=repr)
    if isinstance(value, tuple | list):
        return [item if type(item) in _NOT_STRINGS else canonical(item) for item in value]
    return value
