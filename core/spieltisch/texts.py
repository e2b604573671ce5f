"""Loads a game's texts and art, and puts a `Text` into words."""

import math
import re
import sys
import tomllib
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from spieltisch.api.errors import SpieltischError
from spieltisch.api.game import AnyGame
from spieltisch.api.text import Text

LANGUAGES = ("en", "de")
_SPECIAL_FORMS = ("zero", "one", "two", "few", "many")
PLACEHOLDER = re.compile(r"\{(\w+)(?::([\w.-]+))?\}")


def folder_of(game: type[AnyGame] | None) -> Path:
    """The folder with the game's `text/` and `assets/`, or with None the core's."""
    return Path(str(sys.modules[game.__module__].__file__) if game else __file__).parent


@cache
def own_texts(game: type[AnyGame] | None, language: str) -> dict[str, str]:
    """One file's texts by dotted key, without any fallback."""
    path = folder_of(game) / "text" / f"{language}.toml"
    if not path.exists():
        return {}
    try:
        return dict(_flatten(tomllib.loads(path.read_text("utf-8-sig"))))
    except ValueError as error:
        raise SpieltischError(f"{path}: {error}") from error


def _flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, str(value)


def texts_of(game: type[AnyGame] | None, language: str) -> dict[str, str]:
    """The game's texts, or with None the core's. English fills the gaps."""
    # A client names the language, so only known ones may reach the cache.
    return own_texts(game, "en") | own_texts(game, language if language in LANGUAGES else "en")


def rules_page(game: type[AnyGame], language: str) -> str:
    for name in (language if language in LANGUAGES else "en", "en"):
        if (path := folder_of(game) / "text" / f"rules.{name}.md").exists():
            return path.read_text("utf-8-sig")
    return ""


def assets_of(game: type[AnyGame]) -> dict[str, Path]:
    """The files below the game's `assets/`, by their path there."""
    return {
        (folder / path.relative_to(root)).as_posix(): path
        for folder, root in {"": folder_of(game) / "assets", **game.asset_folders}.items()
        for path in sorted(root.rglob("*"))
        if path.is_file() and not path.name.startswith(".")
    }


def plural_form(count: object, language: str = "en") -> str:
    """The CLDR category of a number, such as `one` or `few`. What is no number is `other`."""
    if isinstance(count, int | float) and math.isfinite(count):
        return _plural_rule(language)(count)
    return "other"


@cache
def _plural_rule(language: str) -> Callable[[float], str]:
    # Babel takes 50 ms to load, and most commands never count anything.
    from babel import Locale

    return Locale(language).plural_form


def counted(count: int, one: str, other: str | None = None) -> str:
    """`3 faults`, for the command line, which speaks English."""
    return f"{count} {one if plural_form(count) == 'one' else other or one + 's'}"


class Phrasebook:
    """Puts texts into words, by the rules under "Texts" in docs/protocol.md."""

    def __init__(self, texts: Mapping[str, str], nicks: Sequence[str] = (), language: str = "en") -> None:
        self.texts = texts
        self.nicks = nicks
        self.language = language if language in LANGUAGES else "en"

    @classmethod
    def of(cls, game: type[AnyGame] | None, language: str = "en", nicks: Sequence[str] = ()) -> "Phrasebook":
        return cls(texts_of(None, language) | texts_of(game, language), nicks, language)

    def template(self, text: Text) -> str | None:
        texts, key = self.texts, text.key
        usual = texts.get(f"{key}.other", texts.get(key))
        if "count" in text.args and any(f"{key}.{form}" in texts for form in _SPECIAL_FORMS):
            return texts.get(f"{key}.{plural_form(text.args['count'], self.language)}", usual)
        return usual

    def say(self, words: Text | str | Sequence[Any] | None) -> str:
        """`words` may also be a text as it comes over the wire: `[key, arguments]`."""
        if words is None or isinstance(words, str):
            return words or ""
        text = words if isinstance(words, Text) else Text(*words)
        template = self.template(text)
        if template is None:
            details = (self._value(value, name) for name, value in text.args.items())
            return " ".join((text.readable(), *details))
        return PLACEHOLDER.sub(
            lambda found: self._value(text.args.get(found[1]), found[2] or found[1]), template
        )

    def _value(self, value: Any, kind: str) -> str:
        if is_text(value):
            return self.say(value)
        if isinstance(value, list | tuple):
            return ", ".join(self._value(item, kind) for item in value)
        if value is None:
            return self.texts.get(f"{kind}.hidden", "?")
        if kind == "seat" and isinstance(value, int):
            return (
                self.nicks[value]
                if 0 <= value < len(self.nicks)
                else self.say(Text("seat", {"number": value + 1}))
            )
        spelling = str(value).lower() if isinstance(value, bool) else str(value)
        spelling = spelling.removesuffix(".0") if isinstance(value, float) else spelling
        return spelling if kind == "text" else self.texts.get(f"{kind}.{spelling}", spelling)


def is_text(value: object) -> bool:
    match value:
        case Text() | [str(), dict()]:
            return True
    return False
