"""A server that gives the same deals and puzzles in every run, on any machine and day.

Run as a module, this is `spieltisch` with a fixed key for chance, and with no work that races a test.
"""

import os
import runpy
import sys
from pathlib import Path

from tests.serving import running_server

PATIENCE_SECONDS = 120
"""How long a test waits for what must come. Only a test that fails waits so long."""
ROOT = Path(__file__).parents[2]


def steady_server(folder, *arguments, plugins=None):
    """`plugins` is a folder with further installed plugins."""
    paths = os.pathsep.join(str(path) for path in (plugins, ROOT, os.environ.get("PYTHONPATH")) if path)
    command = [sys.executable, "-m", __name__]
    return running_server(folder, *arguments, command=command, env=os.environ | {"PYTHONPATH": paths})


if __name__ == "__main__":
    # Each of the server's workers imports this module, and needs none of these.
    from unittest.mock import AsyncMock, Mock, patch

    from tests.plugins.puzzle_tables import load_unpublished

    with (
        patch("spieltisch.server.tables.matches.secrets", Mock(token_bytes=bytes)),
        patch("spieltisch.packs.choosing.secrets", Mock(token_hex=lambda size: "0")),
        # Fresh puzzles would be dealt or not, depending on how soon they are made.
        patch("spieltisch.packs.stock.Stock.run", AsyncMock()),
        patch("spieltisch.packs.choosing.load_starter", load_unpublished),
        # At the lowest priority, a review would wait for all the other tests.
        patch("spieltisch.server.tables.background._give_way", bool),
        # Somebody who edits a game while the tests run must not restart their server.
        patch("spieltisch.cli.reloading.run_and_reload", lambda run, settings: run(settings)),
    ):
        runpy.run_module("spieltisch", run_name="__main__")
