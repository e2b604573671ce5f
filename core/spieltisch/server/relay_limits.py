"""What an operator allows peers who play through this server."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from spieltisch.protocol.relay import LARGEST_FRAME

_Count = Annotated[int, Meta(ge=1, le=10**9)]


@dataclass(frozen=True)
class RelayLimits:
    enabled: bool = True
    frame_bytes: Annotated[int, Meta(ge=1024, le=LARGEST_FRAME)] = 16 * 1024
    """Peers are told, and cut their messages to fit."""
    bytes_a_second: _Count = 256 * 1024
    """For a channel, with four seconds' worth at once. Beyond it, frames are delayed."""
    channel_minutes: _Count = 12 * 60
    channels: _Count = 100
    channels_per_address: _Count = 10
    guests_per_channel: _Count = 32
    calls_a_minute: _Count = 120
    """Attempts from one address to open or call a channel."""
