"""What a host and a guest say to each other, beside the items of the log."""

from typing import Annotated, Literal

from msgspec import Meta, field

from spieltisch.api.roles import SeatRole
from spieltisch.api.text import Text
from spieltisch.peers.chain.documents import Digest, Document, HostItem, MatchTerms, Signed
from spieltisch.protocol.codec import FrameLimits
from spieltisch.protocol.requests import Name, Number

FROM_GUEST = FrameLimits(size=32 * 1024, items=256, depth=8)
CHAT_CHARACTERS = 500
ACTIONS_AT_ONCE = 16
DESCRIPTION_CHARACTERS = 16_000

Release = Annotated[str, Meta(pattern=r"^[\w.+!-]{0,64}\Z")]
"""It is printed, so it may hold nothing but what a package's name or version can."""
ChatText = Annotated[str, Meta(max_length=CHAT_CHARACTERS)]


# In the clear, before there is a key.


class Knock(Document, frozen=True, tag="knock"):
    protocol: int
    """The oldest that the guest speaks."""
    ephemeral: bytes = b""
    spake: bytes = b""
    """A guest who comes back has none, and is known by its key."""
    newest: int = 1


class KnockReply(Document, frozen=True, tag="answer"):
    ephemeral: bytes
    spake: bytes = b""


class KeyProof(Document, frozen=True, tag="proof"):
    box: bytes


class Rejected(Document, frozen=True, tag="turned"):
    why: Literal["protocol", "wrong_code", "retired", "stranger", "closed"]
    release: Release = ""


# From a guest.


class Join(Document, frozen=True, tag="join"):
    nick: Name
    anchor: Digest
    bot: Name | None = None
    have: Number = 0
    """How many items of the log it has stored."""
    match: Number = 0
    """Whose log that is: the first match's, or a rematch's."""


class SubmitAction(Document, frozen=True, tag="do"):
    action: Signed = field(name="deed")


class Agree(Document, frozen=True, tag="agree"):
    vote: Signed


class Reveal(Document, frozen=True, tag="reveal"):
    link: Signed


class Contribute(Document, frozen=True, tag="contribute"):
    tell: Signed


class Disclose(Document, frozen=True, tag="disclose"):
    disclosure: Signed


class Press(Document, frozen=True, tag="press"):
    keys: tuple[Name, ...] = ()
    lease: Number = 0


class Speak(Document, frozen=True, tag="say"):
    text: ChatText


class RoleWish(Document, frozen=True, tag="role"):
    """A role for the first match. The host's next `Status` shows whether it was still free."""

    name: Name = ""
    team: Name = ""


class Stay(Document, frozen=True, tag="stay"):
    """The guest has its verdict, and stays. With the end of a new hash chain, it asks for a rematch."""

    anchor: Digest | None = None


# From either.


class Done(Document, frozen=True, tag="done"):
    """The sender has its verdict, and there will be no rematch. A host says it only to a guest who stays."""


class Description(Document, frozen=True, tag="sdp"):
    """A guest's offer of a data channel, or the host's answer."""

    text: Annotated[str, Meta(max_length=DESCRIPTION_CHARACTERS)]


# From the host.


class TermsOffer(Document, frozen=True, tag="offer"):
    terms: MatchTerms
    distribution: Release
    release: Release
    revision: Number = 0
    """Of the game as the host has it. The terms of a resumed match may name an earlier one."""
    waits: bool = False
    """The host begins the match when it likes, so the terms name the most seats that it may have."""
    stays: bool = False
    """The host takes a `Stay`."""
    data_channels: bool = False
    """The host takes a `Description`."""

    @property
    def protocol(self) -> int:
        return max(self.terms.protocol, 2 if self.revision or self.waits else 1)


class Status(Document, frozen=True, tag="status"):
    """The host's word, which nobody can check."""

    nicks: tuple[Name, ...] = ()
    """Until the start: who sits at it, and `place` is the receiver's place among them."""
    place: Number | None = None
    host: Name = ""
    away: tuple[Number, ...] = ()
    awaited: tuple[Number, ...] = ()
    draw_offers: tuple[Number, ...] = ()
    now: Number = 0
    bots: tuple[Name | None, ...] = ()
    """Until the start: the level of each seat's bot."""
    hosted: tuple[Number, ...] = ()
    """The members who are bots of the host's."""
    rematch: tuple[Number, ...] = ()
    """The members who have asked for one."""
    choices: tuple[SeatRole | None, ...] = ()
    """Until the start: the role that each has chosen, if anybody has."""


class Receipt(Document, frozen=True, tag="settled"):
    """The answer to a signed action. With a code, it was refused."""

    serial: Number
    code: Name | None = None
    reason: Text | None = None


class Said(Document, frozen=True, tag="said"):
    nick: Name
    text: ChatText


class TickView(Document, frozen=True, tag="glance"):
    """A tick of a real-time match."""

    view: bytes = field(name="sight")


FromGuest = (
    Join
    | SubmitAction
    | Agree
    | Reveal
    | Contribute
    | Disclose
    | Press
    | Speak
    | RoleWish
    | Stay
    | Done
    | Description
)
FromHost = TermsOffer | Status | Receipt | Said | TickView | Rejected | Done | Description | HostItem
