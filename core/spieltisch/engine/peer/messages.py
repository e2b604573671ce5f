"""What the page and its peer tell each other. The peer gives each socket a number."""

import msgspec
from msgspec import Struct

from spieltisch.api.errors import Refusal, SpieltischError
from spieltisch.api.text import Text, t
from spieltisch.peers.errors import CannotPlay
from spieltisch.peers.plan import Wishes


class Signal(Struct, frozen=True, tag_field="type", omit_defaults=True):
    pass


# From the page.


class Begin(Signal, frozen=True, tag="begin"):
    """With wishes a table is opened. Without, the address is a table's link."""

    nick: str
    address: str
    relay: str
    """The only one that this page may reach."""
    data_channels: bool
    wishes: Wishes | None = None
    accepts_keeper: bool = False


class Opened(Signal, frozen=True, tag="opened"):
    socket: int


# From either.


class ClientFrame(Signal, frozen=True, tag="client"):
    """In the server's protocol."""

    frame: bytes


class SocketData(Signal, frozen=True, tag="data"):
    socket: int
    data: bytes


class Sdp(Signal, frozen=True, tag="sdp"):
    """The page tells its own side of a data channel, and is told the answer to its offer."""

    socket: int
    text: str


class SocketClosed(Signal, frozen=True, tag="closed"):
    socket: int


# From the peer.


class DialRelay(Signal, frozen=True, tag="relay"):
    socket: int


class NewDataChannel(Signal, frozen=True, tag="channel"):
    socket: int
    offer: str | None = None


class LinkStored(Signal, frozen=True, tag="stored"):
    """This link leads back to the table from now on, and the page may say hello."""

    link: str


class Failed(Signal, frozen=True, tag="failed"):
    code: str
    reason: Text
    cause: str = ""
    """In English, where the reason does not say it all."""

    @classmethod
    def of(cls, error: Exception) -> "Failed":
        match error:
            case Refusal():
                return cls(error.code, error.reason)
            case CannotPlay():
                explained = error.why in ("unreachable", "protocol", "other_rules")
                return cls(error.why, t(f"ui.peers.{error.why}"), str(error) if explained else "")
        cause = str(error) if isinstance(error, SpieltischError) else repr(error)
        return cls("failed", t("ui.peers.failed"), cause)


InPlay = ClientFrame | Opened | SocketData | Sdp | SocketClosed
read_signal = msgspec.msgpack.Decoder(Begin | InPlay).decode
