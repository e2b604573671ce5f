"""Registers the clients with the core, as any other plugin would."""

from pathlib import Path

import typer

from spieltisch import hookimpl
from spieltisch_clients.bot import bot
from spieltisch_clients.screenshots import screenshots


@hookimpl
def spieltisch_web_root() -> Path:
    """The browser client, which the package's build hook makes from `clients/web/`."""
    return Path(__file__).parent / "static"


@hookimpl
def spieltisch_commands(app: typer.Typer) -> None:
    app.command()(bot)
    app.command(rich_help_panel="Making games and puzzles")(screenshots)


@hookimpl
def spieltisch_texts() -> dict[str, Path]:
    return {"page": spieltisch_web_root() / "text"}
