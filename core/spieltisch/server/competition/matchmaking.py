"""Finding an opponent: seeks are stored, and those that fit are claimed with the start of their match."""

import logging
from collections.abc import Callable
from contextlib import suppress

import trio
from msgspec.structs import replace

from spieltisch.api.errors import Refusal
from spieltisch.api.text import t
from spieltisch.bus import Bus, Message, SeeksChanged
from spieltisch.protocol import requests
from spieltisch.protocol.lists import OpponentFound, SeekInfo, Seeking, SeekList
from spieltisch.referee.masking import encode
from spieltisch.registry import Registry
from spieltisch.server.accounts.people import Link, People
from spieltisch.server.competition.rivals import groups_of
from spieltisch.server.competition.skill import Skill
from spieltisch.server.lobby.commands.call import CommandCall, command
from spieltisch.server.routing import answers
from spieltisch.server.tables.attendance import Attendance, new_row
from spieltisch.server.tables.directory import Tables
from spieltisch.server.tables.looking import Looking
from spieltisch.server.tables.paces import clock_at, fewest_rivals, is_seekable, paces_of
from spieltisch.server.tables.starting import by_lot
from spieltisch.server.tables.uptime import Uptime
from spieltisch.store import Store, StoreError, Transaction
from spieltisch.store.seeks import Pace, SeekKey, SeekRow
from spieltisch.store.tables import Chair

log = logging.getLogger(__name__)

MOST_SEEKS = 10
COMPARED_AT_ONCE = 100

_SEEKS = "seeks"
"""The map of those whose connection is open, and the topic of their changes."""


def _name_of(key: SeekKey) -> str:
    return " ".join(map(str, key))


