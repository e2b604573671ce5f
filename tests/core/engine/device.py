"""A browser's worker with its storage and its page, under a clock that only a test moves."""

import asyncio
from itertools import count

import msgpack

from spieltisch.engine.server import DeviceServer
from tests.core.engine.worker import FakeWorker


class Loop(asyncio.SelectorEventLoop):
    now = 0.0

    def time(self):
        return self.now


class Refused(Exception):
    pass


class Tab(FakeWorker):
    def __init__(self, loop, stored, packs=()):
        super().__init__(stored)
        self.packs, self.heard = list(packs), []
        self._loop, self._ids, self._server = loop, count(), DeviceServer(self)

    def send(self, frame):
        self.heard.append(msgpack.unpackb(frame, strict_map_key=False))

    async def puzzles(self, kind):
        return self.packs

    def last(self, kind):
        return next(message for message in reversed(self.heard) if message["type"] == kind)

    @property
    def table(self):
        return self.last("table").get("table")

    @property
    def state(self):
        return self.last("state")

    @property
    def position(self):
        return self._server.table.driver.runner.position

    def ask(self, kind, **fields):
        number = next(self._ids)
        frame = msgpack.packb({"type": kind, "id": number, **fields})
        self._loop.call_soon(self._server.receive, frame)
        self.wait(0)
        answer = next(message for message in reversed(self.heard) if message.get("id") == number)
        if answer["type"] == "error":
            raise Refused(answer["code"])
        return answer.get("result")

    def tell(self, kind, **fields):
        return self.ask(kind, table=self.table["id"], **fields)

    def play(self):
        """The first move that is offered."""
        offer = next(offer for offer in self.state["offers"] if offer != "hint")
        text = offer if isinstance(offer, str) else offer["example"]
        self.tell("move", move=text, prompt=self.state.get("prompt", 0))

    def begin(self, game, *, bots=0, level="random", friends=(), **fields):
        table = self.ask("open", game=game, **{"seconds": 0, **fields})
        for nick in friends:
            self.tell("add_player", nick=nick)
        for _ in range(bots):
            self.tell("add_bot", level=level)
        self.tell("start")
        return table

    def wait(self, seconds):
        async def settle():
            await asyncio.sleep(0)
            await asyncio.sleep(0)
            while others := asyncio.all_tasks() - {asyncio.current_task()}:
                await asyncio.wait(others)

        self._loop.now += seconds
        self._loop.run_until_complete(settle())
