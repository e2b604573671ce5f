"""Reads `Settings` from a TOML file, the environment and flags. Each of these overrides the one before."""

import dataclasses
import difflib
import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple, get_args, get_origin, get_type_hints

import msgspec

from spieltisch.api.errors import SpieltischError
from spieltisch.api.toml import parse_toml
from spieltisch.decoding import text_of
from spieltisch.paths import expanded
from spieltisch.server.settings import Settings
from spieltisch.store.location import Location, database_location, default_file
from spieltisch.urls import SecretUrl

PREFIX = "SPIELTISCH_"
FILE_VARIABLE = "SPIELTISCH_CONFIG"
FILE_CHARACTERS = 64 * 1024


class Key(NamedTuple):
    name: str
    """As in the file, with a dot after its table."""
    table: str
    field: str
    kind: Any
    unit: float

    @property
    def variable(self) -> str:
        return PREFIX + self.name.replace(".", "_").upper()


def _keys(holder: Any, table: str = "") -> Iterator[Key]:
    kinds = get_type_hints(holder, include_extras=True)
    for field in dataclasses.fields(holder):
        if dataclasses.is_dataclass(kinds[field.name]):
            yield from _keys(kinds[field.name], field.name)
        else:
            name = ".".join(filter(None, [table, field.metadata.get("key", field.name)]))
            yield Key(name, table, field.name, kinds[field.name], field.metadata.get("unit", 1))


KEYS = {key.name: key for key in _keys(Settings)}
_TABLES = {key.table: get_type_hints(Settings)[key.table] for key in KEYS.values() if key.table}


def load(file: Path | None = None, **flags: object) -> Settings:
    """`file` stands in for `SPIELTISCH_CONFIG`. Flags are named as the keys, and None is one not given."""
    values: dict[Key, Any] = {}
    if chosen := file or os.environ.get(FILE_VARIABLE):
        values.update(_from_file(expanded(chosen)))
    values.update(_from_environment(os.environ))
    for name, value in flags.items():
        if value is not None:
            values[KEYS[name]] = _read(KEYS[name], value, f"--{name.replace('_', '-')}")

    def fields(table: str) -> dict[str, Any]:
        return {key.field: value for key, value in values.items() if key.table == table}

    try:
        tables = {name: holder(**fields(name)) for name, holder in _TABLES.items()}
        return Settings(**{"database": default_file(), **fields(""), **tables})
    except ValueError as error:
        raise SpieltischError(str(error)) from None


def adopt(settings: Settings) -> None:
    """Let every command of this process, and its workers, use that database and those plugins."""
    database = settings.database
    os.environ[KEYS["db"].variable] = database.revealed if isinstance(database, SecretUrl) else str(database)
    os.environ[KEYS["plugins.only"].variable] = ",".join(settings.plugins.only)
    os.environ[KEYS["plugins.without"].variable] = ",".join(settings.plugins.without)


def _from_file(path: Path) -> Iterator[tuple[Key, Any]]:
    for name, value in _flattened(_parse(path)):
        if name in _TABLES:
            raise SpieltischError(f"{path}: {name} is a table; write [{name}] above its keys")
        if name not in KEYS:
            raise SpieltischError(f"{path}: there is no key {name!r}{_suggestion(name)}")
        found = _read(KEYS[name], value, f"{path}: {name}")
        yield KEYS[name], path.absolute().parent / found if isinstance(found, Path) else found


def _parse(path: Path) -> dict[str, Any]:
    try:
        text = text_of(path, FILE_CHARACTERS)
    except OSError as error:
        raise SpieltischError(f"cannot read the configuration {path}: {error.strerror}") from None
    except SpieltischError as error:
        raise SpieltischError(f"{path}: {error}") from None
    return parse_toml(text, path)


def _flattened(document: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    for name, value in document.items():
        if isinstance(value, dict) and name not in KEYS:
            yield from ((f"{name}.{inner}", held) for inner, held in value.items())
        else:
            yield name, value


def _suggestion(name: str) -> str:
    """A key under the wrong table is as likely as a slip of the finger."""
    table, _, last = name.lower().replace("-", "_").rpartition(".")
    endings = {ending for key in KEYS.values() for ending in (key.name.rpartition(".")[2], key.field)}
    ending = _closest(last, endings, 0.7)
    found = [key for key in KEYS.values() if ending in (key.name.rpartition(".")[2], key.field)]
    if not found:
        return ""
    key = next((key for key in found if key.table == table), found[0])
    place = f" under [{key.table}]" if key.table else " above the first table"
    return f"; did you mean {key.name.rpartition('.')[2]!r}{'' if key.table == table else place}?"


def _closest(word: str, known: Iterable[str], likeness: float) -> str | None:
    return next(iter(difflib.get_close_matches(word, sorted(known), 1, likeness)), None)


def _from_environment(environment: Mapping[str, str]) -> Iterator[tuple[Key, Any]]:
    known = {key.variable.removeprefix(PREFIX): key for key in KEYS.values()}
    for variable, text in environment.items():
        if not variable.startswith(PREFIX) or variable == FILE_VARIABLE:
            continue
        name = variable.removeprefix(PREFIX)
        if key := known.get(name):
            if get_origin(key.kind) is tuple:
                yield key, _read(key, text.replace(",", " ").split(), variable)
            elif text.strip():
                yield key, _read(key, text.strip(), variable, strict=False)
        # Clients and plugins have variables of their own, so only a near miss is an error.
        elif meant := _meant_variable(name, known):
            raise SpieltischError(f"there is no variable {variable}; did you mean {PREFIX}{meant}?")


def _meant_variable(name: str, known: Mapping[str, Key]) -> str | None:
    if name.partition("_")[0].lower() in _TABLES:
        return _closest(name, known, 0)
    by_field = (other for other, key in known.items() if key.field.upper() == name and "_" in name)
    return next(by_field, None) or _closest(name, known, 0.75)


def _read(key: Key, value: object, source: str, *, strict: bool = True) -> Any:
    if Path in (key.kind, *get_args(key.kind)):
        if not (isinstance(value, Path) or (isinstance(value, str) and value and "\0" not in value)):
            raise SpieltischError(f"{source}: expected a path")
        return database_location(value) if key.kind == Location else expanded(value)
    try:
        found = msgspec.convert(value, key.kind, strict=strict)
    except msgspec.ValidationError as error:
        # The value itself is left out, since it may be a secret.
        raise SpieltischError(f"{source}: {_expected(key.kind) or str(error).lower()}") from None
    return found if key.unit == 1 else found * key.unit


def _expected(kind: Any) -> str | None:
    if get_origin(kind) is tuple:
        return 'expected a list of texts, like ["one", "two"]'
    choices = get_args(kind)
    if choices and all(isinstance(choice, str) for choice in choices):
        return f"expected one of {', '.join(choices)}"
    return None
