"""The peer that opens a table: it seats its guests, keeps their connections, and minds who is awaited."""

from collections.abc import Iterator

from msgspec.structs import replace

from spieltisch.api.errors import SpieltischError
from spieltisch.bots import levels_for
from spieltisch.match import starter_puzzles
from spieltisch.peers import messages
from spieltisch.peers.chain.documents import (
    HOST,
    Document,
    Founded,
    Garbled,
    HostItem,
    MatchHeader,
    Member,
    Opening,
    Signed,
    SignedAction,
    Terms,
    read,
    write,
)
from spieltisch.peers.chain.keys import FOUNDING, digest
from spieltisch.peers.chain.verifier import ChainVerifier, game_for
from spieltisch.peers.codes import new_words
from spieltisch.peers.connection import PING_MS, SealedConnection
from spieltisch.peers.events import Accepted, PeerEvent
from spieltisch.peers.handshake import TRIES
from spieltisch.peers.journal import (
    Elapsed,
    GotChannel,
    Journal,
    JournalItem,
    Mistyped,
    Sealed,
    TableOpened,
    TicksRun,
)
from spieltisch.peers.listener import Listener
from spieltisch.peers.messages import FROM_GUEST, FromGuest, Join, Press, Receipt, Said, Status, TermsOffer
from spieltisch.peers.peer import Peer, PeerSettings
from spieltisch.peers.realtime import RealTimeMatch
from spieltisch.peers.sequencer import FAULT, Sequencer
from spieltisch.peers.waiting import WaitingGuests
from spieltisch.referee.referee import Transition
from spieltisch.table import commands

SLOW_MS = 2000
"""A guest whose signature takes longer is shown as awaited."""
QUIET_MS = PING_MS + 3000
"""A guest who has not been heard for longer is away, though its connection seems to stand."""
ELAPSED_MS = 4000
"""Match time is stored so often, and a restart gives back no more."""
LINGER_MS = 30_000
"""After the end, for a guest that is away to fetch it."""


