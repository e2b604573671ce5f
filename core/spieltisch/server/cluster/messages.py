"""What one server sends another through their pipe."""

from typing import Literal

from msgspec import Raw, Struct

from spieltisch.protocol.replies import Error

Manner = Literal["run", "call", "ask", "plain"]
"""As the methods of `Tables`, or else without any table."""


class Item(Struct, array_like=True, gc=False):
    pass


class Request(Item, tag=1):
    number: int
    manner: Manner
    procedure: str
    table_ids: list[str]
    arguments: Raw


class Echo(Item, tag=2):
    """A request that is answered at once."""

    number: int


class Result(Item, tag=3):
    number: int
    value: Raw


class Refused(Item, tag=4):
    number: int
    error: Error


class Failed(Item, tag=5):
    number: int
    cause: Literal["not_here", "interrupted", "store", "internal"]


class Sent(Item, tag=6):
    """A frame for a visit."""

    visit: int
    frame: bytes
    is_state: bool


class VisitChange(Item, tag=7):
    """From the table's server, as the methods of `Visit`."""

    visit: int
    change: Literal["begin", "end", "interrupt"]


class Departure(Item, tag=8):
    """From the connection's server."""

    visit: int


class Lapsed(Item, tag=9):
    """The store has not heard from the receiver for so long that its tables are being taken."""


class Farewell(Item, tag=10):
    """The sender has given its leases up, and stops."""


AnyItem = Request | Echo | Result | Refused | Failed | Sent | VisitChange | Departure | Lapsed | Farewell
