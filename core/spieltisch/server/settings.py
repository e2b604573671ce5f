"""What an operator can set, and the limits of a connection."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Settings:
    database: Path
    host: str = "127.0.0.1"
    port: int = 8765
    dev: bool = False
    """A person may hold several seats of a match."""
    bot_pause: float = 0.7
    unload_after: float = 600
    """Seconds after which a table, a room or a person that nobody is connected to leaves the memory."""
    expire_after: float = 30 * 24 * 3600
    """Seconds after which such a table is deleted."""

    head_seconds: float = 10
    ping_after: float = 20
    silence_seconds: float = 60
    unread_bytes: int = 1024 * 1024
