"""A real-time match at its host. The ticks are too many to be signed, so the guests take its word."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress

import msgspec

from spieltisch.api.errors import IllegalMove, Refusal
from spieltisch.api.text import t
from spieltisch.chain.documents import Deed
from spieltisch.chain.keys import Roster
from spieltisch.chain.sights import sight_of
from spieltisch.referee.inputs import Input
from spieltisch.referee.position import Position
from spieltisch.referee.referee import Transition
from spieltisch.referee.storage import Entry
from spieltisch.server.hosting.audience import Onlooker
from spieltisch.server.hosting.host import Surroundings
from spieltisch.server.hosting.ticking import TickingHost
from spieltisch_clients.peer.messages import Glance, Press, Settled


class Live:
    def __init__(
        self,
        roster: Roster,
        latest: Transition,
        past: list[Entry],
        key: bytes,
        surroundings: Surroundings,
        *,
        store: Callable[[tuple[Input, ...]], None],
        send: Callable[[int, Glance], None],
    ) -> None:
        """Every seat's bot runs here, inside the tick."""
        self._roster, self._store, self._send, self._latest = roster, store, send, latest
        self._guests: dict[int, Onlooker] = {}
        self._done: set[tuple[int, int]] = set()
        bots = {seat: player.bot for seat, player in enumerate(roster.players) if player.bot}
        self.table = TickingHost(
            latest.position, past, key, self, surroundings, bots=bots, on_change=self._tell
        )

    async def append(
        self, number: int, entries: Sequence[bytes], snapshot: bytes, position: Position
    ) -> None:
        self._store(tuple(msgspec.msgpack.decode(entry, type=Entry).input for entry in entries))

    def arrive(self, member: int) -> None:
        self.depart(member)
        seat = self._roster.members[member].seat or 0
        self._guests[member] = Onlooker(lambda _: None, "view", (seat,))
        self.table.attach(self._guests[member])
        self._send(member, Glance(sight_of(msgspec.structs.replace(self._latest, events=[]), seat, {})))

    def depart(self, member: int) -> None:
        if onlooker := self._guests.pop(member, None):
            self.table.detach(onlooker)

    def press(self, member: int, press: Press) -> None:
        with suppress(IllegalMove, KeyError):
            self.table.hold(self._guests[member], press.keys, press.lease / 1000 or math.inf)

    async def do(self, member: int, deed: Deed) -> Settled:
        if deed.kind == "draw":
            return Settled(deed.serial, "illegal", t("error.not_offered"))
        if (member, deed.serial) not in self._done:
            self._done.add((member, deed.serial))
            try:
                await self.table.submit(
                    Input(deed.kind, self._roster.members[member].seat, deed.move or None)
                )
            except Refusal as refusal:
                return Settled(deed.serial, refusal.code, refusal.reason)
        return Settled(deed.serial)

    def _tell(self, transition: Transition | None) -> None:
        if transition:
            self._latest = transition
            for member, onlooker in self._guests.items():
                self._send(member, Glance(sight_of(transition, onlooker.seats[0], {})))
