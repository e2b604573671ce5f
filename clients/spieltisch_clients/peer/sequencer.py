"""The host's part in a match: it orders all that happens, gathers the signatures, and keeps the secrets."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from spieltisch.api.errors import IllegalMove
from spieltisch.chain.documents import (
    Act,
    Cause,
    Cheat,
    Closed,
    Closing,
    Deed,
    Document,
    Entry,
    HostItem,
    Linked,
    Opening,
    Proposed,
    Shown,
    Signed,
    Vote,
    Voted,
    write,
)
from spieltisch.chain.keys import digest
from spieltisch.chain.umpire import Umpire
from spieltisch.chain.witness import SEALED, Witness, check_deeds
from spieltisch.referee.inputs import Input
from spieltisch.referee.referee import Transition
from spieltisch_clients.peer.journal import Journal, Sealed
from spieltisch_clients.peer.messages import Settled


@dataclass(frozen=True)
class Outlets:
    sign: Callable[[Document | bytes], Signed]
    own_link: Callable[[Witness], Signed]
    now: Callable[[], int]
    send: Callable[[int, HostItem], None]
    settle: Callable[[int, Settled], None]
    show: Callable[[Transition], None]


class Sequencer:
    """It never waits, so nothing can come between checking a thing, storing it and sending it."""

    def __init__(
        self, witness: Witness, umpire: Umpire, opening: Opening, journal: Journal, out: Outlets
    ) -> None:
        self.witness, self.umpire = witness, umpire
        self.streams: list[list[HostItem]] = [[] for _ in witness.roster.members]
        """For each guest, all the items that are for it. One who comes back is sent the rest."""
        self.ticks: list[Input] = []
        self.draw_offers: dict[int, Signed] = {}
        self._opening, self._journal, self._out = opening, journal, out
        self._deeds: deque[Signed] = deque()
        self._latest: dict[int, Signed] = {}
        self._answers: dict[int, Signed] = {}

    @property
    def owing(self) -> list[int]:
        """The guests whose vote or link is awaited."""
        guests = self.witness.voters[1:] if self.witness.stage != "free" else []
        return [guest for guest in guests if guest not in self._answers]

    def waiting(self, member: int) -> int:
        return sum(deed.by == member for deed in self._deeds)

    def take(self, item: HostItem, *, store: bool = True) -> None:
        """A new item, or without `store` one from the journal."""
        witness = self.witness
        transition = witness.take(item)
        if store:
            self._journal.add(item)
        self._answers.clear()
        for guest in range(1, len(self.streams)):
            self.pass_on(guest, item)
            if transition and witness.kept:
                self.pass_on(guest, Shown(self._out.sign(self.umpire.sights[guest - 1])))
        if transition:
            self.draw_offers.clear()
            self._out.show(transition)

    def pass_on(self, guest: int, item: HostItem) -> None:
        self.streams[guest].append(item)
        self._out.send(guest, item)

    # What comes in. `Garbled` is for the caller, who knows from whom it came.

    def take_deed(self, signed: Signed) -> None:
        self.witness.roster.open(signed, Deed)
        earlier, self._latest[signed.by] = self._latest.get(signed.by, signed), signed
        try:
            check_deeds(self.witness.roster, earlier, signed)
        except Cheat:
            self.close(exhibits=(earlier, signed))
            return
        # A guest whose line was lost sends its unanswered deeds again.
        if signed not in self._deeds:
            self._deeds.append(signed)
        self.go_on()

    def take_answer(self, signed: Signed, check: Callable[[Signed], object]) -> None:
        """A vote or a link."""
        try:
            if check(signed) and signed.by in self.witness.voters:
                self._answers[signed.by] = signed
        except Cheat:
            self.close(exhibits=(signed,))
            return
        self.go_on()

    def order(self, given: Input) -> bool:
        """A timeout, an alarm or a hint. It is left out unless it is due, with no entry under way."""
        if self.witness.stage != "free" or self.witness.verdict:
            return False
        assert given.kind in ("timeout", "wake", "hint")
        try:
            self._propose(Act(given.kind, seat=given.seat, data=given.data))
        except Cheat:
            return False
        self.go_on()
        return True

    def go_on(self) -> None:
        witness = self.witness
        while not (witness.verdict or self.owing):
            answers = tuple(self._answers[guest] for guest in sorted(self._answers))
            if witness.stage == "votes":
                self.take(Voted(answers))
            elif witness.stage == "links":
                self.take(Linked((self._out.own_link(witness), *answers)))
            elif not witness.count:
                self._propose(Act("setup"))
            elif self._deeds:
                self._consider(self._deeds[0])
            elif self.umpire.position.outcome:
                self.close()
            else:
                return

    def _consider(self, signed: Signed) -> None:
        """A move stays first in line until its entry is complete, and is answered then."""
        deed = self.witness.roster.open(signed, Deed)
        answer = Settled(deed.serial)
        if not self.umpire.has_done(signed.by, deed.serial):
            try:
                self.umpire.vet(signed)
            except IllegalMove as refusal:
                answer = Settled(deed.serial, refusal.code, refusal.reason)
            except Cheat:
                self.close(exhibits=(signed,))
                return
            else:
                if deed.kind != "draw":
                    self._propose(Act(deed.kind, (signed,)))
                    return
                self._take_draw_offer(signed)
        self._out.settle(self._deeds.popleft().by, answer)

    def _take_draw_offer(self, signed: Signed) -> None:
        position, self.draw_offers[signed.by] = self.umpire.position, signed
        if len(self.draw_offers) == position.seats - len(position.ledger.gone):
            self._propose(Act("draw", tuple(self.draw_offers[by] for by in sorted(self.draw_offers))))

    def _propose(self, act: Act) -> None:
        witness = self.witness
        at = max(self._out.now(), witness.rounds[-1].entry.at) if witness.count else 0
        draws = bool(self.umpire.rehearse(act, at).input.chance)
        public: Act | bytes = act
        if witness.kept and act.kind in SEALED:
            sealed = write(Act(act.kind, act.deeds, act.seat, act.data, self.umpire.salt("act")))
            self._journal.add(Sealed(sealed))
            public = self.seal(sealed)
        self.take(self.proposal(Entry(witness.count, witness.head, at, public, draws, self.umpire.before)))

    def seal(self, act: bytes) -> bytes:
        self.witness.sealed[hashed := digest("act", act)] = act
        return hashed

    def proposal(self, entry: Entry) -> Proposed:
        data = write(entry)
        return Proposed(
            entry.number, data, self._out.sign(Vote(entry.number, digest("entry", data))).signature
        )

    def close(
        self, awaited: Sequence[int] = (), cause: Cause = "silence", exhibits: Sequence[Signed] = ()
    ) -> None:
        """However a match ends, the keeper opens everything."""
        witness = self.witness
        if not witness.verdict:
            acts, ticks = tuple(witness.sealed.values()), tuple(self.ticks)
            opening = Opening(self._opening.seed, acts, self._opening.puzzles, ticks)
            closing = Closing(
                witness.count, self.umpire.before, opening, tuple(awaited), cause, tuple(exhibits)
            )
            self.take(Closed(self._out.sign(closing)))
