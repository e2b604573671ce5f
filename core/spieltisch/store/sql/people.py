import time
from collections.abc import Iterable, Sequence

from spieltisch.store.people import (
    FORGOTTEN,
    BrowserStore,
    HouseRuleStore,
    PeopleStore,
    PersonRow,
    Role,
    TokenStore,
)
from spieltisch.store.sql.queries import NO_LIMIT, Queries, Several

_INHERITED = """coalesce(
    (SELECT {0} FROM people AS owners WHERE owners.id = people.owner AND owners.{0} > people.{0}), {0})"""
_COLUMNS = (
    _INHERITED.format(name) if name in ("muted_until", "banned") else name for name in PersonRow._fields
)
_SELECT = f"SELECT {', '.join(_COLUMNS)} FROM people"
_LINK = "VALUES (?1, ?2, ?3) ON CONFLICT (person) DO UPDATE SET hash = ?2, expires = ?3"


class _Finding(Queries):
    def _person(self, condition: str, *values: object) -> PersonRow | None:
        row = self._row(f"{_SELECT} WHERE {condition}", *values)
        return PersonRow(*row) if row else None


class SqlPeople(_Finding, PeopleStore):
    def add(
        self, nick: str, nick_key: str, password: str | None = None, owner: int | None = None
    ) -> PersonRow:
        insert = "INSERT INTO people (nick, nick_key, password, created, owner) VALUES (?, ?, ?, ?, ?)"
        person = self._insert(insert, nick, nick_key, password, now := time.time(), owner)
        return PersonRow(person, nick, password=password, created=now, owner=owner)

    def by_id(self, person: int) -> PersonRow | None:
        return self._person("id = ?", person)

    def by_nick(self, nick_key: str) -> PersonRow | None:
        return self._person("nick_key = ?", nick_key)

    def bots_of(self, owner: int) -> list[PersonRow]:
        return [PersonRow(*row) for row in self._run(f"{_SELECT} WHERE owner = ? ORDER BY id", owner)]

    def rename(self, person: int, nick: str, nick_key: str) -> None:
        self._run("UPDATE people SET nick = ?, nick_key = ? WHERE id = ?", nick, nick_key, person)

    def set_role(self, person: int, role: Role) -> None:
        self._run("UPDATE people SET role = ? WHERE id = ?", role, person)

    def set_muted(self, person: int, until: float) -> None:
        self._run("UPDATE people SET muted_until = ? WHERE id = ?", until, person)

    def set_banned(self, person: int, banned: bool) -> None:
        self._run("UPDATE people SET banned = ? WHERE id = ?", banned, person)

    def set_password(self, person: int, hashed: str) -> None:
        self._run("UPDATE people SET password = ? WHERE id = ?", hashed, person)
        self._run("DELETE FROM resets WHERE person = ?", person)

    def with_roles(self) -> list[tuple[str, Role]]:
        return self._rows("SELECT nick, role FROM people WHERE role != 'player' ORDER BY role, nick_key")

    def sanctioned(self, now: float, most: int | None = None) -> list[PersonRow]:
        # Each half has the condition of its partial index, and the order must not lead to that of the keys.
        query = f"""{_SELECT} WHERE id IN (
            SELECT id FROM people WHERE banned
            UNION SELECT id FROM people WHERE muted_until > 0 AND muted_until > ?
        ) ORDER BY nick_key || '' LIMIT ?"""
        return [PersonRow(*row) for row in self._run(query, now, NO_LIMIT if most is None else most)]

    def place(self, people: Iterable[int], table_id: str | None) -> None:
        self._run("UPDATE people SET table_id = ? WHERE id = ANY(?)", table_id, Several(people))

    def at_table(self, table_id: str) -> list[int]:
        return self._column("SELECT id FROM people WHERE table_id = ? ORDER BY id", table_id)

    def ignore(self, person: int, other: int, ignoring: bool) -> None:
        if ignoring:
            self._run("INSERT INTO ignores VALUES (?, ?) ON CONFLICT DO NOTHING", person, other)
        else:
            self._run("DELETE FROM ignores WHERE person = ? AND other = ?", person, other)

    def ignored_by(self, person: int) -> dict[int, str]:
        query = "SELECT id, nick FROM ignores JOIN people ON id = other WHERE person = ? ORDER BY other"
        return dict(self._rows(query, person))

    def delete(self, person: int) -> None:
        for bot in self.bots_of(person):
            self.delete(bot.id)
        self._run(
            """UPDATE browsers SET person = NULL,
            muted_until = (SELECT muted_until FROM people WHERE id = person) WHERE person = ?""",
            person,
        )
        self._run("DELETE FROM browsers WHERE person IS NULL AND muted_until < ?", time.time())
        self._run("UPDATE results SET nick = ? WHERE person = ?", FORGOTTEN, person)
        self._run("DELETE FROM people WHERE id = ?", person)


