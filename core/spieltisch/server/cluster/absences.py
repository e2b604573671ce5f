"""Stops the clocks of a table while one of its players may be missing through a fault of ours."""

import math
from collections.abc import Collection, Iterable, Mapping

import trio

from spieltisch.server.cluster.remotes import Remotes
from spieltisch.server.tables.table import Table
from spieltisch.server.tables.visits import Visit
from spieltisch.table.commands import GiveBack, Wait

GRACE_SECONDS = 5
"""While a server is out of reach, and for so long afterwards, every absent player is waited for."""
EXPECTED_SECONDS = 45
"""So long is somebody waited for who was cut off. A client takes up to 40 to give a frozen server up."""


class Absences:
    def __init__(self, loaded: Mapping[str, Table], remotes: Remotes) -> None:
        self._loaded = loaded
        self._remotes = remotes
        self._doubt_until = -math.inf
        self._expected: dict[str, dict[int, float]] = {}
        """By table and person, until when. A table that waits for anybody has an entry."""
        self._due: set[str] = set()
        self._any_due = trio.Event()

    def cut_off(self, visits: Collection[Visit], silent_ms: int) -> None:
        """These are about to be taken off their tables, and could not be heard for so long."""
        self._doubt_until = trio.current_time() + GRACE_SECONDS
        for table, people in self._players(visits).items():
            self.expect(table.id, people)
        self.give_back(visits, silent_ms)
        self._due.update(self._loaded)
        self._any_due.set()

    def give_back(self, visits: Collection[Visit], silent_ms: int) -> None:
        for table in self._players(visits):
            if table.driver:
                table.driver.tell(GiveBack(silent_ms))

    def _players(self, visits: Collection[Visit]) -> dict[Table, list[int]]:
        players: dict[Table, list[int]] = {}
        for visit in visits:
            if (table := self._loaded.get(visit.table_id)) and table.seats_of(visit.person.id):
                players.setdefault(table, []).append(visit.person.id)
        return players

    def expect(self, table_id: str, people: Iterable[int]) -> None:
        until = trio.current_time() + EXPECTED_SECONDS
        self._expected.setdefault(table_id, {}).update(dict.fromkeys(people, until))

    def changed(self, table: Table) -> None:
        """It is looked at afterwards, as its driver may be in the middle of sending frames."""
        if table.id in self._expected or trio.current_time() < self._doubt_until:
            self._due.add(table.id)
            self._any_due.set()

    async def run(self) -> None:
        while True:
            if not self._remotes.all_in_reach:
                self._doubt_until = trio.current_time() + GRACE_SECONDS
            for table_id in list(self._loaded if trio.current_time() < self._doubt_until else self._expected):
                self._review(table_id)
            with trio.move_on_after(1):
                while True:
                    await self._any_due.wait()
                    self._any_due = trio.Event()
                    while self._due:
                        self._review(self._due.pop())

    def _review(self, table_id: str) -> None:
        now, table = trio.current_time(), self._loaded.get(table_id)
        expected = {one: until for one, until in self._expected.pop(table_id, {}).items() if now < until}
        if table is None and expected:
            # It is still being loaded.
            self._expected[table_id] = expected
        if table is None or table.phase != "playing":
            return
        position = table.position
        players = (chair.person for seat, chair in enumerate(table.row.players) if position.plays(seat))
        absent = {person for person in players if person is not None and person not in table.present}
        # In real time, and in a room, the others would have nothing to do for all that while.
        patient = not (position.game.tick_rate or table.row.in_room)
        expected = {one: until for one, until in expected.items() if patient and one in absent}
        if waits := bool(expected or (absent and now < self._doubt_until)):
            self._expected[table_id], table.used_at = expected, now
        table.running.tell(Wait(waits))
