"""What a file has around a puzzle's own fields, and a puzzle's id."""

import hashlib
import re
from typing import Any, NamedTuple

from spieltisch.generator import Puzzle
from spieltisch.store.packs import PuzzleRow

FORMAT = 1
ENVELOPE = ("id", "kind", "seed", "version", "format")
"""The fields that an export puts before a puzzle's own."""

_WHOLE_NUMBER = re.compile(r"'?\s*(-?[0-9]{1,19}|[0-9]{1,3}(?:[,.\s][0-9]{3}){2,5})(?:[.,]0{1,2})?\s*")


def puzzle_id(kind: str, identity: str) -> str:
    """The same for all copies of a puzzle, in every pack and database."""
    return hashlib.blake2b(f"{kind} {identity}".encode(), digest_size=8).hexdigest()


def wrapped(kind: str, row: PuzzleRow) -> dict[str, Any]:
    return dict(zip(ENVELOPE, (row.id, kind, row.seed, row.version, FORMAT), strict=True)) | row.puzzle()


class Unwrapped(NamedTuple):
    """A puzzle taken out of its envelope."""

    puzzle: Puzzle
    seed: int | None
    version: int | None

    @classmethod
    def of(cls, fields: dict[str, Any]) -> "Unwrapped":
        puzzle = {name: value for name, value in fields.items() if name not in ENVELOPE}
        return cls(puzzle, whole_number(fields.get("seed")), whole_number(fields.get("version")))


def whole_number(value: object) -> int | None:
    """The integer, also if a spreadsheet has made it a decimal or text. None if none can be stored."""
    if isinstance(value, str) and (written := _WHOLE_NUMBER.fullmatch(value)):
        value = int(re.sub(r"[,.\s]", "", written[1]))
    # A data frame turns a column of integers into floats as soon as one is missing.
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        return int(value)
    return value if type(value) is int and abs(value) < 2**63 else None
