"""Another server, for as long as one pipe to it lasts: what we ask of it, and what it asks of us."""

import logging
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from itertools import count
from typing import Any, NamedTuple

import msgspec
import outcome
import trio
from msgspec import Raw

from spieltisch.api.errors import Refusal
from spieltisch.bus import Bus
from spieltisch.protocol.answers import English, error_frame
from spieltisch.protocol.replies import Error
from spieltisch.server.cluster.messages import (
    Departure,
    Echo,
    Invocation,
    Manner,
    NotDone,
    PipeItem,
    Returned,
    Sent,
    TurnedDown,
    VisitChange,
)
from spieltisch.server.cluster.pipes import Pipe
from spieltisch.server.cluster.procedures import Procedure
from spieltisch.server.cluster.visits import Crossing
from spieltisch.server.tables.owner import Interrupted, Unreachable
from spieltisch.store import StoreError

log = logging.getLogger(__name__)

_encode = msgspec.msgpack.Encoder().encode


class NotHere(Exception):
    """The table is not this server's. Nothing was done."""


class Offering(NamedTuple):
    """What this server does for the others."""

    procedures: Mapping[str, Procedure]
    perform: Callable[[Manner, list[str], Callable[..., Any], tuple[Any, ...]], Awaitable[object]]
    english: English
    """A refusal is put into words before it travels, as its reason loses its types."""


class Remote:
    def __init__(self, nursery: trio.Nursery, bus: Bus, pipe: Pipe, offering: Offering) -> None:
        self.crossing = Crossing(bus, pipe, self.echo)
        self._nursery = nursery
        self._pipe = pipe
        self._offering = offering
        self._encode_arguments = msgspec.msgpack.Encoder(enc_hook=self.crossing.encode).encode
        self._numbers = count()
        self._waiting: dict[int, trio.lowlevel.Task] = {}

    def request(
        self, manner: Manner, procedure: Procedure, table_ids: list[str], arguments: Sequence[object]
    ) -> Awaitable[Raw]:
        """It raises what the procedure raises, `NotHere`, or `Interrupted` if the pipe breaks."""
        encoded = Raw(self._encode_arguments(arguments))
        return self._await(Invocation(next(self._numbers), manner, procedure.name, table_ids, encoded))

    async def echo(self) -> None:
        with suppress(Interrupted):
            await self._await(Echo(next(self._numbers)))

    async def _await(self, request: Invocation | Echo) -> Raw:
        if not self._pipe.usable:
            raise Interrupted
        self._pipe.send(request)
        self._waiting[request.number] = trio.lowlevel.current_task()
        # Not cancellable: whoever asked must learn what has come of it.
        result: Raw = await trio.lowlevel.wait_task_rescheduled(lambda _: trio.lowlevel.Abort.FAILED)
        return result

    def receive(self, item: PipeItem) -> None:
        match item:
            case Sent() | VisitChange() | Departure():
                self.crossing.receive(item)
            case Invocation():
                self._nursery.start_soon(self._answer, item)
            case Returned(number, value):
                trio.lowlevel.reschedule(self._waiting.pop(number), outcome.Value(value))
            case TurnedDown(number) | NotDone(number):
                trio.lowlevel.reschedule(self._waiting.pop(number), outcome.Error(_error_of(item)))
            case Echo(number):
                self._pipe.send(Returned(number, Raw(_encode(None))))

    async def _answer(self, request: Invocation) -> None:
        """The result goes in the same parcel as the frames that the procedure has sent last."""
        number, offering = request.number, self._offering
        reply: PipeItem
        try:
            procedure = offering.procedures[request.procedure]
            given = msgspec.msgpack.decode(
                request.arguments, type=procedure.arguments, dec_hook=self.crossing.decode
            )
            arguments = msgspec.structs.astuple(given)
            result = await offering.perform(request.manner, request.table_ids, procedure.method, arguments)
            reply = Returned(number, Raw(_encode(result)))
        except Refusal as refusal:
            reply = TurnedDown(
                number, msgspec.msgpack.decode(error_frame(refusal, None, offering.english), type=Error)
            )
        except NotHere:
            reply = NotDone(number, "not_here")
        except Unreachable:
            reply = NotDone(number, "interrupted")
        except StoreError:
            reply = NotDone(number, "store")
        except (Exception, SystemExit):
            log.exception("a request of another server failed")
            reply = NotDone(number, "internal")
        self._pipe.send(reply)

    def break_off(self) -> None:
        self.crossing.break_off()
        while self._waiting:
            trio.lowlevel.reschedule(self._waiting.popitem()[1], outcome.Error(Interrupted()))


def _error_of(reply: TurnedDown | NotDone) -> Exception:
    if isinstance(reply, TurnedDown):
        refusal = Refusal(reply.error.code, reply.error.reason, reply.error.message)
        refusal.game = reply.error.game
        return refusal
    match reply.cause:
        case "not_here":
            return NotHere()
        case "interrupted":
            return Interrupted()
        case "store":
            return StoreError("the server of a table could not use the database")
        case "internal":
            return RuntimeError("the server of a table has failed at it; see its log")
