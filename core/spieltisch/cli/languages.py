"""`spieltisch languages`."""

import io
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from spieltisch.api.errors import SpieltischError
from spieltisch.cli.replay import printable
from spieltisch.languages import locale_of, tag_of
from spieltisch.registry import installed
from spieltisch.texts import counted
from spieltisch.translations import drafts
from spieltisch.translations.library import ABOUT, TextPart, Translations


def languages(
    language: Annotated[
        str | None, typer.Argument(help="A tag such as pl or pt-BR, or the path of such a folder.")
    ] = None,
    only: Annotated[
        list[str] | None, typer.Option(help="shared, page, terminal, printing or a game. May be repeated.")
    ] = None,
    write: Annotated[
        bool, typer.Option("--write", help="Add what is missing to the folder's files, ready to translate.")
    ] = False,
) -> None:
    """List the languages, or what is missing and wrong in one. It fails if a translation has a fault."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    translations = installed().translations
    parts = [_part(translations, name) for name in only] if only else list(translations.parts.values())
    if language is None:
        if write:
            raise SpieltischError("name the language's folder, as in `spieltisch languages pl --write`")
        for known in translations.languages:
            print(f"{known:<8}{_progress(translations, known, parts)}")
        return
    folder = Path(language).absolute()
    if not (tag := tag_of(folder.name)):
        raise SpieltischError(f"{folder.name!r} is no language tag, as `pl` and `pt-BR` are")
    if write:
        folder.mkdir(parents=True, exist_ok=True)
    if folder.is_dir() or not tag_of(language):
        translations.add_language(folder)
    if write:
        _write(translations, tag, parts, folder)
    else:
        _list_gaps(translations, tag, parts)
    for path in translations.strays(tag):
        print(printable(f"note: {path} translates nothing that is installed"))
    faults = [fault for part in parts for fault in translations.translation(part, tag).faults]
    if not locale_of(translations.plurals_of(tag)):
        faults.append(f'no plural rules are known for {tag!r}: name some in {ABOUT}, as in plurals = "de"')
    for fault in faults:
        print(printable(f"fault: {fault}"))
    print(f"{_progress(translations, tag, parts)}, {counted(len(faults), 'fault')}")
    raise typer.Exit(int(bool(faults)))


def _part(translations: Translations, name: str) -> TextPart:
    return translations.parts.get(name) or TextPart.of(installed().find_game(name)[0])


def _progress(translations: Translations, language: str, parts: Sequence[TextPart]) -> str:
    total = sum(len(translations.original(part)) for part in parts)
    done = total - sum(len(translations.gaps(part, language)) for part in parts)
    pages = sum(bool(translations.untranslated_rules(part, language)) for part in parts)
    missing = f", {counted(pages, 'rules page')} missing" if pages else ""
    return printable(f"{translations.name_of(language)}: {done} of {counted(total, 'text')}{missing}")


def _list_gaps(translations: Translations, language: str, parts: Sequence[TextPart]) -> None:
    for part in parts:
        for gap in translations.gaps(part, language):
            print(f"missing: {part.name}.toml: {', '.join(gap.keys)}")
        if translations.untranslated_rules(part, language):
            print(f"missing: {part.name}.md")


def _write(translations: Translations, language: str, parts: Sequence[TextPart], folder: Path) -> None:
    for part in parts:
        texts, page = folder / f"{part.name}.toml", folder / f"{part.name}.md"
        if drafts.add_gaps(texts, translations.gaps(part, language), translations.plurals_of(language)):
            print(f"wrote {texts}")
        if drafts.add_page(page, translations.untranslated_rules(part, language)):
            print(f"wrote {page}")
