"""The `spieltisch` command."""

import atexit
import gc
import logging
import os
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from spieltisch.cli import (
    arena,
    check,
    db,
    languages,
    listing,
    new,
    operator,
    pack,
    perft,
    replay,
    schema,
    seating,
    serve,
    site,
    working_folder,
)
from spieltisch.cli.failures import print_error, report_failure
from spieltisch.registry import installed

FOR_OPERATORS = "Looking after a server"
FOR_AUTHORS = "Making games and puzzles"


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"spieltisch {version('spieltisch')}")
        raise typer.Exit


def build_app(*, with_plugins: bool = True) -> typer.Typer:
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

    @app.callback()
    def root(
        _: Annotated[
            bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
        ] = False,
    ) -> None:
        """A game server for board, card, dice and puzzle games. Begin with `spieltisch serve`."""

    app.command()(serve.serve)
    app.command()(listing.games)
    app.command()(seating.seating)

    app.add_typer(operator.app, name="operator", rich_help_panel=FOR_OPERATORS)
    app.add_typer(db.app, name="db", rich_help_panel=FOR_OPERATORS)
    for command in (operator.results, listing.plugins, site.site):
        app.command(rich_help_panel=FOR_OPERATORS)(command)

    app.add_typer(pack.app, name="pack", rich_help_panel=FOR_AUTHORS)
    for tool in (
        new.new_game,
        new.new_generator,
        check.check,
        arena.arena,
        perft.perft,
        replay.replay,
        languages.languages,
        schema.schema,
    ):
        app.command(rich_help_panel=FOR_AUTHORS)(tool)
    if with_plugins:
        installed().add_commands(app)
    return app


def _configured_app() -> typer.Typer:
    """No plugin is imported before the configuration is read. `serve`, `site` and `db` may name their own."""
    if sys.argv[1:2] in (["serve"], ["site"], ["db"]):
        return build_app(with_plugins=False)
    if os.environ.get("SPIELTISCH_CONFIG"):
        from spieltisch.server.configuration import adopt, load

        adopt(load())
    return build_app()


def main() -> None:
    """Run the command. A failure is one line on standard error, never a traceback."""
    # Loading modules makes many objects and no garbage, and at the exit nothing needs to be collected.
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)
    logging.addLevelName(logging.WARNING, "warning")
    logging.addLevelName(logging.ERROR, "error")
    logging.basicConfig(format="%(levelname)s: %(message)s")
    try:
        moved = working_folder.leave_if_unusable()
        app = _configured_app()
        if moved:
            working_folder.guard_paths(app)
        sys.exit(app(prog_name="spieltisch", standalone_mode=False) or 0)
    except typer.Abort:
        sys.exit(1)
    except typer.TyperException as misuse:
        # A bare command's message is its help, or empty if that has been printed.
        if (message := misuse.format_message()).startswith("Usage:"):
            print(message, file=sys.stderr)
        elif message := " ".join(message.split()):
            context = getattr(misuse, "ctx", None)
            hint = f" (`{context.command_path} --help` says more)" if context else ""
            print_error(message + hint)
        sys.exit(misuse.exit_code)
    except Exception as failure:
        report_failure(failure)
        sys.exit(1)
