"""Takes in a match's log item by item, checks each, and comes to a verdict."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from spieltisch.api.errors import IllegalMove
from spieltisch.api.game import AnyGame
from spieltisch.api.options import read_options
from spieltisch.api.outcome import Outcome
from spieltisch.chain.documents import (
    HOST,
    Act,
    Cause,
    Cheat,
    Closed,
    Closing,
    Deed,
    Entry,
    Founded,
    Garbled,
    GivenUp,
    Item,
    Link,
    Linked,
    Opening,
    Proposed,
    Shown,
    Signed,
    Terms,
    Verdict,
    Vote,
    Voted,
    read,
    write,
)
from spieltisch.chain.keys import Roster, digest, link_before
from spieltisch.chain.sights import Sight, transition_of
from spieltisch.chain.umpire import Umpire, check_timeout, needs_keeper
from spieltisch.referee.inputs import Input
from spieltisch.referee.referee import Transition, seat_game
from spieltisch.referee.storage import OtherRules

SEALED = ("move", "wake", "hint")
"""The acts of which a keeper gives only the hash."""


def game_for(terms: Terms, games: Mapping[str, type[AnyGame]]) -> AnyGame:
    game = games.get(terms.game)
    if game is None or game.version != terms.version:
        installed = f"version {game.version} is installed" if game else "that game is not installed"
        raise OtherRules(f"the match is of {terms.game!r} in version {terms.version}, and {installed}")
    return seat_game(game, read_options(game.options_type, terms.options), terms.seats)


@dataclass
class Round:
    """One entry on its way into the chain."""

    entry: Entry
    digest: bytes
    quote: bytes
    rehearsal: tuple[Act, Transition] | None = None
    links: tuple[bytes, ...] = ()


class Witness:
    def __init__(
        self,
        founded: Founded,
        games: Mapping[str, type[AnyGame]],
        seed: bytes | None = None,
        puzzles: Iterable[Any] = (),
    ) -> None:
        """A keeper gives its seed and puzzles. Others are blind to a game with secrets until its audit."""
        self.roster = roster = Roster(founded)
        self.game = game = game_for(roster.charter.terms, games)
        self.kept = needs_keeper(game)
        self.umpire: Umpire | None = None
        if seed or not self.kept:
            self.umpire = Umpire(roster, game, seed if self.kept else None, puzzles)
        self.items: list[Item] = [founded]
        self.rounds: list[Round] = []
        self.count = 0
        """The entries that are complete. One more may be under way."""
        self.stage: Literal["free", "votes", "links"] = "free"
        self.voters = list(range(len(roster.members)))
        self.drawn = 0
        self.sealed: dict[bytes, bytes] = {}
        """The keeper's acts by their hashes, as far as they are known here."""
        self.inputs: list[Input] = []
        self.outcome: Outcome | None = None
        self.verdict: Verdict | None = None
        self.sight: tuple[Sight, bytes] | None = None
        """What the keeper has shown of the last complete entry, with its hash."""
        self._links = [member.anchor for member in roster.members]

    @property
    def head(self) -> bytes:
        return self.rounds[self.count - 1].digest if self.count else self.roster.id

    @property
    def deadlines(self) -> dict[int, int]:
        return self.umpire.deadlines if self.umpire else self.sight[0].deadlines if self.sight else {}

    def take(self, item: Item) -> Transition | None:
        """The transition that the item completes, if any. A cheat becomes the verdict.

        `Garbled` leaves everything as it was.
        """
        transition = None
        try:
            match item:
                case _ if self.verdict:
                    raise Garbled("the match is already closed")
                case Proposed():
                    self._propose(item)
                case Voted(votes) if self.stage == "votes":
                    transition = self._count(votes)
                case Linked(links) if self.stage == "links":
                    transition = self._draw(links)
                case Shown(sight) if self.stage == "free" and not (self.umpire or self.sight):
                    transition = self._see(sight)
                case Closed(closing):
                    self._close(self.roster.open(closing, Closing, HOST))
                case GivenUp(awaited, cause):
                    self._conclude(awaited, cause)
                case _:
                    raise Garbled(f"{type(item).__name__.lower()!r} has come out of turn")
        except Cheat as cheat:
            self.inputs = self.umpire.inputs if self.umpire else []
            self.verdict = Verdict("cheat", (cheat.member,), cheat.foul)
        self.items.append(item)
        return transition

    # An entry's way: proposed by the host, signed by all, and then given its chance.

    def _propose(self, proposed: Proposed) -> None:
        number, hashed = proposed.number, digest("entry", proposed.entry)
        if not self.roster.has_signed(HOST, write(Vote(number, hashed)), proposed.signature):
            raise Garbled("an entry does not bear the host's signature")
        if number < len(self.rounds) and self.rounds[number].digest != hashed:
            raise Cheat(HOST, "two_entries")
        if number != self.count or self.stage != "free":
            raise Garbled(f"entry {number} has come out of turn")
        entry = _hosts(proposed.entry, Entry)
        if entry.number != number or entry.previous != self.head:
            raise Cheat(HOST, "replayed" if entry.number < number else "two_entries")
        if entry.at < self.rounds[-1].entry.at if number else entry.at:
            raise Cheat(HOST, "malformed")
        next_round = Round(entry, hashed, proposed.signature)
        self._compare(entry.before)
        if self.umpire:
            next_round.rehearsal = self._rehearse(self.umpire, entry)
        elif isinstance(entry.act, Act):
            self._check_blindly(entry.act, entry.at)
        self.rounds.append(next_round)
        self.stage = "votes"

    def _compare(self, before: tuple[bytes, ...]) -> None:
        if self.umpire and before != self.umpire.before:
            raise Cheat(HOST, "view" if self.kept else "state")
        if self.sight and not self.umpire:
            guest = self.roster.member_at(self.sight[0].seat or 0) - 1
            if before[guest : guest + 1] != (self.sight[1],):
                raise Cheat(HOST, "view")

    def _rehearse(self, umpire: Umpire, entry: Entry) -> tuple[Act, Transition]:
        act = entry.act
        if isinstance(act, bytes):
            act = _hosts(self.sealed.get(act, b""), Act)
            if act.kind not in SEALED:
                raise Cheat(HOST, "timeout" if act.kind == "timeout" else "malformed")
        rehearsal = umpire.rehearse(act, entry.at)
        if entry.draws != bool(rehearsal.input.chance):
            raise Cheat(HOST, "chance")
        return act, rehearsal

    def _check_blindly(self, act: Act, at: int) -> None:
        try:
            kinds = [self.roster.open(deed, Deed).kind for deed in act.deeds]
        except Garbled:
            raise Cheat(HOST, "forged") from None
        if act.kind == "resign" and kinds != ["resign"]:
            raise Cheat(HOST, "forged")
        if act.kind == "timeout" and self.sight:
            check_timeout(self.deadlines, act, at)

    def check_vote(self, signed: Signed) -> bool:
        """Whether a guest's vote is for the entry that waits for it, and not for an earlier one."""
        vote = self.roster.open(signed, Vote)
        known = self.rounds[vote.number] if vote.number < len(self.rounds) else None
        if known and (known.digest, known.quote) == (vote.digest, vote.quote):
            return self.stage == "votes" and vote.number == self.count
        if signed.by == HOST:
            raise Garbled("the host's vote stands among the guests'")
        if not self.roster.has_signed(HOST, write(Vote(vote.number, vote.digest)), vote.quote):
            raise Cheat(signed.by, "vote")
        if known and known.digest != vote.digest:
            raise Cheat(HOST, "two_entries")
        raise Garbled("a vote is for an entry that has not been proposed here")

    def check_link(self, signed: Signed) -> bytes | None:
        """A member's next link, or None if it is one for an earlier entry."""
        link = self.roster.open(signed, Link)
        if self.stage != "links" or link.number != self.count:
            return None
        if link_before(link.value) != self._links[signed.by]:
            raise Cheat(signed.by, "chance")
        return link.value

    def _count(self, votes: tuple[Signed, ...]) -> Transition | None:
        if [vote.by for vote in votes if self.check_vote(vote)] != self.voters[1:]:
            raise Garbled("an entry lacks a vote")
        if self.rounds[-1].entry.draws:
            self.stage = "links"
            return None
        return self._complete()

    def _draw(self, links: tuple[Signed, ...]) -> Transition | None:
        values = [(link.by, value) for link in links if (value := self.check_link(link))]
        if [member for member, _ in values] != self.voters:
            raise Garbled("an entry lacks a link")
        for member, value in values:
            self._links[member] = value
        self.rounds[-1].links = tuple(value for _, value in values)
        self.drawn += 1
        return self._complete()

    def _complete(self) -> Transition | None:
        last = self.rounds[-1]
        rehearsal, last.rehearsal = last.rehearsal, None
        self.count, self.stage, self.sight = self.count + 1, "free", None
        if isinstance(act := last.entry.act, Act) and act.kind == "resign":
            self.voters = [voter for voter in self.voters if voter == HOST or voter != act.deeds[0].by]
        return self.umpire.apply(*rehearsal, last.links) if self.umpire and rehearsal else None

    def _see(self, signed: Signed) -> Transition:
        sight = self.roster.open(signed, Sight, HOST)
        if sight.ledger.inputs != self.count or sight.seat is None:
            raise Garbled("a view is of another entry")
        transition = transition_of(sight, self.game)
        self.sight = sight, digest("sight", signed.body)
        return transition

    # The end.

    def _close(self, closing: Closing) -> None:
        if closing.count != self.count:
            raise Garbled("the closing is of another entry")
        self._compare(closing.before)
        umpire = self.umpire or self._audit(closing.opening)
        self._compare(closing.before)
        if closing.exhibits:
            self._examine(umpire, closing.exhibits)
            raise Cheat(HOST, "accusation")
        self._conclude(closing.awaited, closing.cause, closing.opening.ticks)

    def _audit(self, opening: Opening) -> Umpire:
        """Play the whole match again from the keeper's seed, and compare all that it has shown."""
        if digest("seed", opening.seed) != self.roster.charter.seed:
            raise Cheat(HOST, "chance")
        self.sealed = {digest("act", act): act for act in opening.acts}
        self.umpire = umpire = Umpire(self.roster, self.game, opening.seed, opening.puzzles)
        for past in self.rounds[: self.count]:
            self._compare(past.entry.before)
            try:
                umpire.apply(*self._rehearse(umpire, past.entry), past.links)
            except (LookupError, TypeError, ValueError):
                # The keeper ran these rules without a fault, so it has not opened what it ran them on.
                raise Cheat(HOST, "malformed") from None
        return umpire

    def _examine(self, umpire: Umpire, exhibits: tuple[Signed, ...]) -> None:
        """Raise what the host says that it has found."""
        try:
            first, *others = (read(signed.body, Deed | Vote | Link) for signed in exhibits)
            match first, *others:
                case [Deed(), Deed()]:
                    check_deeds(self.roster, *exhibits)
                case [Deed()]:
                    umpire.vet(exhibits[0])
                case [Vote()]:
                    self.check_vote(exhibits[0])
                case [Link()]:
                    self.check_link(exhibits[0])
        except (Garbled, IllegalMove):
            return

    def _conclude(self, awaited: tuple[int, ...], cause: Cause, ticks: Iterable[Input] = ()) -> None:
        if self.umpire and self.count:
            self.inputs, outcome = list(self.umpire.inputs), self.umpire.position.outcome
            for transition in self.umpire.run_on(ticks):
                self.inputs.append(transition.input)
                outcome = transition.position.outcome
            self.outcome = outcome
        named = tuple(member for member in range(len(self.roster.members)) if member in awaited)
        self.verdict = Verdict("fair") if self.outcome else Verdict("abandoned", named or (HOST,), cause)


def check_deeds(roster: Roster, one: Signed, other: Signed) -> None:
    """A member signs one deed with each serial number."""
    same = one.by == other.by and roster.open(one, Deed).serial == roster.open(other, Deed).serial
    if same and one.body != other.body:
        raise Cheat(one.by, "two_moves")


def _hosts(data: bytes, kind: Any) -> Any:
    """Read what the host has signed to be of that kind."""
    try:
        return read(data, kind)
    except Garbled:
        raise Cheat(HOST, "malformed") from None
