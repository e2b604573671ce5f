"""Who played each match and how they did. Ratings and leaderboards follow in the same transaction."""

import csv
import datetime
import io
import time
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from msgspec.structs import replace
from sqlite_utils import Database

from spieltisch.api.errors import Refusal
from spieltisch.api.outcome import Feat, Outcome
from spieltisch.api.text import t
from spieltisch.referee.storage import pack
from spieltisch.store import feats, ratings
from spieltisch.store.tables import Chair

COLUMNS = ("match", "ended", "game", "table", "player", "bot", "seat", "rank", "score", "players")


def seat(db: Database, match: int, number: int, chair: Chair) -> None:
    values = [match, number, chair.person, chair.nick, chair.bot]
    db.execute("INSERT INTO results (match, seat, person, nick, bot) VALUES (?, ?, ?, ?, ?)", values)


def unrate(db: Database, match: int) -> None:
    db.execute("UPDATE matches SET rated = 0, boards = NULL WHERE id = ?", [match])


def vacate(db: Database, match: int, number: int, seats: int) -> None:
    """Somebody else plays the seat on. The leaver has lost, and for the rest it is no longer rated."""
    game, rated = db.execute("SELECT game, rated FROM matches WHERE id = ?", [match]).fetchone()
    holders = _holders(db, match)
    if rated:
        ranks = [(person, 2 if held == number else 1) for held, person in holders]
        ratings.rate(db, game, ranks, only=[person for held, person in holders if held == number])
    db.execute(
        "UPDATE results SET replaced = 1, rank = ? WHERE match = ? AND seat = ? AND NOT replaced",
        [seats, match, number],
    )
    unrate(db, match)


def settle(db: Database, match: int, outcome: Outcome, feat: Feat | None) -> None:
    db.execute("UPDATE matches SET ended = ?, outcome = ? WHERE id = ?", [time.time(), pack(outcome), match])
    db.conn.executemany(
        "UPDATE results SET rank = ?, score = ? WHERE match = ? AND seat = ? AND NOT replaced",
        [
            (rank, score, match, seat)
            for seat, (rank, score) in enumerate(zip(outcome.ranks, outcome.scores, strict=True))
        ],
    )
    game, rated, boards = db.execute(
        "SELECT game, rated, boards FROM matches WHERE id = ?", [match]
    ).fetchone()
    holders = _holders(db, match)
    if rated:
        ratings.rate(db, game, [(person, outcome.ranks[seat]) for seat, person in holders])
    if feat and holders:
        counted = replace(feat, ranked=feat.ranked and boards is not None)
        feats.record(db, holders[0][1], game, (boards or "") + feat.board, counted)


def _holders(db: Database, match: int) -> list[tuple[int, int]]:
    query = "SELECT seat, person FROM results WHERE match = ? AND person IS NOT NULL AND NOT replaced"
    return db.execute(query, [match]).fetchall()


def players(db: Database, match: int) -> tuple[str, ...]:
    """The nicks by seat, of those who began it."""
    rows = db.execute(
        "SELECT nick, min(id) FROM results WHERE match = ? GROUP BY seat ORDER BY seat", [match]
    )
    return tuple(nick for nick, _ in rows)


def of_person(
    db: Database, person: int, before: int, count: int
) -> list[tuple[int, int, bytes, float, bytes]]:
    """Finished matches, the latest first: id, the person's seat, header, when it ended, and outcome."""
    return db.execute(
        """SELECT match, min(seat), header, ended, outcome FROM results JOIN matches ON matches.id = match
        WHERE person = ? AND match < ? AND ended IS NOT NULL GROUP BY match ORDER BY match DESC LIMIT ?""",
        [person, before, count],
    ).fetchall()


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
