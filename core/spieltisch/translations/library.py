"""All texts of this process in all its languages: those of each package, and the plugins' translations."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

from spieltisch.api.errors import SpieltischError
from spieltisch.api.game import AnyGame
from spieltisch.api.text import is_plain_line
from spieltisch.languages import BUILT_IN, locale_of, lookup_order, name_of, nearest, related, tag_of
from spieltisch.texts import (
    Phrasebook,
    folder_of,
    overlaid,
    read_page,
    read_texts,
    rules_files,
    text_files,
    texts_in,
    with_plurals,
)
from spieltisch.translations.review import Gap, Original

log = logging.getLogger(__name__)

ABOUT = "language.toml"


class TextPart(NamedTuple):
    """Texts that belong together. They are translated in `NAME.toml`, and their rules page in `NAME.md`."""

    name: str
    folder: Path
    """With the files of their own package, such as `en.toml`."""

    @classmethod
    def of(cls, game: type[AnyGame] | None) -> "TextPart":
        return cls(f"games/{game.id}" if game else "shared", folder_of(game) / "text")


PRINTING = TextPart("printing", folder_of(None) / "text" / "printing")


@dataclass
class _Language:
    folders: list[Path] = field(default_factory=list)
    name: str = ""
    plurals: str = ""


@dataclass
class Translation:
    """What the plugins have of one part in one language."""

    texts: dict[str, str] = field(default_factory=dict)
    rules: str = ""
    faults: list[str] = field(default_factory=list)


class Translations:
    """A file is read when it is first needed. Of two translations of a text, the later plugin's counts."""

    def __init__(self, games: Mapping[str, type[AnyGame]]) -> None:
        self._games = games
        self._parts: dict[str, TextPart] = {}
        self._languages: dict[str, _Language] = {}
        self._forget()

    def add_part(self, name: str, folder: Path) -> None:
        if name in (*self._parts, "shared", PRINTING.name, "language") or not name.isidentifier():
            raise ValueError(f"{name!r} is in use, or is no word")
        self._parts[name] = TextPart(name, folder)

    def add_language(self, folder: Path) -> str:
        """Takes a folder that is named for its language, and returns the tag."""
        if not (tag := tag_of(folder.name)):
            raise SpieltischError(f"{folder} is not named for a language, as `pl` and `pt-BR` are")
        if not folder.is_dir():
            raise SpieltischError(f"{folder} is no folder")
        about = read_texts(folder / ABOUT) if (folder / ABOUT).exists() else {}
        if unknown := about.keys() - {"name", "plurals"}:
            raise SpieltischError(f"{folder / ABOUT} may have `name` and `plurals`, but not `{min(unknown)}`")
        if not is_plain_line(about.get("name", "")):
            raise SpieltischError(f"{folder / ABOUT}: `name` has a control character")
        if (plurals := about.get("plurals", "")) and not locale_of(plurals):
            raise SpieltischError(f"{folder / ABOUT}: no plural rules are known for {plurals!r}")
        language = self._languages.setdefault(tag, _Language())
        if not any(map(folder.samefile, language.folders)):
            language.folders.append(folder)
        language.name = about.get("name") or language.name
        language.plurals = tag_of(plurals) or language.plurals
        self._forget()
        return tag

    def _forget(self) -> None:
        self._texts = cache(self._gather)
        self.translation = cache(self._read)
        self.original = cache(self._original)

    @property
    def parts(self) -> dict[str, TextPart]:
        parts = (TextPart.of(None), *self._parts.values(), PRINTING, *map(_part_of, self._games.values()))
        return {part.name: part for part in parts}

    @property
    def languages(self) -> list[str]:
        """Each in which there is anything to read, be it one game."""
        own = (tag for game in self._games.values() for tag in text_files(_part_of(game).folder))
        return [*BUILT_IN, *sorted({*self._languages, *own} - BUILT_IN.keys())]

    def name_of(self, language: str) -> str:
        return self._languages.get(language, _Language()).name or name_of(language)

    def plurals_of(self, language: str) -> str:
        """The language whose plural rules it follows."""
        return self._languages.get(language, _Language()).plurals or language

    def nearest(self, language: str) -> str:
        """For whatever a client names. Only known languages may reach a cache."""
        return language if language in BUILT_IN else nearest(language, self.languages)

    def chosen(self, language: str) -> str:
        """For what somebody has typed."""
        if not (found := related(language, self.languages)):
            raise SpieltischError(
                f"there is no language {language!r} (languages: {', '.join(self.languages)})"
            )
        return found[0]

    def texts(self, part: TextPart, language: str) -> Mapping[str, str]:
        """With the gaps filled."""
        return self._texts(part, self.nearest(language))

    def texts_of(self, game: type[AnyGame] | None, language: str) -> Mapping[str, str]:
        return self.texts(_part_of(game), language)

    def phrasebook(self, game: type[AnyGame] | None, language: str, nicks: Sequence[str] = ()) -> Phrasebook:
        shared = self.texts_of(None, language)
        return Phrasebook(overlaid(shared, self.texts_of(game, language)) if game else shared, nicks)

    def beyond_english(self, name: str, language: str) -> dict[str, str]:
        """For a client that carries the English texts of the part of that name."""
        if name not in self._parts:
            return {}
        part = self._parts[name]
        _, *layers = self._layers(part, self._order(language, text_files(part.folder)))
        return overlaid(*layers)

    def rules(self, game: type[AnyGame], language: str) -> str:
        part = _part_of(game)
        own = rules_files(part.folder)
        for tag in self._order(language, own):
            if page := self.translation(part, tag).rules or (read_page(own[tag]) if tag in own else ""):
                return page
        return ""

    def gaps(self, part: TextPart, language: str) -> list[Gap]:
        """What a reader of that language gets in another."""
        tags = related(language, {*text_files(part.folder), *self._languages})
        return list(self.original(part).gaps(overlaid(*self._layers(part, tags)), self.plurals_of(language)))

    def untranslated_rules(self, part: TextPart, language: str) -> str:
        """The original, if a reader of that language gets it."""
        own = rules_files(part.folder)
        brought = (self.translation(part, tag).rules for tag in related(language, self._languages))
        return "" if related(language, own) or any(brought) else _original_rules(part)

    def _order(self, language: str, own: Mapping[str, Path]) -> list[str]:
        """A translation into English may have gaps too, so the package's own language comes last."""
        order = [*related(language, {*own, *self._languages}), "en", *lookup_order("en", own)]
        return list(dict.fromkeys(order))

    def _gather(self, part: TextPart, language: str) -> dict[str, str]:
        return overlaid(*self._layers(part, self._order(language, text_files(part.folder))))

    def _layers(self, part: TextPart, order: Sequence[str]) -> Iterator[Mapping[str, str]]:
        for tag in reversed(order):
            yield with_plurals(texts_in(part.folder, tag), self.plurals_of(tag))
            yield with_plurals(self.translation(part, tag).texts, self.plurals_of(tag))

    def _original(self, part: TextPart) -> Original:
        own = text_files(part.folder)
        versions = [texts_in(part.folder, tag) for tag in dict.fromkeys([nearest("en", own), *own])]
        shared = self.original(_part_of(None)) if part.name.startswith("games/") else None
        return Original(versions, shared)

    def _read(self, part: TextPart, language: str) -> Translation:
        found = Translation()
        for folder in self._languages.get(language, _Language()).folders:
            for path in filter(Path.is_file, (folder / f"{part.name}{end}" for end in (".toml", ".md"))):
                try:
                    self._take(path, part, language, found)
                except (SpieltischError, OSError) as error:
                    found.faults.append(str(error))
        if found.faults:
            log.info(
                "%s has faults in %r: `spieltisch languages %s` names them", part.name, language, language
            )
        return found

    def _take(self, path: Path, part: TextPart, language: str, found: Translation) -> None:
        if path.suffix == ".toml":
            review = self.original(part).review(read_texts(path), self.plurals_of(language))
            found.texts = overlaid(found.texts, review.usable)
            found.faults += [f"{path}: {fault}" for fault in review.faults]
        elif (page := read_page(path)).strip() not in ("", _original_rules(part).strip()):
            found.rules = page

    def files(self) -> Iterator[Path]:
        """Those of the clients and of the translations, which lie in neither the core nor a game."""
        translated = (folder for language in self._languages.values() for folder in language.folders)
        for folder in (*(part.folder for part in self._parts.values()), *translated):
            yield from _files_in(folder)

    def strays(self, language: str) -> Iterator[Path]:
        """The files that translate nothing which is installed."""
        known = {*self.parts, Path(ABOUT).stem}
        for folder in self._languages.get(language, _Language()).folders:
            for path in _files_in(folder):
                if path.relative_to(folder).with_suffix("").as_posix() not in known:
                    yield path


_part_of = cache(TextPart.of)


def _original_rules(part: TextPart) -> str:
    own = rules_files(part.folder)
    return read_page(own[nearest("en", own)]) if own else ""


def _files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.suffix in (".toml", ".md") and path.is_file())
