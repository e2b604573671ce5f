"""Lets a command run from a folder that is deleted or closed to its user, as `runuser` from /root leaves it.

Each worker process enters its parent's folder by name, and dies if it cannot. So the command moves to the
root of the file system, and refuses relative paths, which would mean other files there.
"""

import os
from collections.abc import Callable
from functools import wraps
from pathlib import Path

import typer

from spieltisch.api.errors import SpieltischError
from spieltisch.paths import expanded

_cause: str | None = None


def leave_if_unusable() -> bool:
    global _cause
    try:
        os.chdir(Path.cwd())
    except OSError as error:
        _cause = f"{error.filename} cannot be entered" if error.filename else "has been deleted"
        os.chdir(os.sep)
        check_database(os.environ.get("SPIELTISCH_DB"))
        check_path(os.environ.get("SPIELTISCH_CONFIG"))
        return True
    _cause = None
    return False


def check_path(path: str | Path | None) -> None:
    if _cause and path and str(path) != "-" and not expanded(path).is_absolute():
        raise SpieltischError(f"the working folder {_cause}; give the full path of {path}")


def check_database(given: str | None) -> str | None:
    if _cause and given:
        from spieltisch.store.location import database_location, file_of

        check_path(file_of(database_location(given)))
    return given


def guard_paths(app: typer.Typer) -> None:
    """Have each `Path` among the arguments of every command checked, a plugin's too."""
    for command in app.registered_commands:
        if command.callback:
            command.callback = _guarded(command.callback)
    for group in app.registered_groups:
        if group.typer_instance:
            guard_paths(group.typer_instance)


def _guarded(command: Callable[..., object]) -> Callable[..., object]:
    @wraps(command)
    def guarded(**arguments: object) -> object:
        for value in arguments.values():
            for each in value if isinstance(value, list | tuple) else [value]:
                if isinstance(each, Path):
                    check_path(each)
        return command(**arguments)

    return guarded
