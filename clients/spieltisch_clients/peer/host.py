"""The peer that hosts: it seats its guests, keeps their lines, and minds who is awaited."""

from collections.abc import Sequence
from dataclasses import dataclass

import msgspec
import trio

from spieltisch.api.errors import IllegalMove, SpieltischError
from spieltisch.bots import levels_for
from spieltisch.chain.documents import (
    HOST,
    PEER_PROTOCOL,
    Charter,
    Deed,
    Document,
    Founded,
    Garbled,
    HostItem,
    Member,
    Opening,
    Signed,
    Terms,
    read,
    write,
)
from spieltisch.chain.keys import FOUNDING, digest
from spieltisch.chain.witness import Witness, game_for
from spieltisch.match import starter_puzzles
from spieltisch.referee.inputs import Input
from spieltisch.referee.referee import Transition
from spieltisch.referee.storage import Entry
from spieltisch.server.allowance import Allowance
from spieltisch.server.hosting.host import Host, Surroundings
from spieltisch_clients.peer import messages
from spieltisch_clients.peer.codes import Code, new_words
from spieltisch_clients.peer.door import Door, Ways, free_nick
from spieltisch_clients.peer.handshake import TRIES, Met
from spieltisch_clients.peer.journal import Channel, Did, Hosting, Journal, Mistyped, Note, Sealed, Ticked
from spieltisch_clients.peer.line import Line
from spieltisch_clients.peer.live import Live
from spieltisch_clients.peer.messages import FROM_GUEST, FromGuest, Join, Offer, Said, Settled, Status, Turned
from spieltisch_clients.peer.peer import DEEDS_AT_ONCE, WATCH_SECONDS, Peer, Setting
from spieltisch_clients.peer.sequencer import Outlets, Sequencer

SLOW_SECONDS = 2
"""A guest whose signature takes longer is shown as awaited."""
LINGER_SECONDS = 30
"""After the end, for a guest that is away to fetch it."""


@dataclass(eq=False)
class _Visit:
    line: Line
    key: bytes
    member: Member | None = None


