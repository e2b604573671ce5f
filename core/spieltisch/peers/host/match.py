"""One match at its host: it brings what the members send to the sequencer, or to the real-time runner."""

from collections.abc import Callable, Mapping

from spieltisch.peers import messages
from spieltisch.peers.chain.documents import (
    HOST,
    Document,
    Garbled,
    HostItem,
    OpenedSecrets,
    Signed,
    SignedAction,
)
from spieltisch.peers.chain.keys import Signer
from spieltisch.peers.chain.verifier import ChainVerifier
from spieltisch.peers.connection import PING_MS, SealedConnection
from spieltisch.peers.effects import Outbox
from spieltisch.peers.host.dealt_sequencer import DealtSequencer
from spieltisch.peers.host.guests import GuestConnections
from spieltisch.peers.host.realtime import RealTimeMatch
from spieltisch.peers.host.sequencer import Sequencer
from spieltisch.peers.journal import Elapsed, JournalItem, Sealed, TicksRun
from spieltisch.peers.messages import FromGuest, Press
from spieltisch.referee.referee import Transition
from spieltisch.table import commands
from spieltisch.table.ticks import React

QUIET_MS = PING_MS + 3000
"""A guest who has not been heard for longer is away, though its connection seems to stand."""
ELAPSED_MS = 4000
"""Match time is stored so often, and a restart gives back no more."""


class HostedMatch:
    def __init__(
        self,
        outbox: Outbox,
        guests: GuestConnections,
        verifier: ChainVerifier,
        signers: Mapping[int, Signer],
        opening: OpenedSecrets,
        tick_key: bytes,
        react: React,
        *,
        send: Callable[[int, Document], None],
        show: Callable[[Transition], None],
    ) -> None:
        self.verifier = verifier
        self.sequencer = (DealtSequencer if verifier.roster.header.terms.dealt else Sequencer)(
            outbox, verifier, signers, opening, send=send, show=self._take_transition
        )
        self.real_time: RealTimeMatch | None = None
        self._outbox, self._guests, self._tick_key, self._react = outbox, guests, tick_key, react
        self._send, self._show = send, show
        self._latest: Transition | None = None
        self._stored_time = 0

    def read_back(self, item: JournalItem) -> None:
        match item:
            case Elapsed(time):
                self._stored_time = time
            case Sealed(payload):
                self.sequencer.seal(payload)
            case TicksRun(inputs) if self._latest:
                self.sequencer.ticks += inputs
                for transition in self.sequencer.replica.run_on(inputs, self._latest.position):
                    self._take_transition(transition)
            case _ if isinstance(item, HostItem):
                self.sequencer.take(item, store=False)

    # Who is there.

    @property
    def guest_keys(self) -> dict[bytes, int]:
        return {self.verifier.roster.members[guest].key: guest for guest in self.sequencer.guests}

    @property
    def needed(self) -> list[int]:
        """The guests without whom the match cannot go on."""
        gone = self.real_time.runner.position.ledger.gone if self.real_time else ()
        voting = (guest for guest in self.sequencer.guests if guest in self.verifier.voters)
        return [guest for guest in voting if self.verifier.roster.members[guest].seat not in gone]

    @property
    def away(self) -> list[int]:
        """Those of the needed guests who are not connected, or not heard."""
        silences = self._guests.silences(needed := self.needed)
        return [guest for guest in needed if guest not in silences or silences[guest] > QUIET_MS]

    def readmit(self, guest: int, connection: SealedConnection, have: int) -> None:
        """The guest has the first `have` of its items, and is sent the rest."""
        self._guests.add(guest, connection)
        for item in self.sequencer.streams[guest][have:]:
            connection.send(item)
        if self.real_time and not self.verifier.verdict:
            self.real_time.arrive(guest)

    def depart(self, guest: int) -> None:
        if self.real_time:
            self.real_time.depart(guest)

    # What members send.

    def take(self, guest: int, message: FromGuest) -> None:
        """Raises `Garbled` for what this guest may not send."""
        sequencer, verifier = self.sequencer, self.verifier
        match message:
            case _ if verifier.verdict:
                pass
            case Press() if self.real_time:
                self.real_time.press(guest, message)
            case messages.SubmitAction(action) if action.by == guest and self._latest:
                if sequencer.waiting(guest) > messages.ACTIONS_AT_ONCE:
                    raise Garbled("it sends more actions than it could have been asked for")
                self.hand_in(action)
            case messages.Agree(vote) if vote.by == guest:
                sequencer.take_answer(vote, verifier.check_vote)
            case messages.Reveal(link) if link.by == guest:
                sequencer.take_answer(link, verifier.check_link)
            case messages.Contribute(tell) if tell.by == guest and isinstance(sequencer, DealtSequencer):
                sequencer.take_tell(tell)
            case messages.Disclose(seed) if seed.by == guest and isinstance(sequencer, DealtSequencer):
                sequencer.take_seed(seed)
            case _:
                raise Garbled("a message is not this guest's to send")

    def hand_in(self, action: Signed) -> None:
        if self.verifier.verdict:
            return
        if real_time := self._start_real_time():
            self._send(action.by, real_time.act(action.by, self.verifier.roster.open(action, SignedAction)))
        else:
            self.sequencer.take_action(action)

    # Match time. The peer keeps it.

    def time_before_silence(self, time: int) -> int | None:
        """When a guest who has fallen silent was last heard, since it may have been down from then on."""
        silence = max(self._guests.silences(self.needed).values(), default=0)
        return max(time - silence, self._latest.input.at) if silence > QUIET_MS and self._latest else None

    def pass_time(self, time: int, paused: bool) -> None:
        """Run the ticks that are due. A match of turns has none, and notes its time for a restart."""
        if real_time := self._start_real_time():
            real_time.tell(commands.Pause(paused))
            if real_time.wake_at is not None and real_time.wake_at <= self._outbox.now:
                real_time.wake_at = None
                real_time.tell(commands.Wake())
            if real_time.runner.position.outcome:
                self.sequencer.close()
        elif not self.sequencer.owing and abs(time - self._stored_time) >= (1 if paused else ELAPSED_MS):
            self._stored_time = time
            self._outbox.store(Elapsed(time))

    def _take_transition(self, transition: Transition) -> None:
        self._latest, self._stored_time = transition, transition.input.at
        self._show(transition)

    def _start_real_time(self) -> RealTimeMatch | None:
        if not self.real_time and self._latest and self.verifier.game.tick_rate:
            self.real_time = RealTimeMatch(
                self._outbox,
                self.sequencer,
                self._latest,
                self._tick_key,
                self._react,
                send=self._send,
                show=self._take_transition,
            )
            for member in (HOST, *self._guests):
                self.real_time.arrive(member)
        return self.real_time
