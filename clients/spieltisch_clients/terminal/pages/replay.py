"""A finished match, frame by frame, as one's own seat saw it."""

from collections.abc import Iterator
from functools import partial
from itertools import chain

import msgspec
import trio

from spieltisch.protocol import requests
from spieltisch.protocol.lobby import PastMatch, ReplayFrame, ReplayInfo
from spieltisch.review import Mistake
from spieltisch_clients import Client
from spieltisch_clients.scenes import patched
from spieltisch_clients.terminal.actions import Actions
from spieltisch_clients.terminal.drawing import colours
from spieltisch_clients.terminal.drawing.canvas import PLAIN, Canvas, Hit
from spieltisch_clients.terminal.drawing.faces import description
from spieltisch_clients.terminal.drawing.look import Look, Wording
from spieltisch_clients.terminal.drawing.strips import button
from spieltisch_clients.terminal.drawing.table import NamePlate, TableFrame, draw_table
from spieltisch_clients.terminal.drawing.viewport import Viewport
from spieltisch_clients.terminal.games import GameDirectory
from spieltisch_clients.terminal.hint import parts_of
from spieltisch_clients.terminal.page import Page
from spieltisch_clients.terminal.results import result_of
from spieltisch_clients.terminal.review import ReplayReview, in_words
from spieltisch_clients.terminal.selection import Selection
from spieltisch_clients.terminal.window import Window

_FRAME_MS = 1000
"""How long each frame of a game with turns stays while the replay runs."""
_LEAPS = {"left": -1, "right": 1, "up": -10, "down": 10}


