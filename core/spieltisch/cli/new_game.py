"""`spieltisch new-game`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from spieltisch.cli import working_folder


def new_game(
    name: Annotated[str, typer.Argument(help="The game's id, such as last-stone.")],
    folder: Annotated[
        Path | None, typer.Argument(metavar="[DIR]", help="A new or empty folder.", show_default="./NAME")
    ] = None,
) -> None:
    """Write a small working game as an installable package, to make your own of."""
    from spieltisch.scaffold import write_game

    folder = folder or Path(name)
    working_folder.check_path(folder)
    write_game(name, folder)
    print(f"Wrote the game {name} to {folder}. Next:\n")
    for command in (f"cd {shlex.quote(str(folder))}", "pip install -e '.[test]'", "spieltisch serve --dev"):
        print(f"    {command}")
