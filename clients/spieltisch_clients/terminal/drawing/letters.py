"""Text as a terminal shows it: harmless, and measured in columns."""

import re
from collections.abc import Iterable
from functools import lru_cache

import wcwidth

_STEERING = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_CONTROL_PICTURES = 0x2400


def harmless(text: str) -> str:
    """With a visible sign for each character that would steer the terminal or turn the writing round."""
    return _STEERING.sub(
        lambda found: chr(_CONTROL_PICTURES + ord(found[0])) if found[0] < " " else "\ufffd", text
    )


@lru_cache(maxsize=4096)
def letters(text: str) -> tuple[tuple[str, int], ...]:
    """Each letter with the columns that it takes."""
    text = harmless(text)
    if text.isascii():
        return tuple((letter, 1) for letter in text)
    measured = ((letter, min(wcwidth.wcswidth(letter), 2)) for letter in wcwidth.iter_graphemes(text))
    return tuple((letter, columns) for letter, columns in measured if columns > 0)


def width(text: str) -> int:
    return sum(columns for _, columns in letters(text))


def cut(text: str, room: int) -> str:
    """As much of the beginning as fits."""
    kept = []
    for letter, columns in letters(text):
        if (room := room - columns) < 0:
            break
        kept.append(letter)
    return "".join(kept)


def shorten(text: str, room: int) -> str:
    if width(text) <= room:
        return text
    return cut(text, room - 1) + "…" if room > 3 else cut(text, room)


def abbreviate(text: str, room: int, others: Iterable[str], gap: str = "…") -> str:
    """Where one of the `others` would be cut to the same, it ends on the letter that tells the two apart."""
    if width(text) <= room:
        return text
    start = cut(text, room - len(gap))
    alike = [other for other in others if other != text and other.startswith(start)]
    if not alike:
        return start + gap
    shared = next((n for n in range(len(text)) if not any(o.startswith(text[: n + 1]) for o in alike)), -1)
    telling = letters(text[shared:].strip())[:1]
    return cut(text, room - len(gap) - 1).rstrip() + gap + "".join(letter for letter, _ in telling)


@lru_cache(maxsize=1024)
def wrap(text: str, room: int, indent: str = "") -> tuple[str, ...]:
    """Lines of at most `room` columns. All but the first begin with `indent`."""
    indent = indent if room > len(indent) + 2 else ""
    room = max(room, 2)
    lines: list[str] = []
    line = ""
    for word in harmless(text).split(" "):
        if width(joined := f"{line} {word}" if line else word) <= room:
            line = joined
            continue
        if line:
            lines.append(line)
        line = "".join(letter for letter, _ in letters((indent if lines else "") + word))
        while width(line) > room:
            lines.append(cut(line, room))
            line = indent + line[len(lines[-1]) :]
    return (*lines, line)
