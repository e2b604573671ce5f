"""`spieltisch db`. Its commands change no database that exists."""

import os
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from spieltisch.api.errors import SpieltischError
from spieltisch.cli import working_folder
from spieltisch.cli.flags import Config, Db
from spieltisch.registry import installed

if TYPE_CHECKING:
    from spieltisch.store.location import Location

app = typer.Typer(no_args_is_help=True, help="Back the database up, check it before an upgrade, or move it.")


def _database(config: Path | None, db: str | None) -> "Location":
    from spieltisch.server.configuration import FILE_VARIABLE, adopt, load

    adopt(settings := load(config, db=db))
    if config:
        # No output replaces the file that this names.
        os.environ[FILE_VARIABLE] = str(config)
    return settings.database


@app.command()
def backup(
    target: Annotated[
        str, typer.Argument(help="The file to write, or a folder, where it is named by the time.")
    ],
    force: Annotated[bool, typer.Option("--force", help="Replace an older backup of that name.")] = False,
    config: Config = None,
    db: Db = None,
) -> None:
    """Copy the database into one file. The server may go on running.

    To restore it, stop the server, move its database away with any -wal and -shm files, and copy this file
    into its place.
    """
    from spieltisch.store.sqlite.upkeep import back_up

    working_folder.check_path(target)
    path, copy = _database(config, db), Path(target)
    if not isinstance(path, Path):
        raise SpieltischError(f"{path} is no file; back it up with PostgreSQL's pg_dump")
    if copy.is_dir():
        copy /= f"{path.stem}-{datetime.now():%Y-%m-%d-%H%M%S}.db"
    elif target.endswith(("/", os.sep)):
        raise SpieltischError(f"there is no folder {target}")
    if copy.exists() and not force:
        raise SpieltischError(f"{copy} exists; --force replaces an older backup")
    back_up(path, copy)
    print(f"Copied {path} to {copy} ({copy.stat().st_size:,} bytes).")


@app.command()
def check(config: Config = None, db: Db = None) -> None:
    """Check the database, and list the unfinished matches that the installed plugins cannot continue."""
    from spieltisch.server.tables.matches import restored
    from spieltisch.store.opening import read_database
    from spieltisch.store.sqlite.reading import check_database

    location = _database(config, db)
    registry = installed()
    stuck = migrated = 0
    missing = isinstance(location, Path) and check_database(location)
    with read_database(location) as database:
        # PostgreSQL's own files are for its own tools to check.
        state = "is sound" if isinstance(location, Path) else "has this version's schema"
        print(
            f"{location} {state}." + " This version will migrate it, after taking a backup." * bool(missing)
        )
        waiting = database.matches.unfinished()
        for match, game, started in waiting:
            try:
                if stored := database.matches.load(match):
                    migrated += restored(registry, stored)[1] is not None
            except Exception as error:
                stuck += 1
                print(f"Match {match} of {game}, begun {datetime.fromtimestamp(started):%Y-%m-%d}: {error}")
    going_on = f"{len(waiting) - stuck} of {len(waiting)} unfinished matches can go on"
    if stuck:
        raise SpieltischError(f"{going_on}; the rest would be set aside until their rules are back")
    print(going_on + (f", {migrated} of them after a migration by their game." if migrated else "."))


@app.command("copy")
def copy_whole(
    origin: Annotated[str, typer.Argument(metavar="FROM", help="A file, or a postgresql:// URL.")],
    destination: Annotated[str, typer.Argument(metavar="TO", help="A new file, or an empty database's URL.")],
) -> None:
    """Copy a whole database, between SQLite and PostgreSQL, and verify it. Stop its servers first."""
    from spieltisch.store.copying import copy_database
    from spieltisch.store.location import database_location

    def tell(table: str, count: int) -> None:
        if count:
            print(f"{count:>12,} {table}", flush=True)

    if not (origin and destination):
        raise SpieltischError("FROM and TO must not be empty")
    source, target = (database_location(working_folder.check_database(one)) for one in (origin, destination))
    copy_database(source, target, tell)
    print(f"Copied {source} to {target}, and verified every table.")
