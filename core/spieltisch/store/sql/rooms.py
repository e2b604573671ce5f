from collections.abc import Iterable

from spieltisch.store.rooms import RoomRow, RoomStore
from spieltisch.store.sql.queries import Queries, Several

_SELECT = "SELECT key, name, closed, superuser, nick FROM rooms LEFT JOIN people ON id = superuser"


def _room(key: str, name: str, closed: int, superuser: int | None, nick: str | None) -> RoomRow:
    return RoomRow(key, name, bool(closed), superuser, nick)


class SqlRooms(Queries, RoomStore):
    def load(self, key: str) -> RoomRow | None:
        return _room(*row) if (row := self._row(f"{_SELECT} WHERE key = ?", key)) else None

    def every(self) -> list[RoomRow]:
        return [_room(*row) for row in self._run(f"{_SELECT} ORDER BY key")]

    def enter(self, key: str, name: str, person: int) -> None:
        upsert = """INSERT INTO rooms (key, name, superuser) VALUES (?1, ?2, ?3)
            ON CONFLICT (key) DO UPDATE SET superuser = coalesce(rooms.superuser, ?3)"""
        self._run(upsert, key, name, person)
        self._run("UPDATE people SET room = ? WHERE id = ?", key, person)

    def leave(self, person: int) -> None:
        self._run("UPDATE people SET room = NULL WHERE id = ?", person)

    def set_superuser(self, key: str, person: int) -> None:
        self._run("UPDATE rooms SET superuser = ? WHERE key = ?", person, key)

    def set_closed(self, key: str, closed: bool, admitted: Iterable[int]) -> None:
        self._run("UPDATE rooms SET closed = ? WHERE key = ?", closed, key)
        self._run("DELETE FROM room_admissions WHERE room = ?", key)
        self.admit(key, admitted)

    def admit(self, key: str, people: Iterable[int]) -> None:
        insert = """INSERT INTO room_admissions SELECT key, id FROM rooms, people
            WHERE key = ? AND id = ANY(?) ON CONFLICT DO NOTHING"""
        self._run(insert, key, Several(people))

    def shut_out(self, key: str, person: int) -> None:
        self._run("DELETE FROM room_admissions WHERE room = ? AND person = ?", key, person)

    def admits(self, key: str, person: int) -> bool:
        refusing = """SELECT 1 FROM rooms WHERE key = ?1 AND closed
            AND NOT EXISTS (SELECT 1 FROM room_admissions WHERE room = ?1 AND person = ?2)"""
        return not self._row(refusing, key, person)

    def delete(self, key: str) -> None:
        self._run("DELETE FROM rooms WHERE key = ?", key)
