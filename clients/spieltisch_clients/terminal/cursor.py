"""Where the cursor stands, and where a key takes it."""

import math

from spieltisch_clients.terminal.drawing.canvas import Box, Hit

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
MENU = "menu"


class Cursor:
    def __init__(self) -> None:
        self.id: str | None = None
        self._last: Hit | None = None

    def go(self, hit: Hit) -> None:
        self.id, self._last = hit.id, hit

    def settle(self, hits: list[Hit], *, to_lit: bool = False) -> Hit | None:
        """The stop under the cursor. If that is gone, or with `to_lit` unlit, the nearest one."""
        here = next((hit for hit in hits if hit.id == self.id), None)
        stops = [hit for hit in hits if hit.group != MENU]
        lit = [hit for hit in stops if hit.lit]
        if not here or (to_lit and lit and not here.lit):
            last = self._last
            # Offers come and go with the turn, so the cursor prefers its own panel to the client's buttons.
            choices = [hit for hit in lit if hit.node] or (lit if to_lit or not last else []) or stops
            here = min(choices, key=lambda hit: _distance(last.box, hit.box) if last else 0, default=None)
        if here:
            self.go(here)
        return here

    def step(self, hits: list[Hit], direction: tuple[int, int]) -> Hit | None:
        """The next stop that way: straight ahead before any to the side, and in the same panel first."""
        if not (here := self.settle(hits)):
            return next(iter(hits), None)
        costs = [(_cost(here.box, hit.box, direction), hit) for hit in hits]
        ahead = [(cost, hit) for cost, hit in costs if cost < math.inf]
        own = [(cost, hit) for cost, hit in ahead if hit.group == here.group]
        return min(own or ahead, key=lambda pair: pair[0], default=(0, None))[1]

    def next_lit(self, hits: list[Hit], way: int) -> Hit | None:
        stops = [hit for hit in hits if hit.id == self.id or (hit.lit and hit.group != MENU)]
        index = next((index for index, hit in enumerate(stops) if hit.id == self.id), -1)
        return stops[(index + way) % len(stops)] if stops else None


def _distance(one: Box, other: Box) -> float:
    return math.hypot(one.centre[0] - other.centre[0], 2 * (one.centre[1] - other.centre[1]))


def _cost(start: Box, end: Box, direction: tuple[int, int]) -> float:
    dx, dy = end.centre[0] - start.centre[0], 2 * (end.centre[1] - start.centre[1])
    ahead, aside = dx * direction[0] + dy * direction[1], abs(dx if direction[1] else dy)
    shares_columns = start.x < end.x + end.w and end.x < start.x + start.w
    shares_rows = start.y < end.y + end.h and end.y < start.y + start.h
    if ahead <= 0 or (direction[0] and shares_columns and not shares_rows):
        return math.inf
    if shares_columns if direction[1] else shares_rows:
        return ahead + aside / 100
    return ahead + aside / 4 if direction[1] and ahead <= 2 else 1000 + ahead + 2 * aside
