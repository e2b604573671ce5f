"""Valkey's part, played inside the test's own trio run."""

import math

import trio


class Hub:
    def __init__(self):
        self.wires = []

    def wire(self):
        self.wires.append(wire := HubWire(self))
        return wire


class HubWire:
    """While it is `held`, what it is sent piles up."""

    def __init__(self, hub):
        self.hub, self.up, self.topics, self.sent = hub, False, set(), []
        self.held = trio.Lock()
        self.inbox, self.arrivals = trio.open_memory_channel(math.inf)

    async def run(self, on_up, on_data, *, task_status):
        self.on_up = on_up
        self.mend()
        task_status.started()
        async for arrival in self.arrivals:
            if self.held.locked():
                async with self.held:
                    pass
            if isinstance(arrival, trio.Event):
                arrival.set()
            elif self.up:
                on_data(*arrival)

    def cut(self):
        self.up = False
        self.topics.clear()

    def mend(self):
        self.up = True
        self.on_up()

    def listen(self, topic):
        if self.up:
            self.topics.add(topic)

    def ignore(self, topic):
        self.topics.discard(topic)

    def send(self, topic, data):
        if self.up:
            self.sent.append(topic)
            for wire in self.hub.wires:
                if topic in wire.topics:
                    wire.inbox.send_nowait((topic, data))

    async def round_trip(self):
        if self.up and not self.held.locked():
            self.inbox.send_nowait(done := trio.Event())
            await done.wait()
