"""A peer that joins: it checks each item, stores it, and only then signs or reveals anything."""

import math
import time
from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager

import msgspec
import trio

from spieltisch.api.errors import Refusal, SpieltischError
from spieltisch.api.text import t
from spieltisch.bots import levels_for
from spieltisch.chain.documents import (
    FROM_HOST,
    HOST,
    Cause,
    Document,
    Founded,
    Garbled,
    GivenUp,
    HostItem,
    Item,
    Proposed,
    Signed,
    Vote,
    read,
)
from spieltisch.chain.sights import Sight, transition_of
from spieltisch.chain.witness import Witness, game_for
from spieltisch.protocol.nicks import inert
from spieltisch_clients.peer import handshake, messages
from spieltisch_clients.peer.handshake import TRIES, TurnedAway
from spieltisch_clients.peer.journal import Did, Journal, Visiting
from spieltisch_clients.peer.line import Line, Lost
from spieltisch_clients.peer.messages import FromHost, Glance, Offer, Said, Settled, Status, Turned
from spieltisch_clients.peer.peer import WATCH_SECONDS, Peer, Setting
from spieltisch_clients.peer.table import PeerTable

Dial = Callable[[], AbstractAsyncContextManager[trio.abc.Stream]]

RETRY_SECONDS = (0.5, 0.5, 1, 1, 2, 2, 4)
GRACE_SECONDS = 5
"""A guest waits so much longer than its patience, since the host may yet say who was awaited."""
CLOCK_DRIFT = 0.01
CLOCK_STEP_MS = 5