class Matchmaking:
    def __init__(
        self,
        nursery: trio.Nursery,
        store: Store,
        bus: Bus,
        registry: Registry,
        uptime: Uptime,
        people: People,
        tables: Tables,
        attendance: Attendance,
        looking: Looking,
    ) -> None:
        self.on_list_change: Callable[[], None] | None = None
        self._nursery = nursery
        self._store = store
        self._bus = bus
        self._registry = registry
        self._uptime = uptime
        self._people = people
        self._tables = tables
        self._attendance = attendance
        self._looking = looking
        self._sought_from: dict[str, tuple[SeekKey, Link]] = {}
        self._pairing = trio.Lock()
        self._unsure = False
        """News of this server's seeks may have been lost."""
        bus.subscribe(_SEEKS, self._hear)
        bus.on_loss(self._lost)

    async def public(self) -> SeekList:
        counts = await self._store.read(lambda tx: tx.seeks.counts())
        return SeekList(tuple(SeekInfo(*count) for count in counts))

    @answers(requests.Seek)
    async def seek(self, link: Link, wish: requests.Seek) -> SeekInfo:
        person, (game, options) = link.person, self._registry.choose(wish.game, {})
        person.check_human()
        if not is_seekable(game):
            raise Refusal("no_rivals")
        if wish.pace not in paces_of(game, options):
            raise Refusal("unsuited_pace")
        await self._attendance.check_room(person)
        key, now = SeekKey(person.id, self._name(wish.game), wish.pace), self._uptime.now()

        def add(tx: Transaction) -> None:
            if sum(other.key != key for other in tx.seeks.of_person(person.id)) >= MOST_SEEKS:
                raise Refusal("too_many_seeks", t("error.too_many_seeks", count=MOST_SEEKS))
            tx.seeks.add(SeekRow(*key, (tx.ratings.load(game.id, person.id) or Skill()).shown, now))

        async with self._pairing:
            # First, or another server could take the stored seek for one whose connection is gone.
            self._bus.put(_SEEKS, _name_of(key), 1)
            try:
                await self._bus.catch_up()
                await self._store.write(add)
            except BaseException:
                if _name_of(key) not in self._sought_from:
                    self._forget(_name_of(key))
                raise
            self._sought_from[_name_of(key)] = key, link
            self._bus.put(_SEEKS, _name_of(key), 1)
            await self._tell(person.id)
            await self._pair(key.game, key.pace)
        return SeekInfo(key.game, key.pace)

    def _name(self, typed: str) -> str:
        """Aliases that choose the same options are one game to seek."""
        game, chosen = self._registry.choose(typed, {})
        return next(name for name in (game.id, *game.aliases) if self._registry.choose(name, {})[1] == chosen)

    @answers(requests.CancelSeek)
    async def cancel(self, link: Link, request: requests.CancelSeek) -> None:
        person, name = link.person.id, request.game and self._name(request.game)
        own = await self._store.read(lambda tx: tx.seeks.of_person(person))
        await self._remove(
            [seek.key for seek in own if name in (None, seek.game) and request.pace in (None, seek.pace)]
        )

    async def _remove(self, keys: list[SeekKey]) -> None:
        if keys:
            self._bus.publish(_SEEKS, SeeksChanged(tuple(map(_name_of, keys))))
            await self._store.write(lambda tx: [tx.seeks.remove(*key) for key in keys])
        for person in {key.person for key in keys}:
            await self._tell(person)

    def _forget(self, name: str) -> tuple[SeekKey, Link] | None:
        self._bus.remove(_SEEKS, name)
        return self._sought_from.pop(name, None)

    def _is_connected(self, key: SeekKey) -> bool:
        return bool(self._bus.values(_SEEKS, _name_of(key)))

    def _hear(self, change: Message) -> None:
        assert isinstance(change, SeeksChanged)
        for key, link in filter(None, map(self._forget, change.ended)):
            if change.table:
                self._nursery.start_soon(self._show_in_time, key, link, change.table)
        if self.on_list_change:
            self.on_list_change()

    def _lost(self, server: str) -> None:
        self._unsure = True

    @command("seek", "GAME [quick|relaxed|daily]")
    async def typed_seek(self, call: CommandCall) -> None:
        match call.rest(1).lower() or "quick":
            case "quick" | "relaxed" | "daily" as pace:
                await self.seek(call.link, requests.Seek(call.words[0], pace))
                if (await self._own(call.person.id)).seeks:
                    call.person.notify("seeking")
            case _:
                raise Refusal("usage", t("error.usage", usage="/seek GAME [quick|relaxed|daily]"))

    @command("unseek", "[GAME]")
    async def typed_cancel(self, call: CommandCall) -> None:
        await self.cancel(call.link, requests.CancelSeek(call.rest() or None))
        call.person.notify("done")

    async def connect(self, link: Link) -> None:
        if (own := await self._own(link.person.id)).seeks:
            link.send(encode(own))

    async def disconnect(self, link: Link) -> None:
        """Only a daily seek outlasts its connection."""
        keys = [key for key, origin in self._sought_from.values() if origin is link]
        for key in keys:
            self._forget(_name_of(key))
        # `_pair` leaves out a live seek that has no connection.
        with suppress(StoreError):
            await self._remove([key for key in keys if key.pace != "daily" and not self._is_connected(key)])

    async def sweep(self) -> None:
        """End the live seeks whose server is gone."""

        def read(tx: Transaction) -> list[SeekRow]:
            live = [kind for kind in tx.seeks.counts() if kind[1] != "daily"]
            return [seek for kind in live for seek in tx.seeks.of_kind(*kind)]

        async with self._pairing:
            if self._unsure:
                await self._compare_with_store()
            if seeks := await self._store.read(read):
                await self._bus.catch_up()
                if self._bus.complete:
                    await self._remove([seek.key for seek in seeks if not self._is_connected(seek.key)])

    async def _compare_with_store(self) -> None:
        ours, self._unsure = {key for key, _ in self._sought_from.values()}, False
        try:
            stored = await self._store.read(
                lambda tx: {seek.key for key in ours for seek in tx.seeks.of_person(key.person)}
            )
        except StoreError:
            self._unsure = True
            raise
        for key in ours - stored:
            self._forget(_name_of(key))
            await self._tell(key.person)

    async def _own(self, person: int) -> Seeking:
        seeks = await self._store.read(lambda tx: tx.seeks.of_person(person))
        return Seeking(tuple(SeekInfo(seek.game, seek.pace) for seek in seeks))

    async def _tell(self, person: int) -> None:
        self._people.channel(person).send(await self._own(person))
        self._bus.publish(_SEEKS, SeeksChanged())

    async def pair_all(self) -> None:
        """The ranges have widened since the last time."""
        async with self._pairing:
            for name, pace, people in await self._store.read(lambda tx: tx.seeks.counts()):
                if people > 1 and self._registry.knows(name):
                    await self._pair(name, pace)

    async def _pair(self, name: str, pace: Pace) -> None:
        size, now = fewest_rivals(self._registry.find_game(name)[0]), self._uptime.now()
        connected = self._bus.items(_SEEKS)

        def read(tx: Transaction) -> list[list[SeekRow]]:
            seeks = tx.seeks.of_kind(name, pace, COMPARED_AT_ONCE)
            seeks = [seek for seek in seeks if pace == "daily" or _name_of(seek.key) in connected]
            return list(
                groups_of(seeks, size, now, {one.person: tx.people.ignored_by(one.person) for one in seeks})
            )

        for group in await self._store.read(read):
            try:
                await self._begin(group)
            except Refusal as refusal:
                log.debug("seekers were not paired: %s", refusal)

    async def _begin(self, group: list[SeekRow]) -> None:
        name, pace = group[0].game, group[0].pace
        game, options = self._registry.choose(name, {})
        rows = await self._store.read(lambda tx: [tx.people.by_id(seek.person) for seek in group])
        seats = by_lot([Chair(row.nick, row.id) for row in rows if row])
        given_up = list[SeekKey]()

        def claim(tx: Transaction) -> None:
            if not all(tx.seeks.remove(*seek.key) for seek in group):
                raise Refusal("late")
            # Nobody plays two live matches at once.
            for seek in group if pace != "daily" else ():
                given_up.extend(
                    other.key for other in tx.seeks.of_person(seek.person) if other.pace != "daily"
                )
            for key in given_up:
                tx.seeks.remove(*key)

        clock = clock_at(pace, game, options)
        row = replace(
            new_row(game, options, seats[0]),
            seats=seats,
            seconds=clock.seconds,
            bank=clock.bank,
            increment=clock.increment,
            strangers=True,
        )
        table = await self._tables.create_begun(row, claim)
        ours = [self._forget(_name_of(seek.key)) for seek in group]
        for seek in group:
            self._people.channel(seek.person).send(OpponentFound(table.id, game.id, SeekInfo(name, pace)))
        self._bus.publish(_SEEKS, SeeksChanged(tuple(map(_name_of, given_up))))
        self._bus.publish(_SEEKS, SeeksChanged(tuple(_name_of(seek.key) for seek in group), table.id))
        for key, link in filter(None, ours):
            await self._show(key, link, table.id)
        for seek in group:
            await self._tell(seek.person)

    async def _show(self, key: SeekKey, link: Link, table_id: str) -> None:
        # A daily seek may be days old, and its tab in the middle of something else.
        if link.signed_in and not (key.pace == "daily" and link.table_id):
            await self._looking.look(link, table_id)

    async def _show_in_time(self, key: SeekKey, link: Link, table_id: str) -> None:
        try:
            await self._show(key, link, table_id)
        except (Refusal, StoreError) as error:
            log.info("a seeker could not be taken to their match: %s", error)
