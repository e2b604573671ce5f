"""Where the database is: in a file, or at a PostgreSQL server."""

import os
from pathlib import Path

import platformdirs

from spieltisch.api.errors import SpieltischError
from spieltisch.urls import SecretUrl, is_url

Location = Path | SecretUrl

SCHEMES = ("postgresql", "postgres")


def database_location(given: str | Location | None = None) -> Location:
    """`--db`, else `SPIELTISCH_DB`, else the user's data folder."""
    chosen = given or os.environ.get("SPIELTISCH_DB") or default_file()
    if isinstance(chosen, SecretUrl):
        return chosen
    if isinstance(chosen, Path) or not is_url(text := chosen.strip()):
        if "password=" in str(chosen):
            raise SpieltischError("a database is a file, or a URL that begins with postgresql://")
        return Path(chosen).expanduser()
    if (scheme := SecretUrl(text).scheme) not in SCHEMES:
        raise SpieltischError(
            f"a database is a file, or a URL that begins with postgresql://, not {scheme}://"
        )
    return SecretUrl(scheme + text[len(scheme) :])


def default_file() -> Path:
    return platformdirs.user_data_path("spieltisch", appauthor=False) / "spieltisch.db"


def file_of(location: Location) -> Path | None:
    return location if isinstance(location, Path) else None
