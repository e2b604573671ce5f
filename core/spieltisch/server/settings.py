"""What an operator can set. Each field is a key of the configuration, and each inner class a table of it."""

import ipaddress
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import urlsplit

from msgspec import Meta

from spieltisch.protocol.codec import FROM_CLIENT
from spieltisch.protocol.nicks import inert
from spieltisch.protocol.relay import LARGEST_FRAME
from spieltisch.store.location import Location
from spieltisch.urls import LONGEST_URL, is_host

Count = Annotated[int, Meta(ge=1, le=10**9)]
Span = Annotated[float, Meta(ge=0, le=1e12)]
Wait = Annotated[float, Meta(gt=0, le=1e12)]

_ORIGIN = re.compile(r"https?://[^/?#@*\s]+", re.IGNORECASE)
_STUN = re.compile(r"stuns?:([\w.-]+|\[[\da-fA-F:]+\])(:\d{1,5})?", re.ASCII)
_BUS = re.compile(
    r"valkeys?://([^/?#\[\]\s]*@)?([\w.-]+|\[[\da-f:]+\])(:\d{1,5})?(/\d*)?", re.ASCII | re.IGNORECASE
)
_HOST = re.compile(r"(\*\.)?([\w-]{1,63}\.)*[\w-]{1,63}\.?", re.ASCII)


