"""What peers sign, and the items of which a match's log consists. Tags and field names are signed too."""

from typing import Annotated, Any, Literal, TypeVar, overload

import msgspec
from msgspec import Meta, Struct, field

from spieltisch.api.errors import Refusal, SpieltischError
from spieltisch.api.options import OptionValue
from spieltisch.protocol.codec import FrameLimits, unpack
from spieltisch.protocol.requests import Name, Number, Seconds
from spieltisch.referee.inputs import Input
from spieltisch.table.clock import TimeControl

T = TypeVar("T")

PEER_PROTOCOL = 3
"""The newest that is spoken here. A match uses the oldest that can express its terms."""
HOST = 0
"""Members are counted from the host on."""
FROM_HOST = FrameLimits(size=8 * 2**20, items=500_000, depth=64, any_keys=True)

Digest = Annotated[bytes, Meta(min_length=32, max_length=32)]
Signature = Annotated[bytes, Meta(min_length=64, max_length=64)]
Foul = Literal[
    "illegal", "forged", "replayed", "two_entries", "two_moves", "timeout", "state", "view", "chance",
    "vote", "malformed", "accusation", "shuffle", "key", "answer",
]  # fmt: skip
ActionKind = Literal["move", "resign", "draw"]
Cause = Literal["silence", "left", "garbled", "clock", "halted"]


class Garbled(SpieltischError):
    """Something is not valid, and bears no signature that would prove who made it."""


class Cheat(SpieltischError):
    """A member has signed what no honest peer would."""

    def __init__(self, member: int, foul: Foul) -> None:
        super().__init__(member, foul)
        self.member = member
        self.foul = foul


class Plain(Struct, frozen=True, omit_defaults=True):
    pass


class Document(Plain, frozen=True, tag_field="type"):
    """Its tag is signed with it, so that no document can pass for one of another kind."""


class Signed(Plain, frozen=True):
    by: Number
    body: bytes
    signature: Signature


# The header.


class MatchTerms(Plain, frozen=True):
    game: Name
    version: Number
    options: dict[Name, OptionValue]
    seats: Number
    seconds: Seconds = 0
    bank: Seconds = 0
    increment: Seconds = 0
    revision: Number = 0
    dealt: bool = False
    """All deal together, and nobody keeps the game's secrets."""

    @property
    def control(self) -> TimeControl:
        return TimeControl(self.seconds, self.bank, self.increment)

    @property
    def protocol(self) -> int:
        return 3 if self.dealt else 2 if self.bank or self.revision else 1


class Member(Plain, frozen=True):
    nick: Name
    key: Digest
    anchor: Digest
    """The end of its hash chain."""
    seat: Number | None = None
    bot: Name | None = None


class MatchHeader(Document, frozen=True, tag="charter"):
    protocol: int
    terms: MatchTerms
    members: Annotated[tuple[Member, ...], Meta(min_length=2)]
    seed: Digest
    """The hash of the keeper's seed."""


# What members sign during a match.


class SignedAction(Document, frozen=True, tag="deed"):
    """What a player does. The seat is the signer's."""

    kind: ActionKind
    serial: Number
    seen: Number
    """How many entries the player knew."""
    shown: Digest
    """The hash of what they were shown after the last of those."""
    move: tuple[str, ...] = ()
    sealed: bytes = b""
    """In a dealt match, in place of the move. The signer's seed opens it."""


class Payload(Plain, frozen=True):
    """What an entry makes happen."""

    kind: Literal["setup", "move", "resign", "draw", "timeout", "wake", "hint"]
    actions: tuple[Signed, ...] = field(default=(), name="deeds")
    seat: Number | None = None
    """Whose time is up."""
    data: Any = None
    salt: bytes = b""


class ChainEntry(Document, frozen=True, tag="entry"):
    number: Number
    previous: Digest
    at: Number
    payload: Payload | Digest = field(name="act")
    """A keeper gives only the hash of a payload that could tell a secret."""
    draws: bool
    before: tuple[Digest, ...]
    """The hash of the state before the payload or, from a keeper, of what each guest was shown of it."""


class Vote(Document, frozen=True, tag="vote"):
    number: Number
    digest: Digest
    quote: bytes = b""
    """The signature of the host's own vote. With it, a vote for another entry convicts the host."""


class HashLink(Document, frozen=True, tag="link"):
    number: Number
    value: Digest


class Tell(Document, frozen=True, tag="tell"):
    """What a member says in a round of a dealt match."""

    after: Digest
    """The hash of all that was said before, so that nobody answers for a match that it has not seen."""
    said: bytes


class Disclosure(Document, frozen=True, tag="disclosure"):
    seed: Digest


class OpenedSecrets(Plain, frozen=True):
    seed: Digest
    payloads: tuple[bytes, ...] = field(default=(), name="acts")
    puzzles: tuple[dict[str, Any], ...] = ()
    ticks: tuple[Input, ...] = ()
    """All that happened in a real-time match after its setup."""


class Closing(Document, frozen=True, tag="closing"):
    count: Number
    before: tuple[Digest, ...]
    opening: OpenedSecrets
    awaited: tuple[Number, ...] = ()
    cause: Cause = "silence"
    exhibits: Annotated[tuple[Signed, ...], Meta(max_length=2)] = ()


# The log. Each item but the last kind comes from the host.


class Founded(Document, frozen=True, tag="founded"):
    header: Signed = field(name="charter")


class Proposed(Document, frozen=True, tag="proposed"):
    number: Number
    entry: bytes
    signature: Signature
    """Of the host's vote for it."""


class Voted(Document, frozen=True, tag="voted"):
    votes: tuple[Signed, ...]


class Linked(Document, frozen=True, tag="linked"):
    links: tuple[Signed, ...]


class Told(Document, frozen=True, tag="told"):
    tells: tuple[Signed, ...]


class Shown(Document, frozen=True, tag="shown"):
    view: Signed = field(name="sight")


class Closed(Document, frozen=True, tag="closed"):
    closing: Signed


class Disclosed(Document, frozen=True, tag="disclosed"):
    """It follows the closing of a dealt match."""

    seeds: tuple[Signed, ...]


class GivenUp(Document, frozen=True, tag="given_up"):
    """A guest's own word that it has stopped waiting."""

    awaited: tuple[Number, ...]
    cause: Cause


HostItem = Founded | Proposed | Voted | Linked | Told | Shown | Closed | Disclosed
Item = HostItem | GivenUp


class Verdict(Plain, frozen=True):
    kind: Literal["fair", "cheat", "abandoned"]
    members: tuple[int, ...] = ()
    reason: Foul | Cause | None = None


write = msgspec.msgpack.Encoder().encode


@overload
def read(data: bytes, kind: type[T], limits: FrameLimits = ...) -> T: ...
@overload
def read(data: bytes, kind: object, limits: FrameLimits = ...) -> Any: ...
def read(data: bytes, kind: Any, limits: FrameLimits = FROM_HOST) -> Any:
    """A document of that kind, or of a union of kinds."""
    try:
        return msgspec.convert(unpack(data, limits), kind, builtin_types=(bytes,))
    except (Refusal, msgspec.ValidationError) as error:
        raise Garbled(str(error)) from None
