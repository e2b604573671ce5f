"""What a host and a guest say to each other, beside the items of the log."""

from typing import Annotated, Literal

from msgspec import Meta

from spieltisch.api.text import Text
from spieltisch.chain.documents import Digest, Document, HostItem, Signed, Terms
from spieltisch.protocol.codec import Limits
from spieltisch.protocol.requests import Name, Number

FROM_GUEST = Limits(size=32 * 1024, items=256, depth=8)
LINE_CHARACTERS = 500
CHAT_RATE = 10, 1.0
"""So many lines at once, and then one in so many seconds."""

Release = Annotated[str, Meta(pattern=r"^[\w.+!-]{0,64}\Z")]
"""It is printed, so it may hold nothing but what a package's name or version can."""
Chat = Annotated[str, Meta(max_length=LINE_CHARACTERS)]


# In the clear, before there is a key.


class Knock(Document, frozen=True, tag="knock"):
    protocol: int
    ephemeral: bytes = b""
    spake: bytes = b""
    """A guest who comes back has none, and is known by its key."""


class Answer(Document, frozen=True, tag="answer"):
    ephemeral: bytes
    spake: bytes = b""


class Proof(Document, frozen=True, tag="proof"):
    box: bytes


class Turned(Document, frozen=True, tag="turned"):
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
    deed: Signed


class Agree(Document, frozen=True, tag="agree"):
    vote: Signed


class Reveal(Document, frozen=True, tag="reveal"):
    link: Signed


class Press(Document, frozen=True, tag="press"):
    keys: tuple[Name, ...] = ()
    lease: Number = 0


class Say(Document, frozen=True, tag="say"):
    text: Chat


class Done(Document, frozen=True, tag="done"):
    """The guest has its verdict."""


# From the host.


class Offer(Document, frozen=True, tag="offer"):
    terms: Terms
    distribution: Release
    release: Release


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


class Settled(Document, frozen=True, tag="settled"):
    serial: Number
    code: Name | None = None
    reason: Text | None = None


class Said(Document, frozen=True, tag="said"):
    nick: Name
    text: Chat


class Glance(Document, frozen=True, tag="glance"):
    """A tick of a real-time match."""

    sight: bytes


FromGuest = Join | Do | Agree | Reveal | Press | Say | Done
FromHost = Offer | Status | Settled | Said | Glance | Turned | HostItem
