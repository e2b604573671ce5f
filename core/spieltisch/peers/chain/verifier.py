"""Takes in a match's log item by item, checks each, and comes to a verdict."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from spieltisch.api.errors import IllegalMove
from spieltisch.api.game import AnyGame
from spieltisch.api.options import read_options
from spieltisch.api.outcome import Outcome
from spieltisch.peers.chain.documents import (
    HOST,
    Cause,
    ChainEntry,
    Cheat,
    Closed,
    Closing,
    Founded,
    Garbled,
    GivenUp,
    HashLink,
    Item,
    Linked,
    MatchTerms,
    OpenedSecrets,
    Payload,
    Proposed,
    Shown,
    Signed,
    SignedAction,
    Verdict,
    Vote,
    Voted,
    read,
    write,
)
from spieltisch.peers.chain.keys import Roster, digest, link_before
from spieltisch.peers.chain.replica import Replica, check_timeout, needs_keeper
from spieltisch.peers.chain.views import SeatView, transition_of
from spieltisch.referee.inputs import Input
from spieltisch.referee.referee import Transition, seat_game
from spieltisch.referee.storage import OtherRules
from spieltisch.table.clock import Clock

SEALED = ("move", "wake", "hint")
"""The payloads of which a keeper gives only the hash."""


def game_for(terms: MatchTerms, games: Mapping[str, type[AnyGame]]) -> AnyGame:
    game = games.get(terms.game)
    if game is None or game.version != terms.version:
        installed = f"version {game.version} is installed" if game else "that game is not installed"
        raise OtherRules(f"the match is of {terms.game!r} in version {terms.version}, and {installed}")
    if game.revision < terms.revision:
        raise OtherRules(f"the match needs a newer revision of {terms.game!r}; upgrade its package")
    seated = seat_game(game, read_options(game.options_type, terms.options), terms.seats)
    seated.revision = terms.revision
    return seated


@dataclass
class Proposal:
    """One entry on its way into the chain."""

    entry: ChainEntry
    digest: bytes
    quote: bytes
    rehearsal: tuple[Payload, Transition] | None = None
    links: tuple[bytes, ...] = ()


class ChainVerifier:
    def __init__(
        self,
        founded: Founded,
        games: Mapping[str, type[AnyGame]],
        seed: bytes | None = None,
        puzzles: Iterable[Any] = (),
    ) -> None:
        """A keeper gives its seed and puzzles. Others are blind to a game with secrets until its audit."""
        self.roster = roster = Roster(founded)
        self.game = game = game_for(roster.header.terms, games)
        self.kept = needs_keeper(game) and not roster.header.terms.dealt
        self.replica: Replica | None = None
        if seed or not self.kept:
            self.replica = Replica(roster, game, seed if self.kept else None, puzzles)
        self.items: list[Item] = [founded]
        self.proposals: list[Proposal] = []
        self.count = 0
        """The entries that are complete. One more may be under way."""
        self.phase: Literal["free", "votes", "links", "rounds", "seeds"] = "free"
        self.voters = list(range(len(roster.members)))
        self.drawn = 0
        self.sealed: dict[bytes, bytes] = {}
        """The keeper's payloads by their hashes, as far as they are known here."""
        self.inputs: list[Input] = []
        self.outcome: Outcome | None = None
        self.verdict: Verdict | None = None
        self.view: tuple[SeatView, bytes] | None = None
        """What the keeper has shown of the last complete entry, with its hash."""
        self._links = [member.anchor for member in roster.members]

    @property
    def head(self) -> bytes:
        return self.proposals[self.count - 1].digest if self.count else self.roster.id

    @property
    def clock(self) -> Clock:
        if self.replica:
            return self.replica.clock
        control = self.roster.header.terms.control
        return self.view[0].clock(control) if self.view else Clock(control)

    @property
    def awaits_view(self) -> bool:
        return bool(self.count and not (self.replica or self.view))

    @property
    def halted(self) -> bool:
        """The match cannot go on here, and only its audit can tell why."""
        return False

    @property
    def vote(self) -> Vote:
        """What a guest signs for the entry that is under way."""
        return Vote(self.count, self.proposals[-1].digest, self.proposals[-1].quote)

    def shown_to(self, member: int) -> bytes:
        """The hash of what the member knows of the last entry."""
        return self.replica.shown_to(member) if self.replica else self.view[1] if self.view else bytes(32)

    def to_sign(self, member: int, action: SignedAction) -> SignedAction:
        """An own member's action as the others may see it."""
        return action

    def take(self, item: Item) -> Transition | None:
        """The transition that the item completes, if any. A cheat becomes the verdict.

        `Garbled` leaves everything as it was.
        """
        transition = None
        if self.verdict:
            raise Garbled("the match is already closed")
        try:
            transition = self._follow(item)
        except Cheat as cheat:
            self.inputs = self._known_inputs()
            self.verdict = Verdict("cheat", (cheat.member,), cheat.foul)
        self.items.append(item)
        return transition

    def _follow(self, item: Item) -> Transition | None:
        match item:
            case Proposed():
                self._propose(item)
            case Voted(votes) if self.phase == "votes":
                return self._count(votes)
            case Linked(links) if self.phase == "links":
                return self._draw(links)
            case Shown(view) if self.phase == "free" and not (self.replica or self.view):
                return self._see(view)
            case Closed(closing):
                self._close(self.roster.open(closing, Closing, HOST))
            case GivenUp(awaited, cause):
                self._conclude(awaited, cause)
            case _:
                raise Garbled(f"{type(item).__name__.lower()!r} has come out of turn")
        return None

    def _known_inputs(self) -> list[Input]:
        return self.replica.inputs if self.replica else []

    # An entry's way: proposed by the host, signed by all, and then given its chance.

    def _propose(self, proposed: Proposed) -> None:
        number, hashed = proposed.number, digest("entry", proposed.entry)
        if not self.roster.has_signed(HOST, write(Vote(number, hashed)), proposed.signature):
            raise Garbled("an entry does not bear the host's signature")
        if number < len(self.proposals) and self.proposals[number].digest != hashed:
            raise Cheat(HOST, "two_entries")
        if number != self.count or self.phase != "free":
            raise Garbled(f"entry {number} has come out of turn")
        entry = _hosts(proposed.entry, ChainEntry)
        if entry.number != number or entry.previous != self.head:
            raise Cheat(HOST, "replayed" if entry.number < number else "two_entries")
        if entry.at < self.proposals[-1].entry.at if number else entry.at:
            raise Cheat(HOST, "malformed")
        proposal = Proposal(entry, hashed, proposed.signature)
        self._compare(entry.before)
        self._prepare(proposal)
        self.proposals.append(proposal)
        self.phase = "votes"

    def _prepare(self, proposal: Proposal) -> None:
        entry = proposal.entry
        if self.replica:
            proposal.rehearsal = self._rehearse(self.replica, entry)
        elif isinstance(entry.payload, Payload):
            self._check_blindly(entry.payload, entry.at)

    def _compare(self, before: tuple[bytes, ...]) -> None:
        if self.replica and before != self.replica.before:
            raise Cheat(HOST, "view" if self.kept else "state")
        if self.view and not self.replica:
            guest = self.roster.member_at(self.view[0].seat or 0) - 1
            if before[guest : guest + 1] != (self.view[1],):
                raise Cheat(HOST, "view")

    def _rehearse(self, replica: Replica, entry: ChainEntry) -> tuple[Payload, Transition]:
        payload = entry.payload
        if isinstance(payload, bytes):
            payload = _hosts(self.sealed.get(payload, b""), Payload)
            if payload.kind not in SEALED:
                raise Cheat(HOST, "timeout" if payload.kind == "timeout" else "malformed")
        rehearsal = replica.rehearse(payload, entry.at)
        if entry.draws != bool(rehearsal.input.chance):
            raise Cheat(HOST, "chance")
        return payload, rehearsal

    def _check_blindly(self, payload: Payload, at: int) -> None:
        try:
            kinds = [self.roster.open(action, SignedAction).kind for action in payload.actions]
        except Garbled:
            raise Cheat(HOST, "forged") from None
        if payload.kind == "resign" and kinds != ["resign"]:
            raise Cheat(HOST, "forged")
        if payload.kind == "timeout" and self.view:
            check_timeout(self.clock, payload, at)

    def check_vote(self, signed: Signed) -> bool:
        """Whether a guest's vote is for the entry that waits for it, and not for an earlier one."""
        vote = self.roster.open(signed, Vote)
        known = self.proposals[vote.number] if vote.number < len(self.proposals) else None
        if known and (known.digest, known.quote) == (vote.digest, vote.quote):
            return self.phase == "votes" and vote.number == self.count
        if signed.by == HOST:
            raise Garbled("the host's vote stands among the guests'")
        if not self.roster.has_signed(HOST, write(Vote(vote.number, vote.digest)), vote.quote):
            raise Cheat(signed.by, "vote")
        if known and known.digest != vote.digest:
            raise Cheat(HOST, "two_entries")
        raise Garbled("a vote is for an entry that has not been proposed here")

    def check_link(self, signed: Signed) -> bytes | None:
        """A member's next link, or None if it is one for an earlier entry."""
        link = self.roster.open(signed, HashLink)
        if self.phase != "links" or link.number != self.count:
            return None
        if link_before(link.value) != self._links[signed.by]:
            raise Cheat(signed.by, "chance")
        return link.value

    def _count(self, votes: tuple[Signed, ...]) -> Transition | None:
        if [vote.by for vote in votes if self.check_vote(vote)] != self.voters[1:]:
            raise Garbled("an entry lacks a vote")
        if self.proposals[-1].entry.draws:
            self.phase = "links"
            return None
        return self._complete()

    def _draw(self, links: tuple[Signed, ...]) -> Transition | None:
        values = [(link.by, value) for link in links if (value := self.check_link(link))]
        if [member for member, _ in values] != self.voters:
            raise Garbled("an entry lacks a link")
        for member, value in values:
            self._links[member] = value
        self.proposals[-1].links = tuple(value for _, value in values)
        self.drawn += 1
        return self._complete()

    def _complete(self) -> Transition | None:
        last = self.proposals[-1]
        rehearsal, last.rehearsal = last.rehearsal, None
        self.count, self.phase, self.view = self.count + 1, "free", None
        if gone := self._departed(last.entry.payload):
            self.voters = [voter for voter in self.voters if voter != gone]
        return self.replica.apply(*rehearsal, last.links) if self.replica and rehearsal else None

    def _departed(self, payload: Payload | bytes) -> int | None:
        """The member who has resigned, or whose bank is empty. A guest who is out need not stay to vote."""
        match payload:
            case Payload("resign", actions):
                return actions[0].by
            case Payload("timeout", seat=int(seat)) if self.roster.header.terms.bank:
                return self.roster.member_at(seat)
        return None

    def _see(self, signed: Signed) -> Transition:
        view = self.roster.open(signed, SeatView, HOST)
        if view.ledger.inputs != self.count or view.seat is None:
            raise Garbled("a view is of another entry")
        transition = transition_of(view, self.game)
        self.view = view, digest("sight", signed.body)
        return transition

    # The end.

    def _close(self, closing: Closing) -> None:
        if closing.count != self.count:
            raise Garbled("the closing is of another entry")
        self._compare(closing.before)
        replica = self.replica or self._audit(closing.opening)
        self._compare(closing.before)
        if closing.exhibits:
            self._examine(replica, closing.exhibits)
            raise Cheat(HOST, "accusation")
        self._conclude_closing(closing)

    def _conclude_closing(self, closing: Closing) -> None:
        self._conclude(closing.awaited, closing.cause, closing.opening.ticks)

    def _audit(self, opening: OpenedSecrets) -> Replica:
        """Play the whole match again from the keeper's seed, and compare all that it has shown."""
        if digest("seed", opening.seed) != self.roster.header.seed:
            raise Cheat(HOST, "chance")
        self.sealed = {digest("act", payload): payload for payload in opening.payloads}
        self.replica = replica = Replica(self.roster, self.game, opening.seed, opening.puzzles)
        for past in self.proposals[: self.count]:
            self._compare(past.entry.before)
            try:
                replica.apply(*self._rehearse(replica, past.entry), past.links)
            except (LookupError, TypeError, ValueError):
                # The keeper ran these rules without a fault, so it has not opened what it ran them on.
                raise Cheat(HOST, "malformed") from None
        return replica

    def _examine(self, replica: Replica, exhibits: tuple[Signed, ...]) -> None:
        """Raise what the host says that it has found."""
        try:
            first, *others = (read(signed.body, SignedAction | Vote | HashLink) for signed in exhibits)
            match first, *others:
                case [SignedAction(), SignedAction()]:
                    check_actions(self.roster, *exhibits)
                case [SignedAction()]:
                    replica.check_action(exhibits[0])
                case [Vote()]:
                    self.check_vote(exhibits[0])
                case [HashLink()]:
                    self.check_link(exhibits[0])
        except (Garbled, IllegalMove):
            return

    def _conclude(self, awaited: tuple[int, ...], cause: Cause, ticks: Iterable[Input] = ()) -> None:
        if self.replica and self.count:
            self.inputs, outcome = list(self.replica.inputs), self.replica.position.outcome
            for transition in self.replica.run_on(ticks, self.replica.position):
                self.inputs.append(transition.input)
                outcome = transition.position.outcome
            self.outcome = outcome
        self.verdict = Verdict("fair") if self.outcome else self._abandoned(awaited, cause)

    def _abandoned(self, awaited: tuple[int, ...], cause: Cause) -> Verdict:
        named = tuple(member for member in range(len(self.roster.members)) if member in awaited)
        return Verdict("abandoned", named or (HOST,), cause)


def check_actions(roster: Roster, one: Signed, other: Signed) -> None:
    """A member signs one action with each serial number."""
    same = (
        one.by == other.by
        and roster.open(one, SignedAction).serial == roster.open(other, SignedAction).serial
    )
    if same and one.body != other.body:
        raise Cheat(one.by, "two_moves")


def _hosts(data: bytes, kind: Any) -> Any:
    """Read what the host has signed to be of that kind."""
    try:
        return read(data, kind)
    except Garbled:
        raise Cheat(HOST, "malformed") from None
