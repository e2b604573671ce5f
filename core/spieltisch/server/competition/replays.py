"""A finished match as one of its seats saw it, a page of frames at a time."""

from collections.abc import Iterator
from dataclasses import dataclass

import trio
from msgspec import Raw
from msgspec.structs import replace

from spieltisch.api.errors import Refusal, SpieltischError
from spieltisch.api.game import AnyGame
from spieltisch.api.text import Text
from spieltisch.protocol import requests
from spieltisch.protocol.lobby import PastMatch, ReplayFrame, ReplayInfo
from spieltisch.referee.chronicle import heard
from spieltisch.referee.masking import encode
from spieltisch.referee.patch import difference
from spieltisch.referee.position import Position, Views
from spieltisch.referee.record import Record, replay
from spieltisch.registry import Registry
from spieltisch.server.accounts.people import Link
from spieltisch.server.competition.history import History
from spieltisch.server.routing import answers

MOST_FRAMES = 3000
"""A longer match shows every n-th input."""
PAGE_BYTES = 128 * 1024
"""A page ends with the frame whose scene takes it past this size."""
KEPT = 8
"""So many replays wait where their last page ended. For any other, the rules play up to there again."""

_Moment = tuple[Views, ReplayFrame]


@dataclass
class _Cursor:
    match: PastMatch
    moments: Iterator[_Moment | None]
    count: int = 0
    last: Views | None = None


class Replays:
    def __init__(self, registry: Registry, history: History) -> None:
        self._registry = registry
        self._history = history
        self._cursors: dict[tuple[int, int, int], _Cursor] = {}
        self._turn = trio.CapacityLimiter(1)

    @answers(requests.Replay)
    async def page(self, link: Link, request: requests.Replay) -> ReplayInfo:
        person = link.person.id
        cursor = self._cursors.pop((person, request.match, request.start), None)
        if cursor is None:
            match, record = await self._history.load(person, request.match)
        try:
            cursor = cursor or _Cursor(
                match, _moments(self._registry.find_game(match.game)[0], record, match.seat)
            )
            async with self._turn:
                page = await _draw(cursor, request.start)
        except SpieltischError as error:
            raise Refusal("no_replay", message=str(error)) from error
        if page.more:
            self._cursors[person, request.match, cursor.count] = cursor
            if len(self._cursors) > KEPT:
                del self._cursors[next(iter(self._cursors))]
        return page


async def _draw(cursor: _Cursor, start: int) -> ReplayInfo:
    """The page from that frame on. Everybody else gets their turn after each input."""
    frames: list[ReplayFrame] = []
    seat, size = cursor.match.seat, 0
    for moment in cursor.moments:
        await trio.lowlevel.checkpoint()
        if moment is None:
            continue
        (views, frame), before = moment, cursor.last
        cursor.count, cursor.last = cursor.count + 1, views
        if cursor.count > start:
            shown = before.scene(seat) if before else None
            patch = encode(difference(shown, views.scene(seat)))
            frames.append(replace(frame, scene=Raw(patch)))
            if (size := size + len(patch)) > PAGE_BYTES:
                return ReplayInfo(
                    cursor.match, tuple(frames), more=not (isinstance(views, Position) and views.outcome)
                )
    return ReplayInfo(cursor.match, tuple(frames))


def _moments(game: type[AnyGame], record: Record, seat: int) -> Iterator[_Moment | None]:
    """Each step and input that is shown, with its frame but for the scene. None for an input that is not."""
    told, stride = list[Text](), len(record.inputs) // MOST_FRAMES + 1
    tick = round(1000 * stride / game.tick_rate) if game.tick_rate else 0
    for number, transition in enumerate(replay(game, record)):
        position, given = transition.position, transition.input
        told += heard(transition.events, seat, position.seats)
        if (given.kind == "note" and given.seat != seat) or (number % stride and not position.outcome):
            yield None
            continue
        steps = [Views(position.game, step.state, position.seats) for step in transition.steps if stride == 1]
        for views in (*steps, position):
            inputs = position.ledger.inputs if views is position else 0
            yield views, ReplayFrame(None, given.at, position.on_turn, tuple(told), tick, inputs)
            told = []
