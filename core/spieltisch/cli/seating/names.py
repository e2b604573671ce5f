"""Reads the players from a list that somebody has typed, or has saved from a spreadsheet."""

import csv
import io
import re
import unicodedata
from itertools import islice
from pathlib import Path

from spieltisch.api.errors import SpieltischError
from spieltisch.decoding import text_of
from spieltisch.seating import MOST_PLAYERS

LONGEST_NAME = 80
MOST_LINES = 20 * MOST_PLAYERS
MOST_CHARACTERS = 2000 * MOST_PLAYERS

_SEPARATORS = ";\t,|"
_FIRST_NAME = re.compile(r"(first|given)[ _]?name|vorname")
_NAME = re.compile(
    r"((last|family|full|player)[ _]?|sur|nach|familien|nick|spieler)?name[ns]?"
    r"|players?|participants?|nick|(spieler|teilnehmer)([*/:]?in(nen)?)?"
)
_EMPTY = re.compile(rf'([\s\x1a{_SEPARATORS}]|"")*|#\s[^{_SEPARATORS}]*|```\w*\s*')
_LIST_MARK = re.compile(r"^(\d+[.)]|[-*•])\s+")

Lines = list[tuple[int, str]]
"""Each with its number in the file."""


def read_names(file: Path) -> list[str]:
    try:
        lines = list(enumerate(islice(io.StringIO(text_of(file, MOST_CHARACTERS)), MOST_LINES + 1), 1))
        if len(lines) > MOST_LINES:
            raise SpieltischError(f"it has more than {MOST_LINES} lines")
        lines = [(number, line) for number, line in lines if not _EMPTY.fullmatch(line)]
        found = _under_heading(lines)
        return _checked(_plain_list(lines) if found is None else found)
    except (SpieltischError, csv.Error) as error:
        raise SpieltischError(f"{file}: {error}") from None


def number_of(word: str, names: list[str]) -> int:
    """Of the player with that name or number."""
    numbers = {str(number): number for number in range(1, len(names) + 1)}
    numbers |= {name.casefold(): number for number, name in enumerate(names, 1)}
    if (number := numbers.get(_tidy(word).casefold())) is None:
        raise SpieltischError(f"there is no player {word.strip()!r}")
    return number


def _under_heading(lines: Lines) -> Lines | None:
    """The column of names, with that of the first names if there is one. What stands above it is a title."""
    for index, (_, line) in enumerate(lines):
        for separator in sorted(_SEPARATORS, key=line.count, reverse=True):
            if columns := _name_columns(_cells(line, separator)):
                if separator not in line:
                    return _one_column(lines[index + 1 :])
                return _columns(lines[index + 1 :], separator, columns)
    return None


def _columns(lines: Lines, separator: str, columns: list[int]) -> Lines:
    # One reader for all, since a cell such as an address may run over several lines.
    rows = csv.reader((line for _, line in lines), delimiter=separator, skipinitialspace=True)
    names = ((rows.line_num, _tidy(" ".join(row[at] for at in columns if at < len(row)))) for row in rows)
    return [(lines[read - 1][0], name) for read, name in names if name]


def _name_columns(cells: list[str]) -> list[int]:
    headings = [cell.casefold().rstrip(":") for cell in cells]
    found = (
        [at for at, heading in enumerate(headings) if kind.fullmatch(heading)]
        for kind in (_FIRST_NAME, _NAME)
    )
    return [columns[0] for columns in found if columns]


def _plain_list(lines: Lines) -> Lines:
    if len(lines) > 2:
        (first, title), (second, _), (last, _) = lines[0], lines[1], lines[-1]
        stands_alone = second > first + 1 and last - second < 2 * (len(lines) - 2)
        if stands_alone or title.rstrip().endswith(":"):
            raise SpieltischError(
                f"line {first}, {title.strip()!r}, may be a title; put a heading `Name` above the names"
            )
    return _one_column(lines)


def _one_column(lines: Lines) -> Lines:
    found = []
    for number, line in lines:
        line = line.strip().strip(_SEPARATORS)
        # A comma that a space follows is taken to be part of a name, as in "Lovelace, Ada".
        for separator in (
            _SEPARATORS.replace(",", "") if line.count(",") == line.count(", ") == 1 else _SEPARATORS
        ):
            if len(cells := _cells(line, separator)) > 1:
                raise SpieltischError(
                    f"line {number} has several columns; give each a heading, one of them `Name`"
                )
        if name := _LIST_MARK.sub("", cells[0]):
            found.append((number, name))
    return found


def _cells(line: str, separator: str) -> list[str]:
    return [_tidy(cell) for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True))]


def _tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).replace("\u200b", "").replace("\x1a", "").split())


def _checked(found: Lines) -> list[str]:
    if not found:
        raise SpieltischError("it has no names")
    seen: dict[str, int] = {}
    for number, name in found:
        if any(unicodedata.category(letter) == "Cc" for letter in name):
            raise SpieltischError(f"line {number} has a control character")
        if len(name) > LONGEST_NAME:
            raise SpieltischError(f"line {number}: a name has at most {LONGEST_NAME} characters")
        if (first := seen.setdefault(name.casefold(), number)) != number:
            raise SpieltischError(f"lines {first} and {number} both have {name!r}; tell the two apart")
    return [name for _, name in found]
