"""Where the database is."""

import os
from pathlib import Path

import platformdirs


def database_path(given: Path | None = None) -> Path:
    """`--db`, else `SPIELTISCH_DB`, else the user's data folder."""
    if chosen := given or os.environ.get("SPIELTISCH_DB"):
        return Path(chosen).expanduser()
    return platformdirs.user_data_path("spieltisch", appauthor=False) / "spieltisch.db"