class ReplayPage(Page):
    def __init__(
        self, window: Window, client: Client, games: GameDirectory, actions: Actions, match: PastMatch
    ) -> None:
        super().__init__()
        self._window, self._client, self._games, self._actions = window, client, games, actions
        self._match = match
        self._back = partial(window.open, window.page)
        self._frames: list[ReplayFrame] = []
        """Their scenes are whole."""
        self._more = True
        self._from = 0
        self._running_since: float | None = None
        self._sheets = Viewport()
        self._review = ReplayReview(client, actions, match.id)
        self.cursor.id = "replay run"

    async def load_more(self) -> None:
        """The pages after the first are fetched while the replay is shown, with other actions between."""
        if self._frames and self._window.page is not self:
            return
        answer = await self._client.ask(requests.Replay(self._match.id, len(self._frames)))
        page = msgspec.convert(answer, ReplayInfo)
        for frame in page.frames:
            scene = patched(self._frames[-1].scene if self._frames else None, frame.scene)
            self._frames.append(msgspec.structs.replace(frame, scene=scene))
        self._more = page.more
        self._actions.do(self.load_more if page.more else self._review.load)

    @property
    def ticks(self) -> bool:
        return self._running or self._review.info.phase == "running"

    @property
    def _running(self) -> bool:
        return self._running_since is not None

    @property
    def _words(self) -> Wording:
        return self._games.wording(self._match.game, self._match.players)

    @property
    def _place(self) -> int:
        ms = 0 if self._running_since is None else 1000 * (trio.current_time() - self._running_since)
        return min(self._from + int(ms // (self._frames[0].tick or _FRAME_MS)), len(self._frames) - 1)

    @property
    def _at_end(self) -> bool:
        return not self._more and self._place == len(self._frames) - 1

    @property
    def _mistakes(self) -> dict[int, Mistake]:
        """By the place of their frames. A very long replay skips positions, and lacks some."""
        by_inputs = {mistake.inputs: mistake for mistake in self._review.info.mistakes}
        frames = enumerate(self._frames if by_inputs else ())
        return {place: by_inputs[frame.inputs] for place, frame in frames if frame.inputs in by_inputs}

    def _finding(self) -> Look:
        """A look by which a move's nodes are found in this frame."""
        look = Look(self._words, Selection())
        look.selection.show(self._frames[self._place].scene, ())
        return look

    def heading(self) -> str:
        return f"{self._games.title_of(self._match.game)} · {self._words('replay')}"

    def status(self) -> str:
        words, outcome = self._words, self._match.outcome
        if self._at_end:
            said = f"{result_of(outcome.ranks, self._match.seat, words)} {words.say(outcome.reason)}"
        elif mistake := self._mistakes.get(self._place):
            said = in_words(mistake, self._finding())
        else:
            said = words("keys.replay")
        return f"{self._place + 1}/{len(self._frames)}{'+' * self._more}  {said}"

    def hint(self, hit: Hit) -> str:
        return description(hit.node, Look(self._words)) if hit.node else hit.hint

    def key(self, key: str, hit: Hit | None) -> bool:
        if key in _LEAPS:
            self._leap(_LEAPS[key])
        elif key in ("home", "end"):
            self._go(0 if key == "home" else len(self._frames))
        elif key == " ":
            self._run_or_pause()
        elif key == "f5" and self._review.info.phase != "unsupported":
            self._go_on_with_review()
        elif key == "esc":
            self._back()
        else:
            return False
        return True

    def scroll(self, rows: int) -> None:
        super().scroll(rows)
        self._sheets.y += rows

    def draw(self, columns: int, rows: int) -> Canvas:
        if self._at_end:
            self._go(self._place)
        self._review.follow()
        words, place = self._words, self._place
        frame = self._frames[place]
        plates = [
            NamePlate(nick, words("you") if seat == self._match.seat else "", seat in frame.on_turn)
            for seat, nick in enumerate(self._match.players)
        ]
        events = list(chain.from_iterable(past.events for past in self._frames[: place + 1]))
        log = [(words.say(event), PLAIN) for event in events[-rows:]]
        panels = [panel for panel in frame.scene["panels"] if panel["is"] != "pad"]
        chance = self._review.chance(self._inputs, words)
        around = TableFrame(
            plates, log, [*self._buttons()], self.cursor.id, self.viewport, self._sheets, chance
        )
        canvas = draw_table(
            frame.scene | {"panels": panels}, Look(words, now=frame.at), around, columns, rows
        )
        better = mistake.better if (mistake := self._mistakes.get(place)) else ()
        for part in chain.from_iterable(parts_of(move, self._finding()) for move in better):
            if hit := canvas.hit(part.id):
                canvas.restyle(hit.shown, lambda style: style._replace(ground=colours.HINTED))
        return canvas

    def _buttons(self) -> Iterator[Canvas]:
        words, game = self._words, self._games.by_id.get(self._match.game)
        yield button("replay previous", "‹", partial(self._leap, -1))
        yield button(
            "replay run", words("replay.pause" if self._running else "replay.run"), self._run_or_pause
        )
        yield button("replay next", "›", partial(self._leap, 1))
        if self._review.info.phase != "unsupported":
            yield button("replay review", f"F5 {self._review.label(words)}", self._go_on_with_review)
        if len(self._match.players) > 1 and game and game.bots and not self._at_end:
            play_on = partial(self._actions.do, partial(self._play_on, self._inputs))
            yield button("replay play on", words("play_on"), play_on, hint=words("play_on.help"))
        yield button("replay back", words("back"), self._back)

    @property
    def _inputs(self) -> int:
        """Of this position or, for a step, of that to which it leads."""
        return next((frame.inputs for frame in self._frames[self._place :] if frame.inputs), 0)

    def _go_on_with_review(self) -> None:
        """Begin it, or go to its next mistake."""
        if self._review.info.phase != "done":
            self._actions.do(self._review.begin)
        elif places := list(self._mistakes):
            self._go(next((place for place in places if place > self._place), places[0]))

    async def _play_on(self, inputs: int) -> None:
        # After a double click, the first table is already shown.
        if self._window.page is self:
            await self._client.play_on(self._match.id, inputs)

    def _go(self, place: int) -> None:
        self._from, self._running_since = max(0, min(place, len(self._frames) - 1)), None

    def _leap(self, frames: int) -> None:
        self._go(self._place + frames)

    def _run_or_pause(self) -> None:
        was_running = self._running
        self._go(0 if self._at_end and not was_running else self._place)
        self._running_since = None if was_running else trio.current_time()
