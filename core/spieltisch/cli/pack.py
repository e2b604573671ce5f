"""`spieltisch pack`."""

import typer

app = typer.Typer(no_args_is_help=True, help="Generate, check, import and export packs of puzzles.")