class HostPeer(Peer):
    def __init__(
        self, journal: Journal, setting: Setting, terms: Terms, ways: Ways, seated: bool = True
    ) -> None:
        super().__init__(journal, setting)
        self._ways = ways
        self._seed = self.identity.derive("seed")
        notes = [note for _, note in journal.notes()]
        self._hosting = next((note for note in notes if isinstance(note, Hosting)), None) or self._begin(
            terms
        )
        self.terms = self._hosting.terms
        self.door = Door(self._hosting.words, self.identity, journal, self._attend)
        self.sequencer: Sequencer | None = None
        self._own = Member(
            setting.nick, self.identity.key, self.identity.link(0), 0 if seated else None, setting.bot
        )
        self._arrivals: list[_Visit] = []
        """Until the table is full, a seat is held for as long as its guest is connected."""
        self._lines: dict[int, Line] = {}
        self._done: set[int] = set()
        self._live: Live | None = None
        self._chatter = Allowance(*messages.CHAT_RATE)
        self._moved_on = trio.Event()
        self._calm_at = 0.0
        self._running = False
        for note in notes:
            self._read_back(note)

    def _begin(self, terms: Terms) -> Hosting:
        registry = self.setting.registry
        want = game_for(terms, registry.games).wants()
        puzzles = starter_puzzles(registry.generator(want.kind), want, self._seed) if want else ()
        self.journal.add(hosting := Hosting(terms, new_words(), tuple(puzzles)))
        return hosting

    def _read_back(self, note: Note) -> None:
        match note, self.sequencer:
            case Channel(number), _:
                self.door.channel = number
            case Mistyped(), _:
                self.door.failures += 1
            case Did(deed), _:
                self._recall(deed)
            case Founded() as founded, _:
                self._found(founded)
            case Sealed(act), Sequencer() as sequencer:
                sequencer.seal(act)
            case Ticked(inputs), Sequencer() as sequencer:
                sequencer.ticks += inputs
            case item, Sequencer() as sequencer if isinstance(item, HostItem):
                sequencer.take(item, store=False)

    async def run(self) -> None:
        async with trio.open_nursery() as self.nursery:
            self._running, self._calm_at = True, trio.current_time()
            if sequencer := self.sequencer:
                for transition in sequencer.umpire.run_on(sequencer.ticks) if sequencer.ticks else ():
                    super()._show(transition)
                self._lay_table()
                for unsettled in list(self.unsettled.values()):
                    self._hand_in(unsettled.deed)
                sequencer.go_on()
            self._look_round()
            await self.door.open(self._ways, self.nursery)
            self.code = str(Code(self.door.channel, self.door.words))
            self.changed()
            while not self.ended.is_set():
                self._look_round()
                with trio.move_on_after(WATCH_SECONDS):
                    await self.ended.wait()
            with trio.move_on_after(min(LINGER_SECONDS, self.setting.patience)):
                await self.until(lambda: not self._unaware())
            self.nursery.cancel_scope.cancel()

    def _unaware(self) -> set[int]:
        assert self.witness
        assert self.witness.verdict
        expected = set(self._needed()) - set(self.witness.verdict.members)
        return (expected | self._lines.keys()) - self._done

    def _needed(self) -> list[int]:
        """The guests without whom the match cannot go on."""
        if not self.witness:
            return []
        gone = self.table.position.ledger.gone if self._live and self.table else ()
        return [
            guest for guest in self.witness.voters[1:] if self.witness.roster.members[guest].seat not in gone
        ]

    def _look_round(self) -> None:
        """Close a match that is over or has waited too long, and tell everybody how things stand."""
        self.journal.check()
        sequencer, now = self.sequencer, trio.current_time()
        if not sequencer:
            if self.door.failures >= TRIES:
                raise SpieltischError(
                    f"the code was mistyped {TRIES} times and is retired; host again for a new one"
                )
            self._tell_arrivals()
            return
        if self.table and self.table.stopped:
            raise SpieltischError("a fault in the game has stopped the match")
        away = [guest for guest in self._needed() if guest not in self._lines]
        awaited = sorted({*away, *sequencer.owing})
        if not awaited:
            self._calm_at = now
        elif now - self._calm_at > self.setting.patience:
            sequencer.close(awaited)
        if self._live and self._live.table.position.outcome:
            sequencer.close()
        if sequencer.witness.verdict:
            self._end()
            self.changed()
            return
        late = awaited if now - self._calm_at > SLOW_SECONDS else away
        status = Status(away=tuple(away), awaited=tuple(late), draw_offers=tuple(sequencer.draw_offers))
        if status != self.status:
            self._set_status(status)
            for guest in self._lines:
                self._send_status(guest)

    def _send_status(self, guest: int) -> None:
        self._send(guest, msgspec.structs.replace(self.status, now=self.table.now if self.table else 0))

    def _send(self, guest: int, message: Document) -> None:
        if line := self._lines.get(guest):
            line.send(message)

    # Guests.

    async def _attend(self, line: Line, met: Met) -> None:
        visit, terms = _Visit(line, met.key), self._hosting.terms
        plugin = self.setting.registry.plugin_of(terms.game)
        line.send(Offer(terms, plugin.distribution, plugin.version))
        try:
            await line.run(met.line_keys, FROM_GUEST.size, lambda data: self._receive(visit, data))
        finally:
            if visit in self._arrivals:
                self._arrivals.remove(visit)
            if guest := self._guest_at(line):
                del self._lines[guest]
                if self._live:
                    self._live.depart(guest)
        self._look_round()

    def _guest_at(self, line: Line) -> int | None:
        return next((guest for guest, held in self._lines.items() if held is line), None)

    def _receive(self, visit: _Visit, data: bytes) -> None:
        guest = self._guest_at(visit.line)
        try:
            match read(data, FromGuest, FROM_GUEST):
                case Join() as join if not visit.member:
                    self._join(visit, join)
                case messages.Say(text) if visit.member:
                    if self._chatter.take(visit.key):
                        self._spread(Said(visit.member.nick, text))
                case message if guest and self.sequencer:
                    self._take(self.sequencer, guest, message)
        except Garbled:
            if guest and self.sequencer:
                self.sequencer.close([guest], "garbled")
            else:
                visit.line.drop()
        self._look_round()

    def _take(self, sequencer: Sequencer, guest: int, message: FromGuest) -> None:
        witness = sequencer.witness
        match message:
            case messages.Done():
                self._done.add(guest)
                if guest in self._needed():
                    sequencer.close([guest], "left")
                self._lines[guest].drop()
            case _ if witness.verdict:
                pass
            case messages.Press() if self._live:
                self._live.press(guest, message)
            case messages.Do(deed) if deed.by == guest and self.table:
                if sequencer.waiting(guest) > DEEDS_AT_ONCE:
                    raise Garbled("it sends more deeds than it could have been asked for")
                self._hand_in(deed)
            case messages.Agree(vote) if vote.by == guest:
                sequencer.take_answer(vote, witness.check_vote)
            case messages.Reveal(link) if link.by == guest:
                sequencer.take_answer(link, witness.check_link)
            case _:
                raise Garbled("a message is not this guest's to send")

    def _join(self, visit: _Visit, join: Join) -> None:
        if not self.sequencer:
            self._seat(visit, join)
            return
        members = self.sequencer.witness.roster.members
        guest = next((guest for guest in range(1, len(members)) if members[guest].key == visit.key), None)
        if guest is None:
            visit.line.send(Turned("retired"))
            visit.line.hang_up()
            return
        visit.member = members[guest]
        if earlier := self._lines.get(guest):
            earlier.drop()
        self._lines[guest] = visit.line
        for item in self.sequencer.streams[guest][join.have :]:
            visit.line.send(item)
        if self._live:
            self._live.arrive(guest)
        self._look_round()
        self._send_status(guest)

    def _seat(self, visit: _Visit, join: Join) -> None:
        registry, terms = self.setting.registry, self._hosting.terms
        if visit.key == self.identity.key:
            raise Garbled("a guest has the host's key")
        for earlier in [other for other in self._arrivals if other.key == visit.key]:
            self._arrivals.remove(earlier)
            earlier.line.drop()
        bot = join.bot
        if bot and bot not in levels_for(registry.games[terms.game], registry.bots):
            bot = "random"
        visit.member = Member(free_nick(join.nick, self._company()), visit.key, join.anchor, bot=bot)
        self._arrivals.append(visit)
        self.door.known.add(visit.key)
        host, *guests = self._company()
        if len(guests) + (first := int(host.seat is not None)) == terms.seats:
            guests = [msgspec.structs.replace(guest, seat=seat) for seat, guest in enumerate(guests, first)]
            body = write(Charter(PEER_PROTOCOL, terms, (host, *guests), digest("seed", self._seed)))
            founded = Founded(Signed(HOST, body, self.identity.sign(FOUNDING, body)))
            self.journal.add(founded)
            self._lines = {guest: arrival.line for guest, arrival in enumerate(self._arrivals, 1)}
            self._arrivals.clear()
            self._calm_at = trio.current_time()
            self._found(founded).go_on()

    def _company(self) -> list[Member]:
        return [self._own, *(visit.member for visit in self._arrivals if visit.member)]

    def _tell_arrivals(self) -> None:
        nicks = tuple(member.nick for member in self._company()[self._own.seat is None :])
        status = Status(nicks, self._own.seat, self._own.nick)
        if status != self.status:
            self._set_status(status)
            for place, visit in enumerate(self._arrivals, len(nicks) - len(self._arrivals)):
                visit.line.send(Status(nicks, place, self._own.nick))

    def say(self, text: str) -> None:
        self._spread(Said(self._own.nick, text))

    def _spread(self, said: Said) -> None:
        self.hear(said)
        for line in (*self._lines.values(), *(visit.line for visit in self._arrivals)):
            line.send(said)

    # The match.

    def _found(self, founded: Founded) -> Sequencer:
        puzzles = self._hosting.puzzles
        self.witness = witness = Witness(founded, self.setting.registry.games, self._seed, puzzles)
        assert witness.umpire
        outlets = Outlets(self.sign, self.next_link, self._now, self._send_item, self._settle, self._show)
        self.sequencer = Sequencer(
            witness, witness.umpire, Opening(self._seed, (), puzzles), self.journal, outlets
        )
        self.door.full, self.door.known = True, {member.key for member in witness.roster.members[1:]}
        for guest in range(1, len(witness.roster.members)):
            self.sequencer.pass_on(guest, founded)
        return self.sequencer

    def _now(self) -> int:
        return self.table.now if self.table else 0

    def _send_item(self, guest: int, item: HostItem) -> None:
        if self._running:
            self._calm_at = trio.current_time()
            self._send(guest, item)

    def _show(self, transition: Transition) -> None:
        super()._show(transition)
        if self._running:
            self._lay_table()
            self._moved_on.set()
            self._moved_on = trio.Event()

    def _new_table(
        self, witness: Witness, latest: Transition, past: list[Entry], surroundings: Surroundings
    ) -> Host:
        if not witness.game.tick_rate:
            return super()._new_table(witness, latest, past, surroundings)
        key = self.identity.derive("ticks")
        self._live = Live(
            witness.roster, latest, past, key, surroundings, store=self._store_ticks, send=self._send
        )
        for guest in self._lines:
            self._live.arrive(guest)
        return self._live.table

    def _store_ticks(self, inputs: tuple[Input, ...]) -> None:
        assert self.sequencer
        self.journal.add(Ticked(inputs))
        self.sequencer.ticks += inputs

    async def submit(self, given: Input) -> None:
        if given.kind in ("move", "note"):
            await super().submit(given)
            return
        assert self.sequencer
        moved_on, ordered = self._moved_on, self.sequencer.order(given)
        self._look_round()
        # The errand is planned anew when this returns, so it must not return at once.
        with trio.move_on_after(WATCH_SECONDS):
            await moved_on.wait()
        if not ordered:
            raise IllegalMove("late")

    def press(self, keys: Sequence[str], lease: float) -> None:
        raise AssertionError("the host's own keys go straight to its table")

    def _hand_in(self, deed: Signed) -> None:
        assert self.sequencer
        if self._live:
            self.nursery.start_soon(
                self._do_live, self._live, deed.by, self.sequencer.witness.roster.open(deed, Deed)
            )
        else:
            self.sequencer.take_deed(deed)
        self._look_round()

    async def _do_live(self, live: Live, member: int, deed: Deed) -> None:
        self._settle(member, await live.do(member, deed))

    def _settle(self, member: int, answer: Settled) -> None:
        if member == HOST:
            self.settle(answer)
        else:
            self._send(member, answer)
