"""The figures of `/metrics`, and who may read them."""

import hmac
import re
from collections.abc import Mapping

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector, generate_latest

from spieltisch.server.visitors import Address

_THIS_MACHINE = re.compile(r"(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1\])(:\d+)?", re.IGNORECASE)


def may_scrape(token: str, peer: Address, headers: Mapping[str, str]) -> bool:
    if token:
        scheme, _, given = headers.get("authorization", "").partition(" ")
        return scheme.lower() == "bearer" and hmac.compare_digest(given.strip().encode(), token.encode())
    # A proxy's requests come from loopback too, but they say for whom, or name the public site.
    forwarded = headers.keys() & {"forwarded", "x-forwarded-for", "x-real-ip"}
    return peer.is_loopback and not forwarded and bool(_THIS_MACHINE.fullmatch(headers.get("host", "")))


class Metrics:
    def __init__(self) -> None:
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.moves = Counter("spieltisch_moves", "Moves of people that were accepted", registry=registry)
        self.refusals = Counter(
            "spieltisch_refusals", "Requests that were refused", ["code"], registry=registry
        )
        self.turned_away = Counter(
            "spieltisch_turned_away", "Connections that a guard ended", ["reason"], registry=registry
        )
        self.connections = Gauge("spieltisch_connections", "Open websockets", registry=registry)
        self.tables = Gauge("spieltisch_tables", "Tables in memory", registry=registry)
        self.channels = Gauge("spieltisch_relay_channels", "Open channels of peers", registry=registry)
        self.lateness = Histogram(
            "spieltisch_tick_lateness",
            "How late the ticks of real-time matches were sent, in ticks",
            buckets=(0.1, 0.25, 0.5, 1, 2, 4),
            registry=registry,
        )

    def render(self) -> bytes:
        return generate_latest(self._registry)
