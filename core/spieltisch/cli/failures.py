"""A command's failure is told in one line, unless a traceback is asked for."""

import os
import sys
from pathlib import Path

from spieltisch.api.errors import Refusal, SpieltischError
from spieltisch.cli.pack_terminal import harmless
from spieltisch.registry import installed
from spieltisch.texts import Phrasebook
from spieltisch.urls import SecretUrl


def report_failure(failure: Exception) -> None:
    if os.environ.get("SPIELTISCH_TRACEBACK"):
        raise failure
    error: BaseException = failure
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    print_error(_explain(error))


def print_error(message: str) -> None:
    """It may quote a file, or an argument such as a database's URL that was given in the wrong place."""
    for argument in sys.argv[1:]:
        if "://" in argument:
            # A `Path` has lost the second slash.
            for quoted in (argument, str(Path(argument))):
                message = message.replace(quoted, str(SecretUrl(argument)))
    print(f"error: {harmless(message)}", file=sys.stderr)


def _explain(error: BaseException) -> str:
    if isinstance(error, Refusal) and (game := error.game and installed().games.get(error.game)):
        error.worded(Phrasebook.of(game).say)
    if isinstance(error, SpieltischError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return f"{type(error).__name__}: {error} (SPIELTISCH_TRACEBACK=1 shows where)"
