"""People, their tokens and whom they ignore. Of a token or a reset link, only the hash is stored."""

import hashlib
import secrets
import time
from collections.abc import Iterable
from typing import Literal, NamedTuple

from sqlite_utils import Database

from spieltisch.store import browsers

RESET_SECONDS = 24 * 3600
FORGOTTEN = "?"
"""The nick that stands in past matches for somebody who has deleted their account."""


class PersonRow(NamedTuple):
    id: int
    nick: str
    table_id: str | None = None
    password: str | None = None
    role: Literal["player", "organiser", "operator"] = "player"
    muted_until: float = 0
    banned: bool = False
    room: str | None = None
    """The key of their room, unless that is a lobby."""
    created: float = 0


def _hash(token: str) -> bytes:
    # A token is 192 random bits, so it needs no slow hash.
    return hashlib.sha256(token.encode()).digest()


def device_of(token: str) -> str:
    """A public name for a token."""
    return _hash(token)[:8].hex()


def _one(db: Database, condition: str, *values: object) -> PersonRow | None:
    row = db.execute(
        f"SELECT {', '.join(PersonRow._fields)} FROM people WHERE {condition}", values
    ).fetchone()
    return PersonRow(*row) if row else None


def by_id(db: Database, person: int) -> PersonRow | None:
    return _one(db, "id = ?", person)


def by_token(db: Database, token: str) -> PersonRow | None:
    return _one(db, "id = (SELECT person FROM tokens WHERE hash = ?)", _hash(token))


def by_nick(db: Database, nick_key: str) -> PersonRow | None:
    return _one(db, "nick_key = ?", nick_key)


def by_reset(db: Database, code: str) -> PersonRow | None:
    return _one(
        db, "id = (SELECT person FROM resets WHERE hash = ? AND expires > ?)", _hash(code), time.time()
    )


def with_roles(db: Database) -> list[tuple[str, str]]:
    return db.execute(
        "SELECT nick, role FROM people WHERE role != 'player' ORDER BY role, nick_key"
    ).fetchall()


def add(db: Database, nick: str, nick_key: str, password: str | None = None) -> PersonRow:
    cursor = db.execute(
        "INSERT INTO people (nick, nick_key, password, created) VALUES (?, ?, ?, ?)",
        [nick, nick_key, password, time.time()],
    )
    assert cursor.lastrowid is not None
    return PersonRow(cursor.lastrowid, nick, password=password)


def change(db: Database, person: int, **fields: object) -> None:
    db.execute(
        f"UPDATE people SET {', '.join(f'{name} = ?' for name in fields)} WHERE id = ?",
        [*fields.values(), person],
    )


def place(db: Database, people: Iterable[int], table_id: str | None) -> None:
    db.conn.executemany(
        "UPDATE people SET table_id = ? WHERE id = ?", [(table_id, person) for person in people]
    )


def at_table(db: Database, table_id: str) -> list[int]:
    """Whoever sits or watches there, connected or not."""
    return [person for (person,) in db.execute("SELECT id FROM people WHERE table_id = ?", [table_id])]


def delete(db: Database, person: int) -> None:
    browsers.forget(db, person)
    db.execute("UPDATE results SET nick = ? WHERE person = ?", [FORGOTTEN, person])
    db.execute("DELETE FROM people WHERE id = ?", [person])


def new_token(db: Database, person: int) -> str:
    token = secrets.token_urlsafe(24)
    db.execute("INSERT INTO tokens VALUES (?, ?, ?)", [_hash(token), person, time.time()])
    return token


def devices(db: Database, person: int) -> list[tuple[str, float]]:
    rows = db.execute("SELECT hash, created FROM tokens WHERE person = ? ORDER BY created", [person])
    return [(digest[:8].hex(), created) for digest, created in rows]


def revoke(db: Database, person: int, names: Iterable[str]) -> None:
    db.conn.executemany(
        "DELETE FROM tokens WHERE person = ? AND lower(hex(substr(hash, 1, 8))) = ?",
        [(person, name) for name in names],
    )


def new_reset(db: Database, person: int) -> str:
    code = secrets.token_urlsafe(24)
    db.execute(
        "INSERT OR REPLACE INTO resets VALUES (?, ?, ?)", [person, _hash(code), time.time() + RESET_SECONDS]
    )
    return code


def set_password(db: Database, person: int, hashed: str, keep: str | None) -> None:
    """It also ends any reset link, and every token but the device to `keep`."""
    change(db, person, password=hashed)
    db.execute("DELETE FROM resets WHERE person = ?", [person])
    revoke(db, person, [name for name, _ in devices(db, person) if name != keep])


def ignored_by(db: Database, person: int) -> dict[int, str]:
    return dict(
        db.execute("SELECT id, nick FROM ignores JOIN people ON id = other WHERE person = ?", [person])
    )


def ignore(db: Database, person: int, other: int, ignoring: bool) -> None:
    if ignoring:
        db.execute("INSERT OR IGNORE INTO ignores VALUES (?, ?)", [person, other])
    else:
        db.execute("DELETE FROM ignores WHERE person = ? AND other = ?", [person, other])
