"""What one server sends another through their pipe."""

from typing import Literal

from msgspec import Raw, Struct

from spieltisch.protocol.replies import Error

Manner = Literal["run", "call", "ask", "plain"]
"""As the methods of `Tables`, or else without any table."""


class _Carried(Struct, array_like=True, gc=False):
    pass


class Invocation(_Carried, tag=1):
    number: int
    manner: Manner
    procedure: str
    table_ids: list[str]
    arguments: Raw


class Echo(_Carried, tag=2):
    """A request that is answered at once."""

    number: int


class Returned(_Carried, tag=3):
    number: int
    value: Raw


class TurnedDown(_Carried, tag=4):
    number: int
    error: Error


class NotDone(_Carried, tag=5):
    number: int
    cause: Literal["not_here", "interrupted", "store", "internal"]


class Sent(_Carried, tag=6):
    """A frame for a visit."""

    visit: int
    frame: bytes
    is_state: bool


class VisitChange(_Carried, tag=7):
    """From the table's server, as the methods of `Visit`."""

    visit: int
    change: Literal["begin", "end", "interrupt"]


class Departure(_Carried, tag=8):
    """From the connection's server."""

    visit: int


class Lapsed(_Carried, tag=9):
    """The store has not heard from the receiver for so long that its tables are being taken."""


class HandedOver(_Carried, tag=10):
    """The sender has given its leases up, and stops."""


PipeItem = (
    Invocation | Echo | Returned | TurnedDown | NotDone | Sent | VisitChange | Departure | Lapsed | HandedOver
)
