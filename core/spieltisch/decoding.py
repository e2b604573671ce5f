"""Turns a file into lines, however it was saved."""

import codecs
import io
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from spieltisch.api.errors import SpieltischError

LONGEST_LINE = 2**24
"""In characters. It is generous, since XML may come as one line."""

_HEAD = 512
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_NOT_TEXT = {
    b"\x1f\x8b": "a gzip archive; unpack it first",
    b"PK\x03\x04": "a zip archive or a workbook; unpack it, or save it as CSV",
    b"%PDF": "a PDF, which cannot be imported",
}


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return bytes(error.object[error.start : error.end]).decode("cp1252", "replace"), error.end


codecs.register_error("spieltisch.cp1252", _as_windows_1252)


def lines_of(file: io.BufferedReader) -> Iterator[str]:
    """The lines, each ending in a line feed but perhaps the last. Bytes that are not UTF are Windows-1252."""
    head = file.peek(_HEAD)[:_HEAD]
    for start, what in _NOT_TEXT.items():
        if head.startswith(start):
            raise SpieltischError(f"the file is {what}")
    if b"\0" in head:
        text = io.TextIOWrapper(file, _wide_encoding(head), "replace")
    else:
        # Not guessed from the head: the first umlaut may come after any number of puzzles.
        text = io.TextIOWrapper(file, "utf-8", "spieltisch.cp1252")
    for number in count(1):
        if not (line := text.readline(LONGEST_LINE + 1)):
            return
        if len(line) > LONGEST_LINE:
            raise SpieltischError(f"line {number} is longer than {LONGEST_LINE:,} characters")
        # On any line, as files that were joined keep their marks.
        yield line.lstrip("\ufeff")


def text_of(path: Path, most: int) -> str:
    """All of a file that has at most so many characters."""
    text = io.StringIO()
    with path.open("rb") as file:
        for line in lines_of(file):
            if text.tell() + len(line) > most:
                raise SpieltischError(f"it is longer than {most:,} characters")
            text.write(line)
    return text.getvalue()


def _wide_encoding(head: bytes) -> str:
    from charset_normalizer import from_bytes

    # The library refuses a sample that ends inside a character, and by default one as odd as a grid of dots.
    sample = head[: len(head) // 2 * 2].translate(bytes.maketrans(bytes(range(0xD8, 0xE0)), b"x" * 8))
    if match := from_bytes(sample, cp_isolation=_WIDE, threshold=1).best():
        return match.encoding
    raise SpieltischError("the file is not text")
