"""What all servers of the protocol do alike: each request gets one answer, or one refusal."""

from collections.abc import Callable

from spieltisch.api.errors import Refusal
from spieltisch.protocol import PROTOCOL
from spieltisch.protocol.codec import FROM_CLIENT, FrameLimits, read_request, unpack
from spieltisch.protocol.replies import Error, Ok
from spieltisch.protocol.requests import Hello, Request, RequestId
from spieltisch.referee.masking import encode
from spieltisch.texts import Phrasebook

English = Callable[[str | None], dict[str, str]]
"""It gives the texts for a refusal's message: the shared ones, and those of the game that has refused."""


def decode_request(frame: bytes | str, limits: FrameLimits = FROM_CLIENT) -> Request:
    """If this refuses a frame, `codec.id_of_unread` still finds the id to answer with."""
    return read_request(unpack(frame, limits))


def check_protocol(hello: Hello) -> None:
    if hello.protocol != PROTOCOL:
        raise Refusal("protocol", message=f"this server speaks protocol {PROTOCOL}, not {hello.protocol}")


def ok_frame(request: RequestId, result: object = None) -> bytes:
    return encode(Ok(request, result))


def error_frame(refusal: Refusal, request: RequestId, english: English) -> bytes:
    message = refusal.worded(Phrasebook(english(refusal.game)).say).message
    return encode(Error(refusal.code, refusal.reason, message, request, refusal.game))
