"""What drawing needs beside the scene: whose words, what is lit, and what time it is."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from spieltisch.api.game import AnyGame
from spieltisch.api.text import Text
from spieltisch.registry import installed
from spieltisch.texts import Phrasebook
from spieltisch.translations.library import TextPart
from spieltisch_clients.terminal.selection import Selection


@cache
def _own_texts(language: str) -> dict[str, str]:
    texts = installed().translations.texts(TextPart("terminal", Path(__file__).parents[1] / "text"), language)
    return {f"terminal.{key}": text for key, text in texts.items()}


class Wording(Phrasebook):
    """The server's texts together with the client's own."""

    def __init__(self, language: str, texts: Mapping[str, str], nicks: Sequence[str] = ()) -> None:
        super().__init__({**texts, **_own_texts(language)}, nicks)
        self.language = language

    @classmethod
    def local(cls, language: str, game: type[AnyGame] | None = None) -> "Wording":
        """With this machine's texts in place of a server's."""
        return cls(language, installed().translations.phrasebook(game, language).texts)

    def __call__(self, key: str, /, **arguments: Any) -> str:
        """One of the client's own texts."""
        return self.say(Text(f"terminal.{key}", arguments))

    def first(self, *keys: str, otherwise: str) -> str:
        return next((self.texts[key] for key in keys if key in self.texts), otherwise)


@dataclass(frozen=True)
class Look:
    words: Wording
    selection: Selection = field(default_factory=Selection)
    now: int = 0
    """Match time in milliseconds."""
