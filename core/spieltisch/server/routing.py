"""Which method of which part answers a request, and which another server may have run."""

import inspect
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple, TypeVar

from spieltisch.protocol.requests import Request

Method = TypeVar("Method", bound=Callable[..., Awaitable[object]])
Work = TypeVar("Work", bound=Callable[..., object])


class Route(NamedTuple):
    answer: Callable[[Any, Any], Awaitable[object]]
    before_hello: bool
    result: object
    """The type of the result, for the protocol's schema."""


def answers(
    kind: type[Request], *, before_hello: bool = False, encoded: object = None
) -> Callable[[Method], Method]:
    """Marks a method that takes a connection's `Link` and such a request, and returns its result.

    If it returns that as `Raw`, in whole or in part, `encoded` is the type that a client finds.
    """

    def mark(method: Method) -> Method:
        vars(method)["answers"] = kind, before_hello, encoded or method.__annotations__["return"]
        return method

    return mark


def table_work(method: Work) -> Work:
    """Marks a method that is handed to `Tables`, to be run on the server that has the table.

    Its further arguments and its result are what msgspec can encode by their annotations. An argument may
    also be `Somebody` or a `Visit`.
    """
    vars(method)["is_table_work"] = True
    return method


def routes_of(*parts: object) -> dict[type[Request], Route]:
    return {
        method.answers[0]: Route(method, *method.answers[1:])
        for part in parts
        for _, method in inspect.getmembers(part, lambda member: hasattr(member, "answers"))
    }
