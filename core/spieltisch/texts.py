"""Loads a game's texts and art, and puts a `Text` into words."""

import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from spieltisch.api.errors import SpieltischError
from spieltisch.api.game import AnyGame
from spieltisch.api.text import Text
from spieltisch.api.toml import parse_toml
from spieltisch.languages import BUILT_IN, FORMS, lookup_order, nearest, plural_form, tag_of

LARGEST_FILE = 2**20
PLACEHOLDER = re.compile(r"\{(\w+)(?::([\w.-]+))?\}")
PLURALS = "@plurals"
"""`KEY@plurals` names the language whose rules choose among the forms of `KEY`, if not English."""

_SPECIAL_FORMS = FORMS[:-1]


def folder_of(game: type[AnyGame] | None) -> Path:
    """The folder with the game's `text/` and `assets/`, or with None the core's."""
    return Path(str(sys.modules[game.__module__].__file__) if game else __file__).parent


@cache
def text_files(folder: Path, prefix: str = "", suffix: str = ".toml") -> dict[str, Path]:
    """By language, the files such as `fr.toml`."""
    paths = sorted(folder.glob(f"{prefix}*{suffix}"))
    return {tag: path for path in paths if (tag := tag_of(path.name[len(prefix) : -len(suffix)]))}


def rules_files(folder: Path) -> dict[str, Path]:
    return text_files(folder, "rules.", ".md")


def read_page(path: Path) -> str:
    if path.stat().st_size > LARGEST_FILE:
        raise SpieltischError(f"{path} is larger than {LARGEST_FILE // 2**20} MiB")
    try:
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise SpieltischError(f"{path} is not saved as UTF-8") from None


def read_texts(path: Path) -> dict[str, str]:
    """By dotted key."""
    return dict(_flatten(parse_toml(read_page(path), path)))


def _flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, str(value)


@cache
def texts_in(folder: Path, language: str) -> dict[str, str]:
    """One file's texts, without any fallback."""
    path = text_files(folder).get(language)
    return read_texts(path) if path else {}


def own_texts(game: type[AnyGame] | None, language: str) -> dict[str, str]:
    return texts_in(folder_of(game) / "text", language)


def languages_of(game: type[AnyGame]) -> list[str]:
    """Those that the game's own package has. One without any text is taken to be English."""
    folder = folder_of(game) / "text"
    return sorted({*text_files(folder), *rules_files(folder)}) or ["en"]


def texts_of(game: type[AnyGame] | None, language: str) -> dict[str, str]:
    """The game's texts, or with None the core's, with gaps filled, but with no plugin's translation."""
    folder = folder_of(game) / "text"
    # A client names the language, so only known ones may reach the cache.
    return dict(_filled(folder, nearest(language, text_files(folder))))


@cache
def _filled(folder: Path, language: str) -> dict[str, str]:
    order = reversed(lookup_order(language, text_files(folder)))
    return overlaid(*(with_plurals(texts_in(folder, tag), tag) for tag in order))


def has_forms(texts: Mapping[str, str], key: str) -> bool:
    """The text depends on its `count`. A lone `KEY.one` or `KEY.other` may be any key."""
    has_usual = key in texts or f"{key}.other" in texts
    return has_usual and any(f"{key}.{form}" in texts for form in _SPECIAL_FORMS)


def keys_with_forms(texts: Mapping[str, str]) -> list[str]:
    stems = dict.fromkeys(key.rpartition(".")[0] for key in texts if key.endswith(_SPECIAL_FORMS))
    return [stem for stem in stems if has_forms(texts, stem)]


def with_plurals(texts: Mapping[str, str], language: str) -> Mapping[str, str]:
    """So that they keep that language's rules among the texts of another: in Russian, 21 takes `one`."""
    if language in BUILT_IN:
        return texts
    return {**texts, **{key + PLURALS: language for key in keys_with_forms(texts)}}


def overlaid(*layers: Mapping[str, str]) -> dict[str, str]:
    """A later layer's text replaces an earlier one's with all its forms."""
    texts: dict[str, str] = {}
    for layer in layers:
        for key in [key.removesuffix(".other") for key in layer] if texts else ():
            if has_forms(texts, key):
                for replaced in (key, key + PLURALS, *(f"{key}.{form}" for form in FORMS)):
                    texts.pop(replaced, None)
        texts |= layer
    return texts


def assets_of(game: type[AnyGame]) -> dict[str, Path]:
    """The files below the game's `assets/`, by their path there."""
    return {
        (folder / path.relative_to(root)).as_posix(): path
        for folder, root in {"": folder_of(game) / "assets", **game.asset_folders}.items()
        for path in sorted(root.rglob("*"))
        if path.is_file() and not path.name.startswith(".")
    }


def counted(count: int, one: str, other: str | None = None) -> str:
    """`3 faults`, for the command line, which speaks English."""
    return f"{count} {one if plural_form(count) == 'one' else other or one + 's'}"


class Phrasebook:
    """Puts texts into words, by the rules under "Texts" in docs/protocol.md."""

    def __init__(self, texts: Mapping[str, str], nicks: Sequence[str] = ()) -> None:
        self.texts = texts
        self.nicks = nicks

    @classmethod
    def of(cls, game: type[AnyGame] | None, language: str = "en", nicks: Sequence[str] = ()) -> "Phrasebook":
        shared = texts_of(None, language)
        return cls(overlaid(shared, texts_of(game, language)) if game else shared, nicks)

    def template(self, text: Text) -> str | None:
        texts, key = self.texts, text.key
        usual = texts.get(f"{key}.other", texts.get(key))
        form = plural_form(text.args.get("count"), texts.get(key + PLURALS, "en"))
        return texts.get(f"{key}.{form}", usual)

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
