"""People and their tokens. Only a token's hash is stored."""

import hashlib
import time
from collections.abc import Iterable
from typing import NamedTuple

from sqlite_utils import Database


class PersonRow(NamedTuple):
    id: int
    nick: str
    table_id: str | None


_SELECT = "SELECT id, nick, table_id FROM people"


def _hash(token: str) -> bytes:
    # A token is 192 random bits, so it needs no slow hash.
    return hashlib.sha256(token.encode()).digest()


def _one(db: Database, condition: str, value: object) -> PersonRow | None:
    row = db.execute(f"{_SELECT} WHERE {condition}", [value]).fetchone()
    return PersonRow(*row) if row else None


def by_token(db: Database, token: str) -> PersonRow | None:
    return _one(db, "id = (SELECT person FROM tokens WHERE hash = ?)", _hash(token))


def by_nick(db: Database, nick_key: str) -> PersonRow | None:
    return _one(db, "nick_key = ?", nick_key)


def add(db: Database, nick: str, nick_key: str) -> PersonRow:
    cursor = db.execute(
        "INSERT INTO people (nick, nick_key, created) VALUES (?, ?, ?)", [nick, nick_key, time.time()]
    )
    assert cursor.lastrowid is not None
    return PersonRow(cursor.lastrowid, nick, None)


def add_token(db: Database, person: int, token: str) -> None:
    db.execute("INSERT INTO tokens VALUES (?, ?, ?)", [_hash(token), person, time.time()])


def rename(db: Database, person: int, nick: str, nick_key: str) -> None:
    db.execute("UPDATE people SET nick = ?, nick_key = ? WHERE id = ?", [nick, nick_key, person])


def place(db: Database, people: Iterable[int], table_id: str | None) -> None:
    db.conn.executemany(
        "UPDATE people SET table_id = ? WHERE id = ?", [(table_id, person) for person in people]
    )
