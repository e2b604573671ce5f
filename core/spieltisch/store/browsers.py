"""Who has signed in from which browser, so that a new nick sheds no mute, no ban and no knowledge."""

import hashlib
import json
import time
from collections.abc import Sequence

from sqlite_utils import Database


def _hash(browser: str) -> bytes:
    return hashlib.sha256(browser.encode()).digest()[:16]


def note(db: Database, browser: str, person: int) -> None:
    db.execute("INSERT OR IGNORE INTO browsers (browser, person) VALUES (?, ?)", [_hash(browser), person])


def sanctions(db: Database, browser: str) -> tuple[float, bool]:
    """Until when somebody from that browser is muted, and whether somebody is banned."""
    muted_until, banned = db.execute(
        """SELECT max(coalesce(people.muted_until, browsers.muted_until)), max(banned)
        FROM browsers LEFT JOIN people ON id = person WHERE browser = ?""",
        [_hash(browser)],
    ).fetchone()
    return muted_until or 0, bool(banned)


def forget(db: Database, person: int) -> None:
    """Before an account is deleted. Only its mute stays, for as long as that lasts."""
    db.execute(
        """UPDATE browsers SET person = NULL, muted_until = (SELECT muted_until FROM people WHERE id = person)
        WHERE person = ?""",
        [person],
    )
    db.execute("DELETE FROM browsers WHERE person IS NULL AND muted_until < ?", [time.time()])


def with_aliases(db: Database, people: Sequence[int]) -> list[int]:
    """These people, and those who may be the same: they share a browser, and one of the two is a guest."""
    rows = db.execute(
        """SELECT DISTINCT other.person FROM browsers AS own JOIN browsers AS other USING (browser)
        WHERE own.person IN (SELECT value FROM json_each(?)) AND other.person IS NOT NULL
        AND EXISTS (SELECT 1 FROM people WHERE id IN (own.person, other.person) AND password IS NULL)""",
        [json.dumps(people)],
    )
    return sorted({*people, *(person for (person,) in rows)})
