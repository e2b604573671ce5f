"""The errors that a user of Spieltisch is meant to see."""

from collections.abc import Callable
from typing import Self

from spieltisch.api.text import Text


class SpieltischError(Exception):
    """A failure whose message is one clear line for the person who caused it."""


class Refusal(SpieltischError):
    """A request that was turned down. Nothing has changed.

    `code` is for programs, and `reason` can be put into the language of whoever asked.
    """

    def __init__(self, code: str, reason: Text | None = None, message: str | None = None) -> None:
        self.code = code
        self.reason = reason or Text(f"error.{code}", {})
        self.game: str | None = None
        """The game whose texts hold the reason, if the shared ones do not."""
        self._is_worded = bool(message)
        self.message = message or self.reason.readable()
        super().__init__(code, self.reason, self.message)

    def of_game(self, game: str) -> Self:
        self.game = game
        return self

    def worded(self, say: Callable[[Text], str]) -> Self:
        """With the reason in the words of `say` as its message, unless it was given one."""
        if not self._is_worded:
            self.message, self._is_worded = say(self.reason), True
            self.args = (self.code, self.reason, self.message)
        return self

    def __str__(self) -> str:
        return self.message


class IllegalMove(Refusal):
    """A move that the rules do not offer, or that came too late. The match is unchanged."""
