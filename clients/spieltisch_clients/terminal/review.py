"""The review of one's own moves in a replay: how far it has got, and its mistakes in words."""

import msgspec
import trio
from babel.numbers import format_decimal

from spieltisch.languages import locale_of
from spieltisch.protocol.reviews import BeginReview, GetReview, ReviewInfo
from spieltisch.review import Mistake
from spieltisch_clients import Client
from spieltisch_clients.client import REVIEW_SECONDS
from spieltisch_clients.terminal.actions import Actions
from spieltisch_clients.terminal.drawing.look import Look, Wording
from spieltisch_clients.terminal.hint import parts_of


class ReplayReview:
    def __init__(self, client: Client, actions: Actions, match: int) -> None:
        self.info = ReviewInfo("unsupported")
        self._client, self._actions, self._match = client, actions, match
        self._asked_at = trio.current_time()

    async def load(self) -> None:
        self.info = msgspec.convert(await self._client.ask(GetReview(self._match)), ReviewInfo)

    async def begin(self) -> None:
        self.info = msgspec.convert(await self._client.ask(BeginReview(self._match)), ReviewInfo)

    def follow(self) -> None:
        """Ask for the progress, if it is time to."""
        if self.info.phase == "running" and trio.current_time() >= self._asked_at + REVIEW_SECONDS:
            self._asked_at = trio.current_time()
            self._actions.do(self.load)

    def label(self, words: Wording) -> str:
        info = self.info
        if info.phase == "done":
            return words("review.found" if info.mistakes else "review.flawless", count=len(info.mistakes))
        waiting = info.phase == "running" and not info.moves
        return words(f"review.{'waiting' if waiting else info.phase}", judged=info.judged, moves=info.moves)

    def chance(self, inputs: int, words: Wording) -> str:
        """The latest that is known after so many inputs."""
        known = [chance for at, chance in self.info.chances if at <= inputs]
        return words("review.chance", percent=round(100 * known[-1])) if known else ""


def in_words(mistake: Mistake, look: Look) -> str:
    def named(play: tuple[str, ...]) -> str:
        """A move of several parts stands as it is typed, so that a whole turn fits the line."""
        return ", ".join(move if " " in move else parts_of(move, look)[0].name for move in play)

    words, unit = look.words, mistake.unit
    figure = 100 * mistake.loss if unit == "chance" else mistake.loss
    loss = format_decimal(round(figure, 2 if figure < 10 else 0), locale=locale_of(words.language) or "en")
    said = (
        words("review.blunder" if mistake.blunder else "review.mistake", move=named(mistake.played)),
        "" if unit == "evaluation" else words(f"review.loss.{unit}", loss=loss),
        words("review.better", move=named(mistake.better)),
    )
    return " ".join(filter(None, said))
