"""Rooms other than the lobbies: who runs each, whom it admits, and who belongs to it."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlite_utils import Database


class RoomRow(NamedTuple):
    key: str
    name: str
    closed: bool = False
    superuser: int | None = None
    superuser_nick: str | None = None


_SELECT = "SELECT key, name, closed, superuser, nick FROM rooms LEFT JOIN people ON id = superuser"


def _row(key: str, name: str, closed: int, superuser: int | None, nick: str | None) -> RoomRow:
    return RoomRow(key, name, bool(closed), superuser, nick)


def load(db: Database, key: str) -> RoomRow | None:
    row = db.execute(f"{_SELECT} WHERE key = ?", [key]).fetchone()
    return _row(*row) if row else None


def every(db: Database) -> list[RoomRow]:
    return [_row(*row) for row in db.execute(_SELECT)]


def admits(db: Database, key: str, person: int) -> bool:
    """A room that is open, or not there yet, admits everybody."""
    refusing = db.execute(
        """SELECT 1 FROM rooms WHERE key = ?1 AND closed
        AND NOT EXISTS (SELECT 1 FROM room_admissions WHERE room = ?1 AND person = ?2)""",
        [key, person],
    )
    return refusing.fetchone() is None


def enter(db: Database, key: str, name: str, person: int) -> None:
    """Whoever finds a room without a superuser, or makes it, is its superuser."""
    db.execute(
        """INSERT INTO rooms (key, name, superuser) VALUES (?1, ?2, ?3)
        ON CONFLICT DO UPDATE SET superuser = coalesce(superuser, ?3)""",
        [key, name, person],
    )
    db.execute("UPDATE people SET room = ? WHERE id = ?", [key, person])


def leave(db: Database, person: int) -> None:
    db.execute("UPDATE people SET room = NULL WHERE id = ?", [person])


def set_superuser(db: Database, key: str, person: int) -> None:
    db.execute("UPDATE rooms SET superuser = ? WHERE key = ?", [person, key])


def set_closed(db: Database, key: str, closed: bool) -> None:
    """It forgets whom it has admitted."""
    db.execute("UPDATE rooms SET closed = ? WHERE key = ?", [closed, key])
    db.execute("DELETE FROM room_admissions WHERE room = ?", [key])


def admit(db: Database, key: str, people: Iterable[int]) -> None:
    db.conn.executemany(
        "INSERT OR IGNORE INTO room_admissions SELECT key, id FROM rooms, people WHERE key = ? AND id = ?",
        [(key, person) for person in people],
    )


def shut_out(db: Database, key: str, person: int) -> None:
    db.execute("DELETE FROM room_admissions WHERE room = ? AND person = ?", [key, person])


def delete(db: Database, key: str) -> None:
    db.execute("DELETE FROM rooms WHERE key = ?", [key])
