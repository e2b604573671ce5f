"""Where the database is: in a file, or at a PostgreSQL server."""

import os
import re
from pathlib import Path

import platformdirs

from spieltisch.api.errors import SpieltischError
from spieltisch.paths import expanded
from spieltisch.urls import LONGEST_URL, SecretUrl

Location = Path | SecretUrl

_POSTGRES = re.compile(r"postgres(ql)?://", re.IGNORECASE)
_MEANT_AS_URL = re.compile(r"\w\w://|^postgres(ql)?(:|/.*@)|password=", re.IGNORECASE)
_STRAY_AT = re.compile(r"[/@].*@")


def database_location(given: str | Location | None = None) -> Location:
    """`--db`, else `SPIELTISCH_DB`, else the user's data folder."""
    chosen = given or os.environ.get("SPIELTISCH_DB") or default_file()
    if not isinstance(chosen, str):
        return chosen
    if len(chosen) > LONGEST_URL:
        raise SpieltischError(f"a database's path or URL has at most {LONGEST_URL:,} characters")
    # No message quotes it, as nobody can tell where the password is in a URL that is amiss.
    if scheme := _POSTGRES.match(text := chosen.strip()):
        if _STRAY_AT.search(rest := text[scheme.end() :]):
            raise SpieltischError(
                "in the user and password of a database's URL, write @ as %40, and / as %2F"
            )
        return SecretUrl(scheme[0].lower() + rest)
    if _MEANT_AS_URL.search(text):
        raise SpieltischError("a database is a file, or a URL like postgresql://USER:PASSWORD@HOST/NAME")
    return expanded(chosen)


def default_file() -> Path:
    return platformdirs.user_data_path("spieltisch", appauthor=False) / "spieltisch.db"


def file_of(location: Location) -> Path | None:
    return location if isinstance(location, Path) else None
