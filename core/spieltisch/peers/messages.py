"""What a host and a guest say to each other, beside the items of the log."""

from typing import Annotated, Literal

from msgspec import Meta, field

from spieltisch.api.text import Text
from spieltisch.peers.chain.documents import Digest, Document, HostItem, Signed, Terms
from spieltisch.protocol.codec import FrameLimits
from spieltisch.protocol.requests import Name, Number

FROM_GUEST = FrameLimits(size=32 * 1024, items=256, depth=8)
CHAT_CHARACTERS = 500
ACTIONS_AT_ONCE = 16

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


class Proof(Document, frozen=True, tag="proof"):
    box: bytes


class Rejected(Document, frozen=True, tag="turned"):
    why: Literal["protocol", "wrong_code", "retired", "stranger"]
    release: Release = ""


# From a guest.


class Join(Document, frozen=True, tag="join"):
    nick: Name
    anchor: Digest
    bot: Name | None = None
    have: Number = 0
    """How many items of the log it has stored."""


class Do(Document, frozen=True, tag="do"):
    action: Signed = field(name="deed")


class Agree(Document, frozen=True, tag="agree"):
    vote: Signed


class Reveal(Document, frozen=True, tag="reveal"):
    link: Signed


class Press(Document, frozen=True, tag="press"):
    keys: tuple[Name, ...] = ()
    lease: Number = 0


class Speak(Document, frozen=True, tag="say"):
    text: ChatText


class Done(Document, frozen=True, tag="done"):
    """The guest has its verdict."""


# From the host.


class TermsOffer(Document, frozen=True, tag="offer"):
    terms: Terms
    distribution: Release
    release: Release
    revision: Number = 0
    """Of the game as the host has it. The terms of a resumed match may name an earlier one."""

    @property
    def protocol(self) -> int:
        return 2 if self.revision else self.terms.protocol


class Status(Document, frozen=True, tag="status"):
    """The host's word, which nobody can check."""

    nicks: tuple[Name, ...] = ()
    """Until the table is full: who sits at it, and `place` is the receiver's place among them."""
    place: Number | None = None
    host: Name = ""
    away: tuple[Number, ...] = ()
    awaited: tuple[Number, ...] = ()
    draw_offers: tuple[Number, ...] = ()
    now: Number = 0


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


FromGuest = Join | Do | Agree | Reveal | Press | Speak | Done
FromHost = TermsOffer | Status | Receipt | Said | TickView | Rejected | HostItem
