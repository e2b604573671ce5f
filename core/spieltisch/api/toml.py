"""Parses TOML that somebody has written, and says what is likely to be wrong with it."""

import re
import tomllib
from pathlib import Path
from typing import Any

from spieltisch.api.errors import SpieltischError

_DEEP_KEY = re.compile(r"""(\.[ \t]*+([\w-]++|"(\\.|[^"\\\n])*+"|'[^'\n]*+')[ \t]*+){100}""")
"""The parser's time and memory grow with the square of a key's parts."""


def parse_toml(text: str, source: Path | str) -> dict[str, Any]:
    """The tables of the text, or a `SpieltischError` that begins with `source`."""
    try:
        if not _DEEP_KEY.search(text):
            return tomllib.loads(text)
    except RecursionError:
        pass
    except ValueError as error:
        raise SpieltischError(f"{source} is not TOML: {error}{_advice(str(error), text)}") from None
    raise SpieltischError(f"{source}: it is nested too deeply")


def _advice(complaint: str, text: str) -> str:
    if (line := re.search(r"at line (\d+)", complaint)) and "\xa0" in text.split("\n")[int(line[1]) - 1]:
        return "; that line has a no-break space, as copying from a web page leaves"
    if any(cause in complaint for cause in ("Invalid value", "hex value", "Unescaped")):
        return "; text goes in straight quotes, and a path with backslashes in single ones"
    return ""
