"""Holds a translation against its original: what may be shown, what is wrong, and what is missing."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from spieltisch.api.text import is_plain_line
from spieltisch.languages import FORMS, plural_forms
from spieltisch.texts import PLACEHOLDER, PLURALS, keys_with_forms

Texts = Mapping[str, str]
_Forms = dict[str, str]
"""A text's templates by plural form. The bare key's has the form ""."""


class TranslationReview(NamedTuple):
    usable: dict[str, str]
    faults: list[str]


class Gap(NamedTuple):
    key: str
    originals: list[str]
    forms: list[str]
    """Those that are missing, if the text counts something."""

    @property
    def keys(self) -> list[str]:
        return [f"{self.key}.{form}" for form in self.forms] or [self.key]


class Original:
    """Some texts as their own package has them."""

    def __init__(self, versions: Sequence[Texts], shared: "Original | None" = None) -> None:
        """The first of the `versions` is the one to translate. A game may also reword the `shared` texts."""
        self._counted: set[str] = {key for texts in versions for key in _counted_keys(texts)}
        self._groups: set[str] = {key.rpartition(".")[0] for texts in versions for key in texts}
        self._shared: dict[str, _Forms] = {}
        if shared is not None:
            self._counted |= shared._counted
            self._groups |= shared._groups
            self._shared = shared._versions[0]
        self._versions: list[dict[str, _Forms]] = [self._by_key(texts) for texts in versions]

    def __len__(self) -> int:
        return len(self._versions[0])

    def review(self, translation: Texts, plurals: str) -> TranslationReview:
        """An empty text is one that has not been translated yet."""
        given = {key: text for key, text in translation.items() if text.strip()}
        groups = self._groups | {key.rpartition(".")[0] for key in given}
        kinds = {kind for text in given.values() for _, kind in _placeholders(text)}
        usable: dict[str, str] = {}
        faults: list[str] = []
        for key, forms in self._by_key(given).items():
            originals = [texts[key] for texts in self._versions if key in texts]
            originals = originals or ([self._shared[key]] if key in self._shared else [])
            if errors := list(self._errors(key, forms, originals, groups)):
                faults += [f"{error}, so it is not used" for error in errors]
                continue
            usable |= {_key(key, form): text for form, text in forms.items()}
            if originals:
                faults += _omissions(key, forms, originals, plurals)
            elif key != "keywords" and key.rpartition(".")[0] not in kinds:
                faults.append(f"`{key}` is no key of the original")
        return TranslationReview(usable, faults)

    def gaps(self, translation: Texts, plurals: str) -> Iterator[Gap]:
        """A bare key stands for all forms, as in `cards = "Karty: {count}"`."""
        given = self._by_key(translation)
        for key, original in self._versions[0].items():
            forms = given.get(key, {})
            needed = plural_forms(plurals) if key in self._counted and "" not in forms else ()
            if (missing := [form for form in needed if form not in forms]) or not forms:
                yield Gap(key, list(original.values()), missing)

    def _by_key(self, texts: Texts) -> dict[str, _Forms]:
        grouped: dict[str, _Forms] = defaultdict(dict)
        for key, text in texts.items():
            stem, _, form = key.rpartition(".")
            if form in FORMS and stem in self._counted:
                grouped[stem][form] = text
            else:
                grouped[key][""] = text
        return dict(grouped)

    def _errors(self, key: str, forms: _Forms, originals: list[_Forms], groups: set[str]) -> Iterator[str]:
        known = {found for one in originals for text in one.values() for found in _placeholders(text)}
        known |= {("count", "count"), ("count", "text")} if key in self._counted else set()
        names = sorted({name for name, _ in known})
        if key.endswith(PLURALS):
            yield f"`{key}` is no text"
        if not forms.keys() & {"", "other"}:
            yield f"`{key}` lacks its form `other`"
        for form, text in forms.items():
            if not is_plain_line(text.replace("\n", "")):
                yield f"`{_key(key, form)}` has a control character"
            for name, kind in sorted(_placeholders(text) - known):
                if name not in names:
                    given = " ".join(f"{{{name}}}" for name in names) or "none"
                    yield f"`{_key(key, form)}` has {{{name}}}, but the original has {given}"
                    continue
                # A word from a group of keys may come from another group, such as one for the accusative.
                was = min(other for known_name, other in known if known_name == name)
                if {kind, was} & {"seat", "text"} or kind not in groups:
                    yield f"`{_key(key, form)}` has {_spelled(name, kind)} for {_spelled(name, was)}"


def _omissions(key: str, forms: _Forms, originals: list[_Forms], plurals: str) -> Iterator[str]:
    usual = set.intersection(*(_names(one.get("other", one.get("", ""))) for one in originals))
    always = set.intersection(*(_names(text) for one in originals for text in one.values()))
    numbers = plural_forms(plurals)
    for form, text in forms.items():
        if form in ("", "other"):
            needed = usual
        elif len(numbers.get(form, ())) == 1:
            needed = always - {"count"}
        else:
            needed = always | (usual & {"count"})
        for name in sorted(needed - _names(text)):
            why = (
                f", though it is for {examples(numbers[form])}"
                if name == "count" and numbers.get(form)
                else ""
            )
            yield f"`{_key(key, form)}` lacks {{{name}}}{why}"


def examples(numbers: Sequence[int]) -> str:
    """Of the numbers that take a form."""
    return ", ".join(map(str, numbers[:4])) + ", …" * (len(numbers) > 4) or "fractions"


def _counted_keys(texts: Texts) -> Iterator[str]:
    """English needs one form for `{count} minutes` if they are never 1. Other languages need more."""
    yield from keys_with_forms(texts)
    for key, text in texts.items():
        if "{count" in text and "count" in _names(text):
            stem, _, form = key.rpartition(".")
            yield stem if form in FORMS else key


def _key(key: str, form: str) -> str:
    return f"{key}.{form}" if form else key


def _spelled(name: str, kind: str) -> str:
    return f"{{{name}}}" if kind == name else f"{{{name}:{kind}}}"


def _placeholders(text: str) -> set[tuple[str, str]]:
    return {(name, kind or name) for name, kind in PLACEHOLDER.findall(text)}


def _names(text: str) -> set[str]:
    return {name for name, _ in PLACEHOLDER.findall(text)}
