"""The host's part in a match: it orders all that happens, gathers the signatures, and keeps the secrets."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import replace

from spieltisch.api.errors import IllegalMove, SpieltischError
from spieltisch.peers.chain.documents import (
    HOST,
    Cause,
    ChainEntry,
    Cheat,
    Closed,
    Closing,
    HostItem,
    Linked,
    OpenedSecrets,
    Payload,
    Proposed,
    Shown,
    Signed,
    SignedAction,
    Vote,
    Voted,
    write,
)
from spieltisch.peers.chain.keys import Signer, digest
from spieltisch.peers.chain.verifier import SEALED, ChainVerifier, check_actions
from spieltisch.peers.effects import Outbox
from spieltisch.peers.journal import Sealed
from spieltisch.peers.messages import Receipt
from spieltisch.referee.chronicle import Chronicle
from spieltisch.referee.inputs import Input
from spieltisch.referee.referee import Transition
from spieltisch.table.schedule import Schedule

FAULT = "a fault in the game has stopped the match"


class Sequencer:
    def __init__(
        self,
        outbox: Outbox,
        verifier: ChainVerifier,
        signers: Mapping[int, Signer],
        opening: OpenedSecrets,
        *,
        send: Callable[[int, HostItem | Receipt], None],
        show: Callable[[Transition], None],
    ) -> None:
        """The `signers` are the host's and those of the bots that it has seated."""
        assert verifier.replica
        self.guests = [member for member in range(len(verifier.roster.members)) if member not in signers]
        self.verifier, self.replica = verifier, verifier.replica
        self.streams: list[list[HostItem]] = [[] for _ in verifier.roster.members]
        """For each guest, all the items that are for it. One who comes back is sent the rest."""
        self.ticks: list[Input] = []
        self.draw_offers: dict[int, Signed] = {}
        self.schedule = Schedule(Chronicle(), b"", {}, 0)
        """Timeouts, alarms and hints. Each bot plays at its own peer, and has a clock as a person has."""
        self._outbox, self._signers, self._signer, self._opening = outbox, signers, signers[HOST], opening
        self._send, self._show = send, show
        self._actions: deque[Signed] = deque()
        self._latest: dict[int, Signed] = {}
        self._answers: dict[int, Signed] = {}

    @property
    def owing(self) -> list[int]:
        """The guests whose vote or link is awaited."""
        guests = self.verifier.voters[1:] if self.verifier.phase != "free" else []
        return [guest for guest in guests if guest not in self._answers and guest not in self._signers]

    @property
    def due(self) -> int | None:
        """The match time at which there is something to order."""
        return None if self.owing or self.verifier.verdict else self.schedule.next_time(self.replica.clock)

    def waiting(self, member: int) -> int:
        return sum(action.by == member for action in self._actions)

    def take(self, item: HostItem, *, store: bool = True) -> None:
        """A new item, or without `store` one from the journal."""
        transition = self.verifier.take(item)
        if store:
            self._outbox.store(item)
        self._answers.clear()
        for guest in self.guests:
            self.pass_on(guest, item)
            if transition and self.verifier.kept:
                self.pass_on(guest, Shown(self._signer.sign(self.replica.views[guest - 1])))
        if transition:
            self.draw_offers.clear()
            self._show(transition)

    def pass_on(self, guest: int, item: HostItem) -> None:
        self.streams[guest].append(item)
        self._send(guest, item)

    # What comes in. `Garbled` is for the caller, who knows from whom it came.

    def take_action(self, signed: Signed) -> None:
        self.verifier.roster.open(signed, SignedAction)
        earlier, self._latest[signed.by] = self._latest.get(signed.by, signed), signed
        try:
            check_actions(self.verifier.roster, earlier, signed)
        except Cheat:
            self.close(exhibits=(earlier, signed))
        # A guest whose connection was lost sends its unanswered actions again.
        if signed not in self._actions:
            self._actions.append(signed)

    def take_answer(self, signed: Signed, check: Callable[[Signed], object]) -> None:
        """A vote or a link."""
        try:
            if check(signed) and signed.by in self.verifier.voters:
                self._answers[signed.by] = signed
        except Cheat:
            self.close(exhibits=(signed,))

    # What goes out.

    def step(self, time: int) -> bool:
        """Do the next thing that can be done at this match time, if there is one."""
        verifier = self.verifier
        if verifier.verdict or self.owing:
            return False
        if verifier.phase == "votes":
            self.take(Voted(self._answers_of(verifier.voters[1:], lambda own: own.sign(verifier.vote))))
        elif verifier.phase == "links":
            links = self._answers_of(
                verifier.voters, lambda own: own.next_link(verifier.count, verifier.drawn)
            )
            self.take(Linked(links))
        elif not verifier.count:
            self._propose(Payload("setup"), 0)
        elif payload := self._take_due(time):
            self._propose(payload, time)
        elif self._actions:
            self._consider(self._actions[0], time)
        elif self.replica.position.outcome:
            self.close()
        else:
            return False
        return True

    def _answers_of(self, members: list[int], answer: Callable[[Signer], Signed]) -> tuple[Signed, ...]:
        return tuple(self._answers.get(member) or answer(self._signers[member]) for member in members)

    def _take_due(self, time: int) -> Payload | None:
        position, clock = self.replica.position, self.replica.clock
        if position.outcome or position.game.tick_rate:
            return None
        self._outbox.add(*self.schedule.update(position, clock, time))
        if (given := self.schedule.take_due(position, clock, time)) is None:
            return None
        if given.kind in ("wake", "hint"):
            return Payload(given.kind, data=given.data)
        return Payload("timeout", seat=given.seat)

    def _consider(self, signed: Signed, time: int) -> None:
        """A move stays first in line until its entry is complete, and is answered then."""
        action = self.verifier.roster.open(signed, SignedAction)
        receipt = Receipt(action.serial, "late" if self.replica.was_late(signed.by, action.serial) else None)
        if not self.replica.has_done(signed.by, action.serial):
            try:
                self.replica.check_action(signed)
            except IllegalMove as refusal:
                receipt = Receipt(action.serial, refusal.code, refusal.reason)
            except Cheat:
                self.close(exhibits=(signed,))
                return
            else:
                if action.kind != "draw":
                    self._propose(Payload(action.kind, (signed,)), time)
                    return
                self._take_draw_offer(signed, time)
        self._send(self._actions.popleft().by, receipt)

    def _take_draw_offer(self, signed: Signed, time: int) -> None:
        position, self.draw_offers[signed.by] = self.replica.position, signed
        if len(self.draw_offers) == position.seats - len(position.ledger.gone):
            by_seat = map(self.verifier.roster.member_at, range(position.seats))
            offers = tuple(self.draw_offers[member] for member in by_seat if member in self.draw_offers)
            self._propose(Payload("draw", offers), time)

    def _propose(self, payload: Payload, at: int) -> None:
        verifier, replica = self.verifier, self.replica
        try:
            draws = replica.draws(payload, at)
        except Cheat as cheat:
            raise SpieltischError(FAULT) from cheat
        public: Payload | bytes = payload
        if verifier.kept and payload.kind in SEALED:
            sealed = write(replace(payload, salt=replica.salt("act")))
            self._outbox.store(Sealed(sealed))
            public = self.seal(sealed)
        self.take(self.proposal(ChainEntry(verifier.count, verifier.head, at, public, draws, replica.before)))

    def seal(self, payload: bytes) -> bytes:
        self.verifier.sealed[hashed := digest("act", payload)] = payload
        return hashed

    def proposal(self, entry: ChainEntry) -> Proposed:
        data = write(entry)
        vote = self._signer.sign(Vote(entry.number, digest("entry", data)))
        return Proposed(entry.number, data, vote.signature)

    def close(
        self, awaited: Sequence[int] = (), cause: Cause = "silence", exhibits: Sequence[Signed] = ()
    ) -> None:
        """However a match ends, the keeper opens everything."""
        verifier = self.verifier
        if not verifier.verdict:
            opening = replace(
                self._opening, payloads=tuple(verifier.sealed.values()), ticks=tuple(self.ticks)
            )
            before = self.replica.before
            closing = Closing(verifier.count, before, opening, tuple(awaited), cause, tuple(exhibits))
            self.take(Closed(self._signer.sign(closing)))
            self._outbox.add(*self.schedule.clear())
