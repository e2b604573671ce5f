"""The flags that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from spieltisch.cli.working_folder import check_database

Db = Annotated[
    str | None,
    typer.Option(
        "--db",
        help="The database: a file, or a postgresql:// URL.",
        show_default="SPIELTISCH_DB, or in your data folder",
        callback=check_database,
    ),
]
Config = Annotated[
    Path | None,
    typer.Option("--config", help="The configuration, a TOML file.", show_default="SPIELTISCH_CONFIG"),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
OptionPairs = Annotated[
    list[str] | None, typer.Option("-o", "--option", metavar="KEY=VALUE", help="Set an option; repeatable.")
]