def _is_bus(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return bool(_BUS.fullmatch(url)) and is_host(parts.hostname or "") and parts.port != 0
    except ValueError:
        return False


@dataclass(frozen=True)
class Limits:
    frame_bytes: Annotated[int, Meta(ge=1024, le=2**20)] = FROM_CLIENT.size
    nesting: Annotated[int, Meta(ge=2, le=64)] = FROM_CLIENT.depth
    messages_a_second: Count = 50
    line_characters: Count = 500
    connections: Count = 10_000
    connections_per_address: Count = 300
    """A browser holds up to six for the page's files, beside a websocket for each tab."""
    guests_per_address: Count = 120
    """New people, at once and then in each hour."""
    tables_per_address: Count = 100


@dataclass(frozen=True)
class RelayLimits:
    """What an operator allows peers who play through this server."""

    enabled: bool = True
    frame_bytes: Annotated[int, Meta(ge=1024, le=LARGEST_FRAME)] = 16 * 1024
    """Peers are told, and cut their messages to fit."""
    bytes_a_second: Count = 256 * 1024
    """For a channel, with four seconds' worth at once. Beyond it, frames are delayed."""
    channel_minutes: Count = 12 * 60
    channels: Count = 100
    channels_per_address: Count = 10
    guests_per_channel: Count = 32
    calls_a_minute: Count = 120
    """Attempts from one address to open or call a channel."""
    stun: tuple[str, ...] = ()
    """With their help, browsers in different networks can leave the relay."""

    def __post_init__(self) -> None:
        for server in self.stun:
            if not _STUN.fullmatch(server):
                raise ValueError(f"relay.stun: {server!r} is no address like stun:stun.example.org:3478")


@dataclass(frozen=True)
class Push:
    enabled: bool = True
    contact: str = ""
    """Whom a push service may write to. Without it, they are given the site's address."""
    services: tuple[str, ...] = ()
    """The origins of push services beside the browser vendors'."""

    def __post_init__(self) -> None:
        if self.contact and not re.fullmatch(r"[\w.+-]+@[\w-]+(\.[\w-]+)+", self.contact, re.ASCII):
            raise ValueError(f"push.contact: {self.contact!r} is no address like games@example.org")
        for service in self.services:
            if not re.fullmatch(r"https?://[a-z\d.-]+(:\d{1,5})?/?", service, re.ASCII | re.IGNORECASE):
                raise ValueError(f"push.services: {service!r} is no origin like https://push.example.org")


@dataclass(frozen=True)
class Tls:
    certificate: Path | None = None
    key: Path | None = None
    """Without it, the certificate's file holds the key too."""

    def __post_init__(self) -> None:
        if self.key and not self.certificate:
            raise ValueError("tls.key is set, and tls.certificate is not")


@dataclass(frozen=True)
class Log:
    format: Literal["text", "json"] = "text"
    level: Literal["debug", "info", "warning", "error"] = "info"


@dataclass(frozen=True)
class Scraping:
    token: str = field(default="", repr=False)

    def __post_init__(self) -> None:
        if self.token and not re.fullmatch(r"[!-~]{16,}", self.token):
            raise ValueError("metrics.token must have at least 16 characters, in ASCII and without spaces")


@dataclass(frozen=True)
class Plugins:
    only: tuple[str, ...] = ()
    without: tuple[str, ...] = ()


@dataclass(frozen=True)
class Site:
    """How the page presents itself. What is empty stays as Spieltisch has it."""

    name: Annotated[str, Meta(max_length=60)] = ""
    logo: Path | None = None
    table: str = ""
    felt: str = ""
    accent: str = ""

    def __post_init__(self) -> None:
        if self.name and (inert(self.name) != self.name.replace("\xa0", " ") or self.name.isspace()):
            raise ValueError("site.name must be one line of visible characters")
        for key, colour in {"table": self.table, "felt": self.felt, "accent": self.accent}.items():
            if colour and not re.fullmatch(r"#([\da-f]{3}){1,2}", colour, re.ASCII | re.IGNORECASE):
                raise ValueError(f"site.{key}: {colour!r} is no colour like #1d4e89")


@dataclass(frozen=True)
class Settings:
    """A field's `key` is its name in the configuration, and its `unit` the seconds of one step there."""

    database: Location = field(metadata={"key": "db"})
    bus: Annotated[str, Meta(max_length=LONGEST_URL)] = field(default="", repr=False, kw_only=True)
    """The URL of the Valkey through which several servers on one database reach each other."""
    host: Annotated[str, Meta(min_length=1)] = "127.0.0.1"
    port: Annotated[int, Meta(ge=0, le=65535)] = 8765
    dev: bool = False
    """A person may hold several seats of a match."""
    bot_pause: Span = 0.7
    unload_after: Span = field(default=600, metadata={"unit": 60})
    """Seconds after which a table, a room or a person that nobody is connected to leaves the memory."""
    expire_after: Span = field(default=30 * 86_400, metadata={"unit": 86_400})
    """Seconds after which such a table is deleted."""

    proxies: tuple[str, ...] = ()
    """The addresses and networks whose `X-Forwarded-For` is believed."""
    hosts: tuple[str, ...] = ()
    """The names that the server answers to, beside its own."""
    origins: tuple[str, ...] = ()
    """The other sites whose pages may open a websocket."""

    head_seconds: Wait = 10
    ping_after: Wait = 20
    silence_seconds: Wait = 60
    drain_seconds: Span = 10
    unread_bytes: Annotated[int, Meta(ge=1024)] = 1024 * 1024

    site: Site = field(default_factory=Site)
    limits: Limits = field(default_factory=Limits)
    relay: RelayLimits = field(default_factory=RelayLimits)
    push: Push = field(default_factory=Push)
    tls: Tls = field(default_factory=Tls)
    log: Log = field(default_factory=Log)
    metrics: Scraping = field(default_factory=Scraping)
    plugins: Plugins = field(default_factory=Plugins)

    def __post_init__(self) -> None:
        if not is_host(self.host):
            raise ValueError(f"host: {self.host!r} is no address like 0.0.0.0 and no name like localhost")
        if self.bus and not _is_bus(self.bus):
            raise ValueError(
                "bus: expected a URL like valkey://:PASSWORD@HOST:6379, or valkeys://… for TLS; "
                "in the password, write / as %2F, ? as %3F and # as %23"
            )
        if self.bus and isinstance(self.database, Path):
            raise ValueError(
                "a bus joins servers that share a PostgreSQL database: add --db postgresql://…, "
                "or leave the bus out, as one server needs none"
            )
        for proxy in self.proxies:
            try:
                ipaddress.ip_network(proxy)
            except ValueError:
                raise ValueError(
                    f"proxies: {proxy!r} is no address like 127.0.0.1 and no network like 10.0.0.0/8"
                ) from None
        for host in self.hosts:
            if not _HOST.fullmatch(host):
                raise ValueError(
                    f"hosts: {host!r} is no name like games.example.org or *.example.org, "
                    "in ASCII and without a scheme or a port"
                )
        for origin in self.origins:
            if not _ORIGIN.fullmatch(origin.removesuffix("/")):
                raise ValueError(f"origins: {origin!r} is no origin like https://example.org")
