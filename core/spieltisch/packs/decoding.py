"""Turns a file into lines, however it was saved."""

import codecs
import io
from collections.abc import Iterator
from itertools import count

from spieltisch.api.errors import SpieltischError

LONGEST_LINE = 2**24
"""In characters. It is generous, since XML may come as one line."""

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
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
    encoding = _encoding(file.peek(512)[:512])
    text = io.TextIOWrapper(file, encoding, "spieltisch.cp1252" if encoding == "utf-8" else "replace")
    for number in count(1):
        if not (line := text.readline(LONGEST_LINE + 1)):
            return
        if len(line) > LONGEST_LINE:
            raise SpieltischError(f"line {number} is longer than {LONGEST_LINE:,} characters")
        # On any line, as files that were joined keep their marks.
        yield line.lstrip("\ufeff")


def _encoding(head: bytes) -> str:
    for start, what in _NOT_TEXT.items():
        if head.startswith(start):
            raise SpieltischError(f"the file is {what}")
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if not even + odd:
        return "utf-8"
    if max(even, odd) > len(head) // 4 and min(even, odd) <= len(head) // 50:
        return "utf-16-be" if even > odd else "utf-16-le"
    raise SpieltischError("the file is not text")