class SqlTokens(_Finding, TokenStore):
    def add(self, person: int, digest: bytes) -> None:
        self._run("INSERT INTO tokens VALUES (?, ?, ?)", digest, person, time.time())

    def owner(self, digest: bytes) -> PersonRow | None:
        return self._person("id = (SELECT person FROM tokens WHERE hash = ?)", digest)

    def revoke(self, person: int, digests: Iterable[bytes]) -> None:
        self._run_each("DELETE FROM tokens WHERE person = ? AND hash = ?", [(person, one) for one in digests])
        self.end_device_link(person)

    def of_person(self, person: int) -> list[tuple[bytes, float]]:
        return self._rows("SELECT hash, created FROM tokens WHERE person = ? ORDER BY created", person)

    def set_reset(self, person: int, digest: bytes, expires: float) -> None:
        self._run(f"INSERT INTO resets {_LINK}", person, digest, expires)

    def reset_owner(self, digest: bytes) -> PersonRow | None:
        condition = "id = (SELECT person FROM resets WHERE hash = ? AND expires > ?)"
        return self._person(condition, digest, time.time())

    def set_device_link(self, person: int, digest: bytes, expires: float) -> None:
        self._run(f"INSERT INTO device_links {_LINK}", person, digest, expires)

    def device_link_owner(self, digest: bytes) -> PersonRow | None:
        condition = "id = (SELECT person FROM device_links WHERE hash = ? AND expires > ?)"
        return self._person(condition, digest, time.time())

    def end_device_link(self, person: int) -> None:
        self._run("DELETE FROM device_links WHERE person = ?", person)


class SqlBrowsers(Queries, BrowserStore):
    def note(self, browser: bytes, person: int) -> None:
        insert = "INSERT INTO browsers (browser, person) VALUES (?, ?) ON CONFLICT DO NOTHING"
        self._run(insert, browser, person)

    def sanctions(self, browser: bytes) -> tuple[float, bool]:
        query = """SELECT max(coalesce(people.muted_until, browsers.muted_until)),
            count(*) FILTER (WHERE banned)
            FROM browsers LEFT JOIN people ON id = person WHERE browser = ?"""
        muted_until, banned = self._row(query, browser)
        return muted_until or 0, bool(banned)

    def with_aliases(self, people: Sequence[int]) -> list[int]:
        query = """SELECT DISTINCT other.person FROM browsers AS own JOIN browsers AS other USING (browser)
            WHERE own.person = ANY(?) AND other.person IS NOT NULL
            AND EXISTS (SELECT 1 FROM people WHERE id IN (own.person, other.person) AND password IS NULL)"""
        family = """WITH heads AS (
            SELECT coalesce(owner, id) AS id FROM people WHERE id = ANY(?)
        ) SELECT id FROM heads UNION SELECT id FROM people WHERE owner IN (SELECT id FROM heads)"""
        listed = Several(people)
        return sorted({*people, *self._column(query, listed), *self._column(family, listed)})


class SqlHouseRules(Queries, HouseRuleStore):
    def put(self, name: str, value: str) -> None:
        upsert = "INSERT INTO house_rules VALUES (?1, ?2) ON CONFLICT (name) DO UPDATE SET value = ?2"
        self._run(upsert, name, value)

    def every(self) -> dict[str, str]:
        return dict(self._rows("SELECT name, value FROM house_rules ORDER BY name"))
