"""`spieltisch operator` and `spieltisch results`. Both work beside a running server."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from spieltisch.api.errors import SpieltischError
from spieltisch.cli.flags import Db
from spieltisch.outputs import writing
from spieltisch.registry import installed

if TYPE_CHECKING:
    from spieltisch.store import Transaction
    from spieltisch.store.people import PersonRow, Role

app = typer.Typer(
    no_args_is_help=True,
    help="Appoint operators, lift mutes and bans, and set the house rules.",
    epilog="Operators mute, kick and ban in the chat, with /mute, /kick and /ban.",
)


Nick = Annotated[str, typer.Argument(help="The person's name on this server.")]


@contextmanager
def _changing(path: str | None, *, create: bool = False) -> Iterator["Transaction"]:
    from spieltisch.store.location import database_location
    from spieltisch.store.opening import open_blocking

    with open_blocking(database_location(path), create=create) as store, store.write() as tx:
        yield tx


def _person(tx: "Transaction", nick: str) -> "PersonRow":
    from spieltisch.protocol.nicks import nick_key

    row = tx.people.by_nick(nick_key(nick)) if nick else None
    if row is None:
        raise SpieltischError(f"nobody is called {nick!r}; they must sign in once first")
    return row


@app.command()
def add(
    nick: Nick,
    organiser: Annotated[
        bool, typer.Option("--organiser", help="Make them only an organiser, who runs club evenings.")
    ] = False,
    db: Db = None,
) -> None:
    """Make somebody who has a password an operator."""
    role: Role = "organiser" if organiser else "operator"
    with _changing(db) as database:
        row = _person(database, nick)
        if row.password is None:
            raise SpieltischError(
                f"{row.nick!r} is a guest, whose nick anyone can take; they must set a password first"
            )
        database.people.set_role(row.id, role)
        database.people.set_banned(row.id, False)
    print(f"{row.nick} is an {role}.")


@app.command()
def remove(nick: Nick, db: Db = None) -> None:
    """Make an operator or an organiser a player again."""
    with _changing(db) as database:
        row = _person(database, nick)
        database.people.set_role(row.id, "player")
    print(f"{row.nick} is a player.")


@app.command("list")
def show(db: Db = None) -> None:
    """List the operators, the organisers and the house rules."""
    from msgspec.structs import asdict

    from spieltisch.server.accounts import house_rules
    from spieltisch.store.location import database_location
    from spieltisch.store.opening import read_database

    with read_database(database_location(db)) as database:
        for nick, role in database.people.with_roles():
            print(f"{role}: {nick}")
        for name, value in asdict(house_rules.load(database)).items():
            print(f"{name}: {'on' if value is True else value or house_rules.OFF}")


@app.command()
def sanctions(db: Db = None) -> None:
    """List who is banned or muted."""
    from spieltisch.server.accounts.sanctions import in_force
    from spieltisch.store.location import database_location
    from spieltisch.store.opening import read_database

    with read_database(database_location(db)) as database:
        found = in_force(database)
    for one in found:
        if one.banned:
            print(f"banned: {one.nick}")
        if one.muted_until:
            print(f"muted until {datetime.fromtimestamp(one.muted_until):%Y-%m-%d %H:%M}: {one.nick}")
    if not found:
        print("Nobody is banned or muted.")


@app.command()
def unmute(nick: Nick, db: Db = None) -> None:
    """Let somebody speak again."""
    with _changing(db) as database:
        row = _person(database, nick)
        database.people.set_muted(row.id, 0)
    print(f"{row.nick} may speak.")


@app.command()
def unban(nick: Nick, db: Db = None) -> None:
    """Let somebody in again."""
    with _changing(db) as database:
        row = _person(database, nick)
        database.people.set_banned(row.id, False)
    print(f"{row.nick} may come in.")


@app.command("set")
def set_rule(
    rule: Annotated[
        str, typer.Argument(help="guests, spectators, tournaments, invitation, imprint or privacy.")
    ],
    value: Annotated[
        str, typer.Argument(help="off, or else: on for the first three, a code for invitation, or a URL.")
    ],
    db: Db = None,
) -> None:
    """Set a house rule, such as whether guests may come in."""
    from spieltisch.server.accounts import house_rules

    with _changing(db, create=True) as database:
        house_rules.set_rule(database, rule, value)
    print(f"{rule}: {value}")


@app.command()
def reset(nick: Nick, db: Db = None) -> None:
    """Make a link with which somebody sets a new password, once and within a day.

    Put the server's address before the path that this prints.
    """
    from spieltisch.server.accounts.tokens import new_reset

    with _changing(db) as database:
        code = new_reset(database, _person(database, nick).id)
    print(f"/reset/{code}")


def results(
    file: Annotated[
        Path | None, typer.Argument(help="The CSV file to write.", show_default="standard output")
    ] = None,
    player: Annotated[str | None, typer.Option(help="Only this nick.")] = None,
    game: Annotated[str | None, typer.Option(help="Only this game.")] = None,
    since: Annotated[str | None, typer.Option(metavar="YYYY-MM-DD", help="The first day.")] = None,
    until: Annotated[str | None, typer.Option(metavar="YYYY-MM-DD", help="The last day.")] = None,
    db: Db = None,
) -> None:
    """Export the results of finished matches as CSV."""
    from spieltisch.server.competition.results_csv import csv_lines, period
    from spieltisch.store.location import database_location, file_of
    from spieltisch.store.opening import read_database

    location = database_location(db)
    with read_database(location) as database:
        game_id = installed().find_game(game)[0].id if game else None
        person = _person(database, player).id if player else None
        rows = database.results.rows(person, game_id, *period(since, until))
        lines = (line.encode() for line in csv_lines(rows))
        if file is None:
            sys.stdout.buffer.writelines(lines)
        else:
            with writing(file, file_of(location)) as out:
                out.writelines(lines)
