"""Keeps a table of every installed game busy, and waits for what must come of it."""

import math
import re
from dataclasses import dataclass

import trio

from spieltisch.registry import installed
from tests.faults.soak.party import Party
from tests.faults.soak.player import PATIENCE

UNLOAD_MINUTES = 0.25

_FAULT_IN_THE_LOG = re.compile(r".*(Traceback|\berror\b|failed).*", re.IGNORECASE)


@dataclass(frozen=True)
class Plan:
    seconds: float = 0
    """The least time to play."""
    kills: int = 0
    moves: int = 5
    """The least progress in each game: before the first kill, and again after the last."""
    pause: float = 0.3
    """The mean seconds that a player thinks."""
    thinking: float = 0.1
    """The share of the server's own bots that think in a worker process."""
    seed: int = 1
    thrifty: bool = False
    """A game that has made its progress waits for the others."""


def logged_faults(server):
    """A bot that overruns on a busy machine makes its timeout move, as it should."""
    lines = (found[0] for found in _FAULT_IN_THE_LOG.finditer(server.output))
    return [f"the server logged: {line}" for line in lines if "TooSlowError" not in line]


class Play:
    def __init__(self, url, ledger, plan):
        self._url = url
        self._ledger = ledger
        self._plan = plan
        self._games = installed().games
        self._goals = {}

    def start(self, nursery):
        for game in self._games.values():
            nursery.start_soon(Party(game, self._url, self._ledger, self._plan, self._is_wanted).run)

    async def until(self, condition, otherwise, poll=0.05):
        with trio.move_on_after(PATIENCE):
            await self.poll(condition, poll)
            return
        self._ledger.findings.append(otherwise())

    async def poll(self, condition, seconds):
        """A finding ends every wait."""
        while not (condition() or self._ledger.findings):  # noqa: ASYNC110
            await trio.sleep(seconds)

    async def every_game_goes_on(self):
        progress = self._ledger.progress
        goals = self._goals = {game: progress[game] + self._plan.moves for game in self._games}

        def behind():
            return [game for game, goal in goals.items() if progress[game] < goal]

        await self.until(lambda: not behind(), lambda: f"no progress in {', '.join(behind())}")
        self._goals = {}

    def _is_wanted(self, game):
        return not self._plan.thrifty or self._ledger.progress[game] < self._goals.get(game, math.inf)