class HostPeer(Peer):
    def __init__(
        self, journal: Journal, settings: PeerSettings, terms: Terms, relay: str | None, seated: bool = True
    ) -> None:
        super().__init__(journal, settings)
        identity = self.identity
        self._seed = identity.derive("seed")
        hosting = next((item for _, item in journal if isinstance(item, TableOpened)), None) or self._begin(
            terms
        )
        self.terms, self._hosting = hosting.terms, hosting
        plugin = settings.registry.plugin_of(hosting.terms.game)
        revision = settings.registry.games[hosting.terms.game].revision
        offer = TermsOffer(hosting.terms, plugin.distribution, plugin.version, revision)
        self.listener = Listener(
            self._outbox, identity, settings.entropy, hosting.words, offer, relay, self._receive
        )
        self.sequencer: Sequencer | None = None
        own = Member(settings.nick, identity.key, identity.link(0), 0 if seated else None, settings.bot)
        self._waiting = WaitingGuests(own)
        self._guests: dict[int, SealedConnection] = {}
        self._informed: set[int] = set()
        """The guests who have their verdict."""
        self._latest: Transition | None = None
        self._real_time: RealTimeMatch | None = None
        self._stored_time = 0
        for _, item in journal:
            self._read_back(item)
        for action, _ in list(self._unanswered.values()):
            self._hand_in(action)

    @property
    def code(self) -> str:
        return self.listener.code

    def _begin(self, terms: Terms) -> TableOpened:
        registry = self.settings.registry
        want = game_for(terms, registry.games).wants()
        puzzles = starter_puzzles(registry.generator(want.kind), want, self._seed) if want else ()
        self._outbox.store(hosting := TableOpened(terms, new_words(self.settings.entropy), tuple(puzzles)))
        return hosting

    def _read_back(self, item: JournalItem) -> None:
        match item, self.sequencer:
            case GotChannel(number), _:
                self.listener.channel = number
            case Mistyped(), _:
                self.listener.admission.failures += 1
            case Elapsed(time), _:
                self._set_time(time)
                self._stored_time = time
            case Founded() as founded, _:
                self._found(founded)
            case Sealed(payload), Sequencer() as sequencer:
                sequencer.seal(payload)
            case TicksRun(inputs), Sequencer() as sequencer if self._latest:
                sequencer.ticks += inputs
                for transition in sequencer.replica.run_on(inputs, self._latest.position):
                    self._show(transition)
            case _, Sequencer() as sequencer if isinstance(item, HostItem):
                sequencer.take(item, store=False)

    def _dispatch(self, event: PeerEvent) -> None:
        super()._dispatch(event)
        match event:
            case Accepted(socket):
                self._sockets.accept(socket, self.listener.connect)
            case commands.Answer() if self._real_time:
                self._real_time.tell(event)
            case commands.Answer(asked, answer) if self.sequencer and self.display:
                self.sequencer.schedule.answer(self.display.position, asked, answer)

    def _wake_times(self) -> Iterator[int]:
        yield from super()._wake_times()
        if self._real_time:
            if self._real_time.wake_at is not None and not self.judged:
                yield self._real_time.wake_at
        elif self.sequencer and not self._clock.paused and (due := self.sequencer.due) is not None:
            yield self._clock.zero + due

    # How things stand.

    def _proceed(self) -> None:
        self.listener.keep_channel(self._sockets)
        for guest in [guest for guest, connection in self._guests.items() if connection.lost]:
            del self._guests[guest]
            if self._real_time:
                self._real_time.depart(guest)
        if not (sequencer := self.sequencer):
            if self.listener.admission.failures >= TRIES:
                raise SpieltischError(
                    f"the code was mistyped {TRIES} times and is retired; host again for a new one"
                )
            self.status = self._waiting.announce()
            return
        if not sequencer.verifier.verdict:
            self._run_match(sequencer)
        if verdict := sequencer.verifier.verdict:
            if not self.judged:
                self._note_verdict()
                self._calm_at = self._outbox.now
            expected = set(self._needed(sequencer)).difference(verdict.members).union(self._guests)
            lingered = self._outbox.now - self._calm_at >= min(LINGER_MS, self.settings.patience * 1000)
            if lingered or expected <= self._informed:
                self._finish()

    def _run_match(self, sequencer: Sequencer) -> None:
        now = self._outbox.now
        self._give_back_silence(sequencer)
        while sequencer.step(self.time):
            pass
        if self.display and self.display.stopped:
            raise SpieltischError(FAULT)
        heard = [guest for guest, connection in self._guests.items() if now - connection.heard_at <= QUIET_MS]
        away = [guest for guest in self._needed(sequencer) if guest not in heard]
        if not (awaited := sorted({*away, *sequencer.owing})):
            self._calm_at = now
        elif now - self._calm_at > self.settings.patience * 1000:
            sequencer.close(awaited)
        if sequencer.verifier.verdict:
            return
        named = awaited if now - self._calm_at > SLOW_MS else away
        status = Status(away=tuple(away), awaited=tuple(named), draw_offers=tuple(sequencer.draw_offers))
        changed = status != self.status
        self._set_status(status)
        if changed:
            for guest in self._guests:
                self._send_status(guest)
        if real_time := self._start_real_time():
            real_time.tell(commands.Pause(bool(away)))
            if real_time.wake_at is not None and real_time.wake_at <= now:
                real_time.wake_at = None
                real_time.tell(commands.Wake())
            if real_time.runner.position.outcome:
                sequencer.close()
        elif not sequencer.owing and abs(self.time - self._stored_time) >= (1 if away else ELAPSED_MS):
            self._stored_time = self.time
            self._outbox.store(Elapsed(self.time))

    def _give_back_silence(self, sequencer: Sequencer) -> None:
        """A guest who has fallen silent may have been down since it was last heard."""
        heard = [self._guests[guest].heard_at for guest in self._needed(sequencer) if guest in self._guests]
        silence = self._outbox.now - min(heard, default=self._outbox.now)
        if silence > QUIET_MS and self._latest and not self._clock.paused:
            self._set_time(max(self.time - silence, self._latest.input.at))

    def _needed(self, sequencer: Sequencer) -> list[int]:
        """The guests without whom the match cannot go on."""
        verifier, gone = (
            sequencer.verifier,
            self._real_time.runner.position.ledger.gone if self._real_time else (),
        )
        return [guest for guest in verifier.voters[1:] if verifier.roster.members[guest].seat not in gone]

    def _send_status(self, guest: int) -> None:
        self._send(guest, replace(self.status, now=self.time))

    def _send(self, member: int, message: Document) -> None:
        if isinstance(message, HostItem):
            self._calm_at = self._outbox.now
        if member == HOST and isinstance(message, Receipt):
            self._take_receipt(message)
        elif connection := self._guests.get(member):
            connection.send(message)

    # What guests send.

    def _receive(self, connection: SealedConnection, data: bytes) -> None:
        guest = next((guest for guest, held in self._guests.items() if held is connection), None)
        sequencer = self.sequencer
        sender = sequencer.verifier.roster.members[guest] if guest and sequencer else None
        sender = sender or self._waiting.guests.get(connection)
        try:
            match read(data, FromGuest, FROM_GUEST):
                case Join() as join if not sender:
                    self._join(connection, join)
                case messages.Speak(text) if sender:
                    if self.chat.allows(sender.key, self._outbox.now):
                        self._spread(Said(sender.nick, text))
                case message if guest and sequencer:
                    self._take(sequencer, guest, message)
        except Garbled:
            if guest and sequencer:
                sequencer.close([guest], "garbled")
            else:
                connection.drop()

    def _take(self, sequencer: Sequencer, guest: int, message: FromGuest) -> None:
        verifier = sequencer.verifier
        match message:
            case messages.Done():
                self._informed.add(guest)
                if guest in self._needed(sequencer):
                    sequencer.close([guest], "left")
                self._guests[guest].drop()
            case _ if verifier.verdict:
                pass
            case Press() if self._real_time:
                self._real_time.press(guest, message)
            case messages.Do(action) if action.by == guest and self.display:
                if sequencer.waiting(guest) > messages.ACTIONS_AT_ONCE:
                    raise Garbled("it sends more actions than it could have been asked for")
                self._hand_in(action)
            case messages.Agree(vote) if vote.by == guest:
                sequencer.take_answer(vote, verifier.check_vote)
            case messages.Reveal(link) if link.by == guest:
                sequencer.take_answer(link, verifier.check_link)
            case _:
                raise Garbled("a message is not this guest's to send")

    def _join(self, connection: SealedConnection, join: Join) -> None:
        assert connection.keys
        if (key := connection.keys.theirs) == self.identity.key:
            raise Garbled("a guest has the host's key")
        if not (sequencer := self.sequencer):
            self._seat(connection, Member(join.nick, key, join.anchor, bot=join.bot))
            return
        keys = [member.key for member in sequencer.verifier.roster.members]
        if key not in keys:
            connection.send(messages.Rejected("retired"))
            connection.hang_up()
            return
        if earlier := self._guests.get(guest := keys.index(key)):
            earlier.drop()
        self._guests[guest] = connection
        for item in sequencer.streams[guest][join.have :]:
            connection.send(item)
        if self._real_time and not sequencer.verifier.verdict:
            self._real_time.arrive(guest)
        self._send_status(guest)

    def _seat(self, connection: SealedConnection, guest: Member) -> None:
        registry, terms = self.settings.registry, self._hosting.terms
        if guest.bot and guest.bot not in levels_for(registry.games[terms.game], registry.bots):
            guest = replace(guest, bot="random")
        self._waiting.add(connection, guest)
        self.listener.admission.known.add(guest.key)
        if (members := self._waiting.members())[-1].seat == terms.seats - 1:
            body = write(MatchHeader(terms.protocol, terms, members, digest("seed", self._seed)))
            self._outbox.store(founded := Founded(Signed(HOST, body, self.identity.sign(FOUNDING, body))))
            self._guests, self._waiting.guests = dict(enumerate(self._waiting.guests, 1)), {}
            self._found(founded)

    def _spread(self, said: Said) -> None:
        self.chat.add(said)
        for connection in (*self._guests.values(), *self._waiting.guests):
            connection.send(said)

    # The match.

    def _found(self, founded: Founded) -> None:
        opening = Opening(self._seed, puzzles=self._hosting.puzzles)
        verifier = ChainVerifier(founded, self.settings.registry.games, opening.seed, opening.puzzles)
        self._set_verifier(verifier, HOST)
        self.sequencer = Sequencer(
            self._outbox, verifier, self.signer, opening, send=self._send, show=self._show
        )
        admission, guests = self.listener.admission, verifier.roster.members[1:]
        admission.full, admission.known = True, {guest.key for guest in guests}
        for guest in range(1, len(guests) + 1):
            self.sequencer.pass_on(guest, founded)

    def _show(self, transition: Transition) -> None:
        self._latest, self._stored_time = transition, transition.input.at
        super()._show(transition)

    def _start_real_time(self) -> RealTimeMatch | None:
        if not self._real_time and self.sequencer and self._latest and self.sequencer.verifier.game.tick_rate:
            key, react = self.identity.derive("ticks"), self.settings.react
            self._real_time = RealTimeMatch(
                self._outbox, self.sequencer, self._latest, key, react, send=self._send, show=self._show
            )
            for member in (HOST, *self._guests):
                self._real_time.arrive(member)
        return self._real_time

    def _hand_in(self, action: Signed) -> None:
        assert self.sequencer
        verifier = self.sequencer.verifier
        if verifier.verdict:
            return
        if real_time := self._start_real_time():
            self._send(action.by, real_time.act(action.by, verifier.roster.open(action, SignedAction)))
        else:
            self.sequencer.take_action(action)

    def _say(self, text: str) -> None:
        self._spread(
            Said(self.verifier.roster.members[HOST].nick if self.verifier else self.settings.nick, text)
        )

    def _press(self, press: Press) -> None:
        if self._real_time and not self.judged:
            self._real_time.press(HOST, press)
