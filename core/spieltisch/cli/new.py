"""`spieltisch new-game` and `spieltisch new-generator`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from spieltisch.cli import working_folder

Folder = Annotated[
    Path | None, typer.Argument(metavar="[DIR]", help="A new or empty folder.", show_default="./NAME")
]


def new_game(
    name: Annotated[str, typer.Argument(help="The game's id, such as last-stone.")], folder: Folder = None
) -> None:
    """Start a game of your own, as a small package that already works."""
    from spieltisch.scaffold import write_game

    working_folder.check_path(folder := folder or Path(name))
    write_game(name, folder)
    _announce(f"the game {name}", folder)


def new_generator(
    name: Annotated[str, typer.Argument(help="The id of the puzzle and its game, such as latin-square.")],
    folder: Folder = None,
) -> None:
    """Start a kind of puzzle of your own, as a package with a generator and a game."""
    from spieltisch.scaffold import write_generator

    working_folder.check_path(folder := folder or Path(name))
    write_generator(name, folder)
    _announce(f"the generator and the game {name}", folder)


def _announce(written: str, folder: Path) -> None:
    print(f"Wrote {written} to {folder}. Next:\n")
    for command in (f"cd {shlex.quote(str(folder))}", "pip install -e '.[test]'", "spieltisch serve --dev"):
        print(f"    {command}")
