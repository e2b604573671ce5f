"""Brings what this server remembers of people into line with the store, which others write to as well.

A ban or a revoked device thus takes effect even if the message that told of it was lost.
"""

import logging
from functools import partial
from typing import NamedTuple

import trio

from spieltisch.api.errors import Refusal
from spieltisch.bus import Bus, Dismissal, Message, Outdated
from spieltisch.referee.masking import encode
from spieltisch.server.accounts import tokens
from spieltisch.server.accounts.people import ONLINE, OUTDATED, People, Person
from spieltisch.server.lobby.following import Following
from spieltisch.server.lobby.rooms import Rooms
from spieltisch.server.tables.invitations import Invitations
from spieltisch.store import Store, StoreError, Transaction
from spieltisch.store.people import PersonRow

log = logging.getLogger(__name__)

READ_AT_ONCE = 20
RETRY_SECONDS = 1


class _Account(NamedTuple):
    row: PersonRow | None
    devices: set[str]
    ignored: dict[int, str]


class Rechecks:
    def __init__(
        self,
        store: Store,
        bus: Bus,
        people: People,
        rooms: Rooms,
        following: Following,
        invitations: Invitations,
    ) -> None:
        self._store = store
        self._bus = bus
        self._people = people
        self._rooms = rooms
        self._following = following
        self._invitations = invitations
        self._unchecked: set[int] = set()
        self._untold: set[int] = set()
        """Those who may have missed a change of their lists."""
        self._work = trio.Event()
        bus.subscribe(OUTDATED, self._outdated)
        bus.watch(ONLINE, self._compare_nicks)
        bus.on_loss(self._lost)

    def recheck(self, person: int) -> None:
        if self._bus.others and person in self._people.known:
            self._unchecked.add(person)
            self._work.set()

    def _outdated(self, message: Message) -> None:
        assert isinstance(message, Outdated)
        self.recheck(int(message.key))

    def _compare_nicks(self, name: str, key: str) -> None:
        """If two servers give a nick away in the same moment, the store knows who has kept it."""
        if len(holders := set(self._bus.values(name, key).values())) > 1:
            for person in holders:
                self.recheck(person)

    def _lost(self, server: str) -> None:
        self._unchecked.update(self._people.known)
        self._untold.update(self._people.known)
        self._work.set()

    async def run(self) -> None:
        while True:
            await self._work.wait()
            self._work = trio.Event()
            while waiting := self._unchecked or self._untold:
                taken = [waiting.pop() for _ in range(min(READ_AT_ONCE, len(waiting)))]
                step = self._check if waiting is self._unchecked else self._tell
                try:
                    await step(list(filter(None, map(self._people.known.get, taken))))
                except (StoreError, Refusal):
                    waiting.update(taken)
                    await trio.sleep(RETRY_SECONDS)
                except Exception:
                    log.exception("people could not be brought up to date")

    async def _check(self, people: list[Person]) -> None:
        before = [({link.device for link in person.links}, person.room) for person in people]
        found = await self._store.read(partial(_read, [person.id for person in people]))
        for person, (devices, room), stored in zip(people, before, found, strict=True):
            if (row := stored.row) is None or not row.nick or row.banned:
                person.publish(Dismissal("banned" if row and row.banned else "deleted"))
                continue
            for device in devices - stored.devices:
                person.publish(Dismissal("revoked", only=device))
            renamed = row.nick != person.nick
            if renamed or (row.role, stored.ignored) != (person.role, person.ignored):
                self._people.rename(person, row.nick)
                person.ignored = stored.ignored
                person.describe(row)
            if renamed:
                await self._rooms.rename(person)
            if person.links and person.room == room and person.id in self._untold:
                await self._rooms.follow_store(person, row.room)

    async def _tell(self, people: list[Person]) -> None:
        for person in people:
            if person.links:
                person.write(encode(await self._invitations.of(person.id)))
            for link in list(person.links):
                await self._following.renew(link)


def _read(people: list[int], tx: Transaction) -> list[_Account]:
    return [
        _Account(
            tx.people.by_id(person),
            {tokens.device_of(digest) for digest, _ in tx.tokens.of_person(person)},
            tx.people.ignored_by(person),
        )
        for person in people
    ]
