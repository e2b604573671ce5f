"""The figures of `/metrics`."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector, generate_latest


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
        self.servers = Gauge("spieltisch_servers", "This server and those that it hears", registry=registry)
        self.lateness = Histogram(
            "spieltisch_tick_lateness",
            "How late the ticks of real-time matches were sent, in ticks",
            buckets=(0.1, 0.25, 0.5, 1, 2, 4),
            registry=registry,
        )

    def render(self) -> bytes:
        return generate_latest(self._registry)
