"""Our own two formats, for every kind: JSON Lines and CSV."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

import msgspec

from spieltisch.api.errors import SpieltischError
from spieltisch.decoding import LONGEST_LINE
from spieltisch.generator import Found, Generator, PuzzleFault
from spieltisch.packs.envelope import FORMAT, Unwrapped, whole_number

HEAD_LINES = 20
"""A file shows that it is ours within so many lines."""
DEEPEST = 32
"""How deep a puzzle's lists and objects may nest."""

_SEPARATORS = ",;\t|"
_OUR_COLUMNS = {"kind", "level", "format"}
_RECORD = re.compile(r'\s*\{\s*"')
_ONE_DOCUMENT = re.compile(r'\s*(\[\s*\{|\{[ \t]*\n\s*")')
_WORDS = {"true": True, "false": False, "null": None}
# What a spreadsheet would run or round, and what we would not read back as this text.
_NOT_PLAIN = re.compile(r"""$|[\s=+\-@'"\[{]|.*\s$|(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$|(true|false|null)$""", re.I)


def json_line(fields: dict[str, Any]) -> bytes:
    return msgspec.json.encode(fields) + b"\n"


def csv_row(fields: dict[str, Any], columns: Iterable[str]) -> list[str]:
    return [_cell(fields[name]) if name in fields else "" for name in columns]


def _cell(value: object) -> str:
    # JSON also for a text with line breaks, so that each puzzle keeps to one line.
    if not isinstance(value, str) or not value.isprintable():
        return msgspec.json.encode(value).decode()
    return f"'{value}" if _NOT_PLAIN.match(value) else value


def _value(cell: str) -> Any:
    if cell.startswith("'"):
        return cell[1:]
    cell = cell.strip()
    if cell.lower() in _WORDS:
        return _WORDS[cell.lower()]
    try:
        # A number of many digits is text that has lost its apostrophe.
        return cell if cell.isdigit() and len(cell) > 20 else msgspec.json.decode(cell)
    except (msgspec.DecodeError, RecursionError):
        return cell


def find_puzzles(generator: Generator[Any], lines: Iterator[str]) -> Iterator[Found]:
    """Our own formats yield an `Unwrapped` for each puzzle. Any other file is the generator's to read."""
    head = list(islice(lines, HEAD_LINES))
    lines = chain(head, lines)
    if _ONE_DOCUMENT.match("".join(line[:200] for line in head)):
        raise SpieltischError("the file is one JSON document, but JSON Lines has one puzzle on each line")
    for skipped, line in enumerate(head):
        if _RECORD.match(line):
            return _read_json_lines(generator.kind, lines)
        for separator in _SEPARATORS:
            columns = [name.strip(' "\n').lower() for name in line[:10_000].split(separator)]
            if set(columns) >= _OUR_COLUMNS:
                return _read_csv(
                    generator.kind, islice(lines, skipped + 1, None), columns, separator, skipped + 1
                )
    return generator.read(lines) if any(map(str.strip, head)) or len(head) == HEAD_LINES else iter(())


def _read_json_lines(kind: str, lines: Iterator[str]) -> Iterator[Found]:
    in_title = True
    for number, line in enumerate(lines, 1):
        in_title = in_title and not any(sign in line for sign in "{}")
        if in_title or not line.strip() or line.lstrip().startswith(("#", "//")):
            continue
        try:
            fields = msgspec.json.decode(line, type=dict[str, Any])
        except (msgspec.DecodeError, RecursionError) as error:
            yield Found(number, PuzzleFault(f"it is not a JSON object ({error})"))
        else:
            yield Found(number, _record(kind, fields))


def _read_csv(
    kind: str, lines: Iterator[str], columns: Sequence[str], separator: str, skipped: int
) -> Iterator[Found]:
    csv.field_size_limit(LONGEST_LINE)
    # Line by line, so that a stray quote cannot swallow the puzzles after it.
    for number, line in enumerate(lines, skipped + 1):
        row = next(csv.reader([line.rstrip("\n")], delimiter=separator, skipinitialspace=True))
        cells = [cell.strip().lower() for cell in row]
        if not any(cells) or cells == columns or cells[0].startswith("#"):
            continue
        if any(cells[len(columns) :]):
            yield Found(number, PuzzleFault(f"it has {len(row)} cells, but the header has {len(columns)}"))
        else:
            fields = {
                name: _value(cell) for name, cell in zip(columns, row, strict=False) if name and cell.strip()
            }
            if "seed" in fields and "e" in cells[columns.index("seed")]:
                # A spreadsheet has rounded it, as in 8.75E+13, and no seed is better than a wrong one.
                del fields["seed"]
            yield Found(number, _record(kind, fields))


def _record(kind: str, fields: dict[str, Any]) -> Unwrapped | PuzzleFault:
    if _too_deep(fields, DEEPEST):
        return PuzzleFault(f"it is nested more than {DEEPEST} deep")
    if whole_number(fields.get("format", FORMAT)) != FORMAT:
        return PuzzleFault(
            f"its format is {fields['format']!r:.40}, but this Spieltisch reads format {FORMAT}"
        )
    if str(fields.get("kind", kind)).strip().lower() != kind.lower():
        return PuzzleFault(f"its kind is {fields['kind']!r:.40}, not {kind!r}")
    if type(fields.get("format", FORMAT)) is not int:
        # The program that has done this to `format` has done it to the puzzle's own integers too.
        fields = {name: _as_integer(value) for name, value in fields.items()}
    return Unwrapped.of(fields)


def _as_integer(value: object) -> object:
    number = whole_number(value)
    return value if number is None else number


def _too_deep(value: object, room: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    inner = value.values() if isinstance(value, dict) else value
    return room == 0 or any(_too_deep(item, room - 1) for item in inner)
