"""Turns the server's states into frames, and shows each step for its time."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

import trio

from spieltisch_clients.connection import Message
from spieltisch_clients.scenes import SceneData

BACKLOG_MS = 12_000
"""A viewer who is further behind than this skips ahead."""


class PlaybackFrame(NamedTuple):
    scene: SceneData
    state: Message
    """A step has no offers and no outcome yet."""
    ms: int = 0


class Playback:
    def __init__(self, show: Callable[[PlaybackFrame], None]) -> None:
        self._show = show
        self._queue: deque[PlaybackFrame] = deque()
        self._dwell_ms = 0
        """How long the step that is shown stays."""
        self._dwelling = trio.Event()
        self._latest: Message = {}
        self._received = 0.0

    def now(self, *, standing: bool = False) -> int:
        """Match time in milliseconds."""
        since = 0 if standing or "outcome" in self._latest else trio.current_time() - self._received
        return int(self._latest.get("now", 0) + 1000 * since)

    def time_left(self, seat: int, *, standing: bool = False) -> int | None:
        """The milliseconds in a seat's bank, or else for its move."""
        state = self._latest
        deadline = dict(zip(state.get("on_turn", ()), state.get("deadlines", ()), strict=False)).get(seat)
        limits = [deadline - self.now(standing=standing)] if deadline else []
        # A bank begins to run only once the steps have been shown, and its deadline allows for them.
        return min([*limits, *state.get("banks", ())[seat : seat + 1]], default=None)

    def clear(self) -> None:
        self._queue.clear()
        self._latest = {}

    def receive(self, state: Message, scene: SceneData) -> None:
        """The scenes are whole, as the client library leaves them."""
        if state.get("reset"):
            self._queue.clear()
        self._latest, self._received = state, trio.current_time()
        # The events come with the first frame, since they tell what its steps show.
        news = {name: state[name] for name in ("reset", "events", "flashes") if name in state}
        rest = {name: value for name, value in state.items() if name not in news}
        for step in state.get("steps", ()):
            self._queue.append(
                PlaybackFrame(step["scene"], {"seat": state.get("seat")} | news, step.get("ms", 0))
            )
            news = {}
        self._queue.append(PlaybackFrame(scene, rest | news))
        if not self._dwell_ms:
            self._advance()

    async def run(self) -> None:
        while True:
            await self._dwelling.wait()
            await trio.sleep(self._dwell_ms / 1000)
            self._dwell_ms, self._dwelling = 0, trio.Event()
            self._advance()

    def _advance(self) -> None:
        while self._queue and not self._dwell_ms:
            frame = self._queue.popleft()
            self._show(frame)
            if frame.ms and sum(later.ms for later in self._queue) < BACKLOG_MS:
                self._dwell_ms = frame.ms
                self._dwelling.set()
