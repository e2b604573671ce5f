"""Reads frames that come from outside, under limits."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NoReturn

import msgpack
import msgspec

from spieltisch.api.errors import Refusal
from spieltisch.api.text import t
from spieltisch.protocol import bot_accounts, requests, reviews, tournaments
from spieltisch.protocol.requests import Request, RequestId

REQUESTS: dict[object, type[Request]] = {
    kind.__struct_config__.tag: kind
    for kind in Request.__subclasses__()
    if kind.__module__ in (requests.__name__, bot_accounts.__name__, reviews.__name__, tournaments.__name__)
}


@dataclass(frozen=True)
class FrameLimits:
    size: int
    items: int
    """In one array or map."""
    depth: int
    any_keys: bool = False


FROM_CLIENT = FrameLimits(size=16 * 1024, items=256, depth=8)
FROM_SERVER = FrameLimits(size=16 * 1024 * 1024, items=1_000_000, depth=64, any_keys=True)

_CONTAINERS = frozenset({dict, list})


def _bad_frame(cause: str) -> Refusal:
    return Refusal("bad_frame", message=f"the frame cannot be read: {cause}")


def _no_extension(code: int, data: bytes) -> NoReturn:
    raise ValueError("extension types are not allowed")


def unpack(frame: bytes | str, limits: FrameLimits) -> dict[str, Any]:
    """The map that a frame holds."""
    if not isinstance(frame, bytes):
        raise _bad_frame("it is text, and must be binary msgpack")
    if len(frame) > limits.size:
        raise _bad_frame(f"it is larger than {limits.size} bytes")
    try:
        message = msgpack.unpackb(
            frame,
            max_array_len=min(limits.items, len(frame)),
            max_map_len=min(limits.items, len(frame)),
            max_ext_len=0,  # A timestamp is decoded without the hook, so only its length can refuse it.
            ext_hook=_no_extension,
            strict_map_key=not limits.any_keys,
        )
    except (ValueError, TypeError, msgpack.UnpackException) as error:
        raise _bad_frame(str(error) or "it is not msgpack, or is nested too deeply") from None
    if not isinstance(message, dict):
        raise _bad_frame("it must hold a map")
    if _CONTAINERS.isdisjoint(map(type, message.values())):
        return message
    level: list[Any] = [message]
    for _ in range(limits.depth):
        items = (item for held in level for item in (held.values() if type(held) is dict else held))
        level = [item for item in items if type(item) in _CONTAINERS]
        if not level:
            return message
    raise _bad_frame(f"it is nested deeper than {limits.depth} levels")


def request_id(message: dict[str, Any]) -> RequestId:
    """The id to answer with, even if the rest of the message is of no use."""
    found = message.get("id")
    return found if type(found) is int or (type(found) is str and len(found) <= 64) else None


def id_of_unread(frame: bytes | str) -> RequestId:
    """The id of a frame that `unpack` has refused, so that its sender does not wait for ever."""
    if isinstance(frame, bytes):
        reader = msgpack.Unpacker(max_array_len=0, max_map_len=0, max_ext_len=0, ext_hook=_no_extension)
        with suppress(ValueError, TypeError, msgpack.UnpackException):
            reader.feed(frame)
            for _ in range(min(reader.read_map_header(), FROM_CLIENT.items)):
                if reader.unpack() == "id":
                    return request_id({"id": reader.unpack()})
                reader.skip()
    return None


def read_request(message: dict[str, Any]) -> Request:
    name = message.get("type")
    kind = REQUESTS.get(name) if isinstance(name, str) else None
    if kind is None:
        raise Refusal("unknown_message", message=f"there is no message of type {str(name)[:40]!r}")
    try:
        return msgspec.convert(message, kind)
    except msgspec.ValidationError as error:
        raise Refusal("bad_message", t("error.bad_message", cause=str(error))) from None