class GuestPeer(Peer):
    def __init__(self, journal: Journal, setting: Setting, words: str, dials: Sequence[Dial]) -> None:
        """The `dials` are tried in their order."""
        super().__init__(journal, setting)
        self._words, self._dials = words, dials
        self._host_key: bytes | None = None
        self._is_known = False
        self._tries = 0
        self._line: Line | None = None
        self._joined = False
        self._calm_at = 0.0
        self._voted_at = (0.0, math.inf)
        """By the wall clock, which outlasts a restart and counts a sleep, and by trio's."""
        for at, note in journal.notes():
            if isinstance(note, Visiting):
                self._host_key, self._is_known = note.host_key, True
            elif isinstance(note, Did):
                self._recall(note.deed)
            elif isinstance(note, Item):
                self._take_in(note)
                if isinstance(note, Proposed):
                    self._voted_at = at, math.inf

    async def run(self) -> None:
        async with trio.open_nursery() as self.nursery:
            self._calm_at = trio.current_time()
            self._lay_table()
            if not self._conclude():
                self._set_status(Status(away=(HOST,), awaited=(HOST,)))
                self.nursery.start_soon(self._keep_watch)
                await self._stay_connected()
            self.nursery.cancel_scope.cancel()

    async def _stay_connected(self) -> None:
        failures = 0
        while not self.ended.is_set():
            try:
                await self._visit(self._dials[failures % len(self._dials)])
                failures = 0
            except* Lost:
                failures += 1
                if not self._host_key and failures >= len(self._dials):
                    raise
            with trio.move_on_after(RETRY_SECONDS[min(failures, len(RETRY_SECONDS) - 1)]):
                await self.ended.wait()

    async def _visit(self, dial: Dial) -> None:
        async with dial() as stream:
            line = Line(stream)
            try:
                with trio.fail_after(handshake.SECONDS):
                    keys = await self._shake_hands(line)
            except trio.TooSlowError:
                raise Lost("the host does not answer") from None
            self._line = line
            try:
                await line.run(keys, FROM_HOST.size, self._receive)
            finally:
                self._line, self._joined = None, False
        self._set_status(msgspec.structs.replace(self.status, away=(HOST,), awaited=(HOST,)))

    async def _shake_hands(self, line: Line) -> tuple[bytes, bytes]:
        def count_try() -> None:
            self._tries += 1
            if self._tries > TRIES:
                raise SpieltischError("whoever answers has not shown that they know the code")

        try:
            met = await handshake.knock(
                line, self.identity, None if self._is_known else self._words, count_try
            )
        except TurnedAway as refusal:
            if not self._is_known or (refusal.why != "stranger" and not self.witness):
                raise
            # A host that was restarted before its table was full has forgotten its guests.
            self._is_known = bool(self.witness)
            raise Lost(str(refusal)) from None
        if self._is_known and met.key != self._host_key:
            raise Lost("somebody else answers in the host's place")
        if met.key != self._host_key:
            self.journal.add(Visiting(met.key))
        self._host_key, self._is_known, self._tries = met.key, True, 0
        return met.line_keys

    async def _keep_watch(self) -> None:
        while not self.ended.is_set():
            self.journal.check()
            now, limit = trio.current_time(), self.setting.patience + GRACE_SECONDS
            if not self._is_waiting():
                self._calm_at = now
            elif now - self._calm_at > limit:
                if not self.witness:
                    raise SpieltischError("the host has not come back")
                others = [member for member in self.status.awaited if member != self.member]
                self._give_up(others, "silence")
                if not self._line:
                    self.nursery.cancel_scope.cancel()
            await trio.sleep(WATCH_SECONDS)

    def _is_waiting(self) -> bool:
        """For something that is due. A player may think for as long as the clock allows."""
        witness, table = self.witness, self.table
        if not self._joined or not witness:
            return not self._joined
        if not table or table.position.outcome or self.status.away or self.unsettled:
            return True
        overdue = any(deadline < table.now for deadline in witness.deadlines.values())
        return overdue or witness.stage != "free" or not (witness.umpire or witness.sight)

    # What the host sends.

    def _send(self, message: Document) -> None:
        if self._line and self._joined:
            self._line.send(message)

    def _receive(self, data: bytes) -> None:
        try:
            match read(data, FromHost):
                case Offer() as offer if not self._joined:
                    self._accept(offer)
                case Turned() as turned if not self.witness:
                    raise TurnedAway(turned)
                case Status() as status:
                    self._take_status(status)
                case Settled() as answer:
                    self.settle(answer)
                case Said() as said:
                    self.hear(said)
                case Glance(sight) if self.witness and self.table and self.witness.game.tick_rate:
                    self._show(transition_of(read(sight, Sight), self.witness.game))
                case item if isinstance(item, HostItem) and self._joined:
                    self._take(item)
                case _:
                    raise Garbled("a message has come out of turn")
        except Garbled as error:
            if not self.witness:
                raise SpieltischError(f"the host sends what no peer would: {inert(str(error))}") from None
            self._give_up([HOST], "garbled")

    def _accept(self, offer: Offer) -> None:
        registry, terms, bot = self.setting.registry, offer.terms, self.setting.bot
        game = registry.games.get(terms.game)
        if game is None or game.version != terms.version:
            here = f"version {game.version} is installed here" if game else "it is not installed here"
            raise SpieltischError(
                f"the host plays version {terms.version} of {inert(terms.game)}, and {here}; "
                f"install {offer.distribution} {offer.release}"
            )
        game_for(terms, registry.games)
        check_bot(bot, levels_for(game, registry.bots), game.id)
        self.terms, self._joined = self.terms if self.witness else terms, True
        have = len(self.witness.items) if self.witness else 0
        self._send(messages.Join(self.setting.nick, self.identity.link(0), bot, have))
        self._answer()
        for unsettled in self.unsettled.values():
            self._hand_in(unsettled.deed)
        self.changed()

    def _take_status(self, status: Status) -> None:
        size = len(self.witness.roster.members) if self.witness else 0
        if any(member >= size for member in (*status.away, *status.awaited, *status.draw_offers)):
            raise Garbled("somebody is named who is no member")
        if isinstance(self.table, PeerTable):
            self.table.set_time(status.now)
        nicks = tuple(map(inert, status.nicks))
        self._set_status(msgspec.structs.replace(status, nicks=nicks, host=inert(status.host)))

    def _take(self, item: HostItem) -> None:
        witness = self.witness
        if isinstance(item, Proposed) and witness and witness.count and not (witness.umpire or witness.sight):
            raise Garbled("the keeper has gone on without showing the last entry")
        self._take_in(item)
        assert self.witness
        if isinstance(item, Proposed) and not self.witness.verdict:
            if self._is_early(self.witness):
                self.witness.items.pop()
                self._give_up([HOST], "clock")
                return
            self._voted_at = time.time(), trio.current_time()
        self.journal.add(item)
        self._calm_at = trio.current_time()
        if isinstance(item, Founded):
            self._set_status(Status())
        self._lay_table()
        if not self._conclude():
            self._answer()

    def _take_in(self, item: Item) -> None:
        if self.witness:
            if transition := self.witness.take(item):
                self._show(transition)
            return
        if not isinstance(item, Founded):
            raise Garbled("the log does not begin with a header")
        witness = Witness(item, self.setting.registry.games)
        members, terms = witness.roster.members, witness.roster.charter.terms
        own = [
            n
            for n, m in enumerate(members)
            if (m.key, m.anchor) == (self.identity.key, self.identity.link(0))
        ]
        if not own or members[HOST].key != self._host_key or self.terms not in (None, terms):
            raise Garbled("the header is not the one that was agreed")
        if any(inert(member.nick) != member.nick for member in members):
            raise Garbled("a nick holds control characters")
        self.witness, self.terms, self.member = witness, terms, own[0]

    def _is_early(self, witness: Witness) -> bool:
        """The host's clock starts again after this peer's vote, so it cannot be ahead of this peer's."""
        if not witness.count or self.member not in witness.voters:
            return False
        passed = max(time.time() - self._voted_at[0], trio.current_time() - self._voted_at[1])
        claimed = witness.rounds[-1].entry.at - witness.rounds[-2].entry.at
        return claimed > passed * 1000 * (1 + CLOCK_DRIFT) + CLOCK_STEP_MS

    def _answer(self) -> None:
        """Both answers follow from what is stored, so they are the same after any restart."""
        if (witness := self.witness) and self.member in witness.voters:
            if witness.stage == "votes":
                last = witness.rounds[-1]
                self._send(messages.Agree(self.sign(Vote(witness.count, last.digest, last.quote))))
            elif witness.stage == "links":
                self._send(messages.Reveal(self.next_link(witness)))

    def _give_up(self, awaited: Sequence[int], cause: Cause) -> None:
        if self.witness and not self.witness.verdict:
            self.witness.take(item := GivenUp(tuple(awaited), cause))
            self.journal.add(item)
            self._conclude()

    def _conclude(self) -> bool:
        if not (self.witness and self.witness.verdict):
            return False
        self._send(messages.Done())
        if self._line:
            self._line.hang_up()
        self._end()
        return True

    # The own player.

    def _hand_in(self, deed: Signed) -> None:
        self._send(messages.Do(deed))

    def say(self, text: str) -> None:
        if not self._joined:
            raise Refusal("paused", t("peer.awaited_host"))
        self._send(messages.Say(text))

    def press(self, keys: Sequence[str], lease: float) -> None:
        self._send(messages.Press(tuple(keys), round(lease * 1000) if math.isfinite(lease) else 0))


def check_bot(level: str | None, levels: Sequence[str], game: str) -> None:
    if level and level not in levels:
        raise SpieltischError(f"{game} has no bot {level!r} (bots: {', '.join(levels)})")
