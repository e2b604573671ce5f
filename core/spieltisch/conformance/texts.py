"""Checks that every text and every picture exists."""

from collections.abc import Iterator

from spieltisch.api.game import AnyGame
from spieltisch.api.options import describe
from spieltisch.api.secret import Secret
from spieltisch.api.text import Text
from spieltisch.conformance.faults import Fault
from spieltisch.texts import (
    LANGUAGES,
    PLACEHOLDER,
    Phrasebook,
    assets_of,
    folder_of,
    own_texts,
    plural_form,
)


def _stem(key: str) -> str:
    return key.removesuffix(".one").removesuffix(".other")


class TextCheck:
    """A game's texts in each language, without the fallback to English, and its assets."""

    def __init__(self, game: type[AnyGame]) -> None:
        self.game = game
        self.books = {
            lang: Phrasebook(own_texts(None, lang) | own_texts(game, lang), language=lang)
            for lang in LANGUAGES
        }
        self.assets = set(assets_of(game))
        self.pictures = {path.rpartition(".")[0] for path in self.assets}
        self._checked: set[tuple[object, ...]] = set()

    def has(self, key: str) -> bool:
        return any(key in book.texts for book in self.books.values())

    def declared(self) -> Iterator[Fault]:
        """The texts that every game needs, and that each language has what the other has."""
        options = (f"option.{option.name}.title" for option in describe(self.game.options_type))
        keys = {"title", "blurb", *options}
        keys.update(_stem(key) for language in LANGUAGES for key in own_texts(self.game, language))
        for language, book in self.books.items():
            for key in sorted(keys - set(map(_stem, book.texts))):
                yield _missing(key, language)
            page = folder_of(self.game) / "text" / f"rules.{language}.md"
            if not (page.is_file() and page.read_bytes().strip()):
                yield Fault("texts", f"the rules page text/{page.name} is missing or empty", page.name)

    def faults(self, value: object) -> Iterator[Fault]:
        """What is wrong with the texts in `value`, unless it was found before."""
        if isinstance(value, Text):
            forms = (plural_form(value.args.get("count"), language) for language in LANGUAGES)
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


def _missing(key: str, language: str) -> Fault:
    return Fault("texts", f"text/{language}.toml lacks `{key}`", f"{language} {key}")
