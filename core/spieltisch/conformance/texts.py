"""Checks that every text and every picture exists."""

from collections.abc import Iterator

from spieltisch.api.game import AnyGame
from spieltisch.api.options import describe
from spieltisch.api.secret import Secret
from spieltisch.api.text import Text
from spieltisch.conformance.faults import Fault
from spieltisch.languages import FORMS, plural_form, plural_forms
from spieltisch.texts import (
    PLACEHOLDER,
    Phrasebook,
    assets_of,
    folder_of,
    keys_with_forms,
    languages_of,
    overlaid,
    own_texts,
    rules_files,
    texts_of,
    with_plurals,
)


def _stem(key: str) -> str:
    stem, _, form = key.rpartition(".")
    return stem if stem and form in FORMS else key


class TextCheck:
    """A game's texts in each language that it has, without the fallback to another, and its assets."""

    def __init__(self, game: type[AnyGame]) -> None:
        self.game = game
        self.books = {
            lang: Phrasebook(overlaid(texts_of(None, lang), with_plurals(own_texts(game, lang), lang)))
            for lang in languages_of(game)
        }
        self.assets = set(assets_of(game))
        self.pictures = {path.rpartition(".")[0] for path in self.assets}
        self._checked: set[tuple[object, ...]] = set()

    def has(self, key: str) -> bool:
        return any(key in book.texts for book in self.books.values())

    def declared(self) -> Iterator[Fault]:
        """The texts that every game needs, and that each language has what the others have."""
        options = (f"option.{option.name}.title" for option in describe(self.game.options_type))
        sources = {_stem(key): language for language in self.books for key in own_texts(self.game, language)}
        needed = {"title", "blurb", *options}
        for language, book in self.books.items():
            for key in sorted({*needed, *sources} - set(map(_stem, book.texts))):
                yield _missing(key, language, "" if key in needed else f", which {sources[key]}.toml has")
            own = own_texts(self.game, language)
            for key in (key for key in keys_with_forms(own) if f"{key}.one" in own):
                forms = (f"{key}.{form}" for form in plural_forms(language) if form != "other")
                yield from (_missing(form, language) for form in forms if form not in own)
            page, name = rules_files(folder_of(self.game) / "text").get(language), f"rules.{language}.md"
            if not (page and page.read_bytes().strip()):
                yield Fault("texts", f"the rules page text/{name} is missing or empty", name)

    def faults(self, value: object) -> Iterator[Fault]:
        """What is wrong with the texts in `value`, unless it was found before."""
        if isinstance(value, Text):
            forms = (plural_form(value.args.get("count"), language) for language in self.books)
            shape = (value.key, *forms, *value.args)
            if shape not in self._checked:
                faults = list(self._faults_of(value))
                yield from faults
                if not faults:
                    self._checked.add(shape)
            value = tuple(value.args.values())
        if isinstance(value, Secret):
            yield from self.faults(value.get())
        elif isinstance(value, tuple | list):
            for item in value:
                if not isinstance(item, str | int):
                    yield from self.faults(item)

    def _faults_of(self, text: Text) -> Iterator[Fault]:
        for language, book in self.books.items():
            template = book.template(text)
            if template is None:
                yield _missing(text.key, language)
                continue
            for name, kind in PLACEHOLDER.findall(template):
                if kind not in ("", "text", "seat") and not any(
                    key.startswith(f"{kind}.") for key in book.texts
                ):
                    yield _missing(f"{kind}.*", language)
                if name not in text.args:
                    given = ", ".join(text.args) or "nothing"
                    message = f"`{text.key}` in text/{language}.toml needs {{{name}}}, but is given {given}"
                    yield Fault("texts", message, f"{language} {text.key} {name}")


def _missing(key: str, language: str, why: str = "") -> Fault:
    return Fault("texts", f"text/{language}.toml lacks `{key}`{why}", f"{language} {key}")
