"""`serve --dev`: runs the server in a child process, and starts it anew when a plugin's source changes."""

import dataclasses
import socket
import sys
from collections.abc import Callable
from importlib.metadata import entry_points
from importlib.util import find_spec
from pathlib import Path

import watchfiles

from spieltisch.cli.failures import report_failure
from spieltisch.server.settings import Settings
from spieltisch.store.location import file_of


def run_and_reload(run: Callable[[Settings], None], settings: Settings) -> None:
    if settings.port == 0:
        # Browsers reconnect by themselves only if the port stays.
        with socket.create_server(("127.0.0.1", 0)) as probe:
            settings = dataclasses.replace(settings, port=probe.getsockname()[1])

    def tell(changes: set[tuple[watchfiles.Change, str]]) -> None:
        print(
            f"{', '.join(sorted({Path(path).name for _, path in changes}))} changed. Restarting.", flush=True
        )

    database = (str(file.resolve()),) if (file := file_of(settings.database)) else ()
    source = watchfiles.DefaultFilter(ignore_dirs=("__pycache__", ".git"))
    watchfiles.run_process(
        *plugin_sources(),
        target=_run_in_child,
        args=(run, settings),
        callback=tell,
        watch_filter=lambda change, path: source(change, path) and not path.startswith(database),
    )


def _run_in_child(run: Callable[[Settings], None], settings: Settings) -> None:
    try:
        run(settings)
    except Exception as failure:
        report_failure(failure)
        print("Save a plugin's file to try again, or stop with Ctrl-C.", file=sys.stderr)
        sys.exit(1)


def plugin_sources() -> set[Path]:
    """The package or file of each plugin. None is imported, so a broken one is watched too."""
    sources: set[Path] = set()
    for point in entry_points(group="spieltisch"):
        if (spec := find_spec(point.module.partition(".")[0])) is not None:
            sources.update(map(Path, spec.submodule_search_locations or filter(None, [spec.origin])))
    return sources
