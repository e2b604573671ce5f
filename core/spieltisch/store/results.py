"""Who played each match and how they did."""

import csv
import datetime
import io
import time
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from msgspec.msgpack import decode
from sqlite_utils import Database

from spieltisch.api.errors import Refusal
from spieltisch.api.outcome import Outcome
from spieltisch.api.text import t
from spieltisch.referee.inputs import Header
from spieltisch.referee.storage import pack
from spieltisch.store.people import FORGOTTEN
from spieltisch.store.tables import Chair

COLUMNS = ("match", "ended", "game", "table", "player", "bot", "seat", "rank", "score", "players")


def seat(db: Database, match: int, number: int, chair: Chair) -> None:
    values = [match, number, chair.person, chair.nick, chair.bot]
    db.execute("INSERT INTO results (match, seat, person, nick, bot) VALUES (?, ?, ?, ?, ?)", values)


def unrate(db: Database, match: int) -> None:
    db.execute("UPDATE matches SET rated = 0, boards = NULL WHERE id = ?", [match])


def stakes(db: Database, match: int) -> tuple[str, bool, str | None]:
    """Its game, whether it is rated, and what goes before the name of its leaderboard, if it has one."""
    game, rated, boards = db.execute(
        "SELECT game, rated, boards FROM matches WHERE id = ?", [match]
    ).fetchone()
    return game, bool(rated), boards


def vacate(db: Database, match: int, number: int, rank: int) -> None:
    """Whoever holds the seat ends with this rank, however the seat does."""
    db.execute(
        "UPDATE results SET replaced = 1, rank = ? WHERE match = ? AND seat = ? AND NOT replaced",
        [rank, match, number],
    )


def settle(db: Database, match: int, outcome: Outcome) -> None:
    db.execute("UPDATE matches SET ended = ?, outcome = ? WHERE id = ?", [time.time(), pack(outcome), match])
    db.conn.executemany(
        "UPDATE results SET rank = ?, score = ? WHERE match = ? AND seat = ? AND NOT replaced",
        [
            (rank, score, match, seat)
            for seat, (rank, score) in enumerate(zip(outcome.ranks, outcome.scores, strict=True))
        ],
    )


def holders(db: Database, match: int) -> list[tuple[int, int]]:
    """Seat and person, of the people who hold a seat."""
    query = "SELECT seat, person FROM results WHERE match = ? AND person IS NOT NULL AND NOT replaced"
    return db.execute(query, [match]).fetchall()


def seats_held(db: Database, match: int, people: Sequence[int]) -> set[int]:
    """The seats that these people hold in the match, or have held."""
    rows = db.execute("SELECT seat, person FROM results WHERE match = ?", [match])
    return {seat for seat, person in rows if person in people}


def players(db: Database, match: int) -> tuple[str, ...]:
    """The nicks by seat, of those who held them at the end. A seat that was left empty is nobody's."""
    rows = db.execute(
        "SELECT nick, replaced, max(id) FROM results WHERE match = ? GROUP BY seat ORDER BY seat", [match]
    )
    return tuple(FORGOTTEN if replaced else nick for nick, replaced, _ in rows)


class Played(NamedTuple):
    match: int
    seat: int
    rank: int
    left: bool
    header: Header
    ended: float
    outcome: Outcome


def of_person(db: Database, person: int, before: int, count: int) -> list[Played]:
    """The person's finished matches, the latest first."""
    rows = db.execute(
        """SELECT match, seat, rank, replaced, header, ended, outcome, min(replaced * 1000 + seat)
        FROM results JOIN matches ON matches.id = match
        WHERE person = ? AND match < ? AND ended IS NOT NULL GROUP BY match ORDER BY match DESC LIMIT ?""",
        [person, before, count],
    )
    return [
        Played(match, seat, rank, bool(left), decode(header, type=Header), ended, decode(end, type=Outcome))
        for match, seat, rank, left, header, ended, end, _ in rows
    ]


def rows(
    db: Database, person: int | None, game: str | None, since: str | None, until: str | None
) -> Iterator[Sequence[Any]]:
    """A row of `COLUMNS` for each seat of each finished match. Days count in full, in local time."""
    tests = {
        "person = ?": person,
        "game = ?": game,
        "ended >= ?": _moment(since, 0),
        "ended < ?": _moment(until, 1),
    }
    given = {test: value for test, value in tests.items() if value is not None}
    return db.execute(
        f"""SELECT match, datetime(ended, 'unixepoch', 'localtime'), game, table_id,
            nick, bot, seat + 1, rank, score,
            (SELECT max(seat) + 1 FROM results AS others WHERE others.match = results.match)
        FROM results JOIN matches ON matches.id = match
        WHERE {" AND ".join(["ended IS NOT NULL", *given])} ORDER BY match, results.id""",
        list(given.values()),
    )


def _moment(day: str | None, days_on: int) -> float | None:
    if day is None:
        return None
    try:
        date = datetime.date.fromisoformat(day) + datetime.timedelta(days_on)
        return datetime.datetime.combine(date, datetime.time()).timestamp()
    except (ValueError, OverflowError):
        raise Refusal("bad_date", t("error.bad_date"), f"{day!r} is not a date such as 2026-03-31") from None


def csv_lines(found: Iterable[Sequence[Any]]) -> Iterator[str]:
    """With a BOM, so that spreadsheets read it as UTF-8."""
    yield "\ufeff" + ",".join(COLUMNS) + "\r\n"
    for row in found:
        line = io.StringIO()
        named = zip(COLUMNS, row, strict=True)
        cells = (_as_text(cell) if name in ("player", "table") else cell for name, cell in named)
        csv.writer(line, quoting=csv.QUOTE_NONNUMERIC).writerow(cells)
        yield line.getvalue()


def _as_text(cell: str) -> str:
    """A spreadsheet would take `=1+1` for a formula, `007` for a number and `Mar1` for a date."""
    plain = cell[:1].isalpha() and cell.lower() not in ("true", "false", "wahr", "falsch")
    month = cell[:3].lower() in _MONTHS and any(map(str.isdigit, cell))
    return cell if plain and not month else f"'{cell}"


_MONTHS = (
    "jan",
    "feb",
    "mar",
    "mär",
    "apr",
    "may",
    "mai",
    "jun",
    "jul",
    "aug",
    "sep",
    "oct",
    "okt",
    "nov",
    "dec",
    "dez",
)
