"""The last lines that were said at a table, and how fast each member may add to them."""

from collections import deque
from collections.abc import Hashable

from spieltisch.peers.messages import Said
from spieltisch.protocol.lobby import Line
from spieltisch.protocol.nicks import inert

LINES_KEPT = 100
LINES_AT_ONCE = 10
MS_A_LINE = 1000


class ChatLog:
    def __init__(self, run: str) -> None:
        """A client shows a line's number once, so `run` must differ after a restart."""
        self.lines: deque[Line] = deque(maxlen=LINES_KEPT)
        self.count = 0
        self._run = run
        self._rested_at: dict[Hashable, int] = {}

    def add(self, said: Said) -> None:
        self.count += 1
        self.lines.append(
            Line("table", inert(said.text), inert(said.nick), number=f"{self._run}.{self.count}")
        )

    def since(self, count: int) -> list[Line]:
        return list(self.lines)[count - self.count :] if count < self.count else []

    def allows(self, speaker: Hashable, now: int) -> bool:
        rested_at = max(self._rested_at.get(speaker, now), now) + MS_A_LINE
        if allowed := rested_at - now <= LINES_AT_ONCE * MS_A_LINE:
            self._rested_at[speaker] = rested_at
        return allowed
