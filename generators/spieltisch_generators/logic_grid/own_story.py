"""An operator's story. Its puzzles carry it along, so that any machine can word and verify them."""

import re
import textwrap
import unicodedata
from collections.abc import Collection
from functools import lru_cache
from string import Formatter
from typing import Any, NoReturn, TypeVar

import msgspec

from spieltisch import SpieltischError
from spieltisch.generator import PuzzleFault, parse_toml

from .theme import LANGUAGES, OWN, Category, Setting, Theme, Translated, key

T = TypeVar("T")

LONGEST_LABEL = 12
LONGEST_TEXT = 1000
MOST_CATEGORIES, MOST_ITEMS = 20, 50

_ARTICLES = {"en": ("the",), "de": ("der", "die", "das")}
_JOINERS = str.maketrans("", "", "\u00a0\u200d")
"""A no-break space, and what joins the parts of an emoji."""
_ITEM = ("it", "accusative", "dative")
_A, _B = ("a", "a_dative"), ("b", "b_dative")


@lru_cache(maxsize=4)
def story_in(text: str) -> Theme:
    try:
        source = parse_toml(unicodedata.normalize("NFC", text), "the story")
    except SpieltischError as error:
        raise PuzzleFault(str(error)) from None
    return checked_story(source)


def checked_story(source: dict[str, Any]) -> Theme:
    """The theme that the tables of a story's file describe, or a `PuzzleFault` that names the place."""
    told = [language for language in LANGUAGES if language in source]
    if unknown := source.keys() - {*LANGUAGES, "categories"}:
        _refuse(repr(min(unknown)[:40]), "is unknown; a story has [en], [de] and [[categories]]")
    tables = source.get("categories")
    if not (told and isinstance(tables, list) and 3 <= len(tables) <= MOST_CATEGORIES):
        raise PuzzleFault(f"a story needs [en] or [de] or both, and 3 to {MOST_CATEGORIES} [[categories]]")
    for number, table in enumerate(tables, 1):
        if not isinstance(table, dict) or table.keys() != set(told):
            _refuse(
                f"category {number}", f"must have keys that begin with {'. and '.join(told)}., and no others"
            )
    settings = {language: _converted(source[language], Setting, f"[{language}]") for language in told}
    categories = {
        language: [
            _converted(t[language], Category, f"category {n}, {language}") for n, t in enumerate(tables, 1)
        ]
        for language in told
    }
    for language in told:
        _check_categories(categories[language], categories[told[0]], language)
        _check_setting(settings[language], language, len(categories[language][-1].items))
    first, last = told[0], told[-1]
    both = tuple(map(Translated, categories[first], categories[last]))
    return Theme(settings[first], settings[last], both, OWN, first if first == last else "", source)


def _refuse(place: str, fault: str) -> NoReturn:
    raise PuzzleFault(f"in the story, {place} {fault}")


def _converted(table: Any, kind: type[T], place: str) -> T:
    try:
        converted = msgspec.convert(table, kind)
    except (msgspec.ValidationError, UnicodeError) as error:
        _refuse(place, f"is wrong: {textwrap.shorten(str(error), 200).replace('$.', '')}")
    for name, value in table.items():
        for text in [value] if isinstance(value, str) else value:
            if not (text.strip() and len(text) <= LONGEST_TEXT and text.translate(_JOINERS).isprintable()):
                _refuse(f"{place}: {name}", f"needs one line of 1 to {LONGEST_TEXT:,} printable characters")
    return converted


def _check_setting(setting: Setting, language: str, steps: int) -> None:
    place, articles = f"[{language}]:", _ARTICLES[language]
    if setting.one.partition(" ")[0] not in articles or " " not in setting.one:
        _refuse(f"{place} one", f"must be a noun after its article ({', '.join(articles)})")
    if language == "de" and not setting.one_dative:
        _refuse(f"{place} one_dative", 'is missing, such as "dem Gast"')
    _check_template(f"{place} story", setting.story, [], ("count",))
    for name, needs in (("before", [_A, _B]), ("difference", [_A, _B, ("gap",)]), ("next_to", [_A, _B])):
        if not getattr(setting, name):
            _refuse(f"{place} {name}", "needs at least one sentence")
        for sentence in getattr(setting, name):
            _check_template(f"{place} {name}", sentence, needs)
    if len(set(setting.gaps)) < max(len(setting.gaps), gaps := min(steps, 6) - 1):
        _refuse(f"{place} gaps", f"needs {gaps} different entries, for one step on the scale and more")


def _check_categories(categories: list[Category], model: list[Category], language: str) -> None:
    labels: dict[str, str] = {}
    for number, (category, other) in enumerate(zip(categories, model, strict=True), 1):
        place, count = f"category {number}, {language}:", len(category.items)
        if not 3 <= count <= MOST_ITEMS or count != len(other.items):
            _refuse(f"{place} items", f"needs 3 to {MOST_ITEMS} entries, and as many in each language")
        for item in category.items:
            if not re.fullmatch(r"[^][=]*\w[^][=]*( = [^][=]+)?", item):
                _refuse(f"{place} the item {item[:40]!r}", 'must be plain words, or "label = phrase"')
        if len({category.phrase(item) for item in range(count)}) < count:
            _refuse(f"{place} items", "has the same phrase twice")
        for label in (category.name, *map(category.label, range(count))):
            if len(label) > LONGEST_LABEL:
                tip = "" if label == category.name else f'; write "Short = {label[:40]}"'
                _refuse(
                    f"{place} {label[:40]!r}", f"has more than {LONGEST_LABEL} characters for the grid{tip}"
                )
            if key(label) in labels:
                _refuse(f"{place} {label!r}", f"cannot be told from {labels[key(label)]!r}")
            labels[key(label)] = label
        _check_template(f"{place} who", category.who, [_ITEM], ("one", "the", "noun", "e"))
        if number > 1:
            if not re.fullmatch(r"[^][{]*\[[^][]+\][^][{]*", category.does):
                _refuse(f"{place} does", 'needs the item in one pair of brackets, such as "lives in [{it}]"')
            _check_template(f"{place} does", category.does, [_ITEM])
        if category.does_not:
            _check_template(f"{place} does_not", category.does_not, [_ITEM])


def _check_template(
    place: str, text: str, needs: Collection[tuple[str, ...]], more: Collection[str] = ()
) -> None:
    """It has one name of each of `needs`, and else only `more`. So formatting it only fills in."""
    allowed = [*(name for names in needs for name in names), *more]
    try:
        fields = [field[1:] for field in Formatter().parse(text) if field[1] is not None]
    except ValueError:
        _refuse(place, "has a { or } without its partner")
    for name, spec, conversion in fields:
        if name not in allowed or spec or conversion:
            _refuse(place, f"cannot use {{{str(name)[:40]}}} so; it may use {{{'}, {'.join(allowed)}}}")
    for names in needs:
        if not any(name in names for name, _, _ in fields):
            _refuse(place, f"must mention {{{names[0]}}}")
