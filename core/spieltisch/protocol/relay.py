"""What peers and a relay say to each other at `/relay`. The relay cannot read what `Carry` holds."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from spieltisch.api.errors import Refusal
from spieltisch.protocol.codec import FrameLimits, unpack

LARGEST_FRAME = 60 * 1024
ENVELOPE_BYTES = 64
"""What a frame needs at most around the data that it carries."""

Channel = Annotated[int, Meta(ge=1, le=999_999)]


class _Frame(Struct, frozen=True, omit_defaults=True, tag_field="type"):
    pass


class OpenChannel(_Frame, frozen=True, tag="open"):
    """A host's first frame. With the same `claim`, it takes its channel over from a dead connection."""

    claim: Annotated[bytes, Meta(min_length=16, max_length=64)]
    channel: Channel | None = None


class CallChannel(_Frame, frozen=True, tag="call"):
    """A guest's first frame."""

    channel: Channel


class Connected(_Frame, frozen=True, tag="connected"):
    channel: Channel
    frame_bytes: Annotated[int, Meta(ge=1024)]


class Carry(_Frame, frozen=True, tag="carry"):
    """Between the relay and a host, `caller` tells the guests apart."""

    data: bytes
    caller: int = 0


class HangUp(_Frame, frozen=True, tag="hang_up"):
    caller: int


class Denied(_Frame, frozen=True, tag="denied"):
    """The relay's last frame."""

    code: str
    message: str


RelayFrame = OpenChannel | CallChannel | Connected | Carry | HangUp | Denied

write_frame = msgspec.msgpack.Encoder().encode


def read_frame(frame: bytes | str, most_bytes: int = LARGEST_FRAME) -> RelayFrame:
    try:
        read: RelayFrame = msgspec.convert(
            unpack(frame, FrameLimits(most_bytes, items=8, depth=1)), RelayFrame
        )
    except msgspec.ValidationError as error:
        raise Refusal("bad_frame", message=f"the frame is none of a relay's: {error}") from None
    return read
