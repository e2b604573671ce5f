"""The methods that another server may have this one run, and the types of what goes in and out."""

import inspect
from collections.abc import Callable
from functools import cached_property
from typing import Any, get_type_hints

import msgspec

from spieltisch.server.tables.table import Table


class Procedure:
    def __init__(self, method: Callable[..., Any]) -> None:
        self.method = method
        self.name = method.__qualname__

    @cached_property
    def arguments(self) -> type[msgspec.Struct]:
        """But for the table."""
        hints = get_type_hints(self.method)
        fields = [(name, kind) for name, kind in hints.items() if name != "return" and kind is not Table]
        return msgspec.defstruct(self.name, fields, array_like=True)

    @cached_property
    def result(self) -> msgspec.msgpack.Decoder[Any]:
        return msgspec.msgpack.Decoder(get_type_hints(self.method)["return"])


def procedures_of(*parts: object) -> dict[Callable[..., Any], Procedure]:
    return {
        method: Procedure(method)
        for part in parts
        for _, method in inspect.getmembers(part, lambda member: hasattr(member, "is_table_work"))
    }
