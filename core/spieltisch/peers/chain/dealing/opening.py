"""One round that opens values: each speaker gives its share of each, openly or sealed for one member."""

from collections import defaultdict
from typing import Any

from spieltisch.api.opaque import Label, Opaque, label_of, owner_of
from spieltisch.peers.chain.dealing.deck import Deck
from spieltisch.peers.chain.dealing.rounds import Circle, Round, Rounds, in_order
from spieltisch.peers.chain.dealing.seed import seal, unseal
from spieltisch.peers.chain.documents import Foul, Plain, read, write
from spieltisch.peers.crypto import locks
from spieltisch.referee.opaque.knowledge import OpaqueKnowledge
from spieltisch.referee.opaque.needs import Opening
from spieltisch.referee.opaque.telling import Vocabulary

Receiver = int | None
"""A member, or everyone."""


class Shares(Plain, frozen=True):
    shares: list[Any]


class Parts(Plain, frozen=True):
    """What one speaker says: its `Shares` for each receiver."""

    parts: list[bytes]


class OpeningRound:
    """A share of a locked piece or a die is a key. What a seat has worked out has one share: its value."""

    def __init__(
        self,
        circle: Circle,
        deck: Deck,
        knowledge: OpaqueKnowledge,
        words: Vocabulary,
        openings: list[Opening],
    ) -> None:
        self._circle, self._deck, self._knowledge, self._words = circle, deck, knowledge, words
        self._occasion = circle.transcript
        self._is_move = openings[0].reason == "move"
        self._wanted: dict[Receiver, list[Opaque]] = defaultdict(list)
        self._owed: dict[int, dict[Receiver, list[Opaque]]] = defaultdict(lambda: defaultdict(list))
        """By speaker, in the order of the parts of its message."""
        for opaque, to, *_ in openings:
            for receiver in (None,) if to is None else map(circle.roster.member_at, sorted(to)):
                self._wanted[receiver].append(opaque)
                for speaker in self._sharers(opaque):
                    if speaker != receiver:
                        self._owed[speaker][receiver].append(opaque)

    def run(self) -> Rounds[None]:
        speakers = in_order(self._owed)
        said = (yield Round(speakers, self._say, self._foul, self._is_move)) if speakers else {}
        parts = {
            speaker: dict(zip(self._owed[speaker], read(said[speaker], Parts).parts, strict=True))
            for speaker in speakers
        }
        for opaque, value in zip(self._wanted[None], self._values(None, parts), strict=True):
            self._knowledge.publish(opaque, value)
        for own in self._circle.seeds.keys() & self._wanted.keys():
            with self._knowledge.in_private():
                self._knowledge.learn(self._wanted[own], self._values(own, parts))

    def _sharers(self, opaque: Opaque) -> list[int]:
        if self._deck.is_locked(opaque):
            return self._circle.members
        if (owner := self._circle.roster.member_at(owner_of(opaque) or 0)) not in self._circle.members:
            raise LookupError("the rules need what only a member who has left knows")
        return [owner]

    def _say(self, speaker: int) -> bytes:
        parts = []
        for receiver, opaques in self._owed[speaker].items():
            part = write(Shares([self._share(speaker, opaque) for opaque in opaques]))
            parts.append(part if receiver is None else seal(self._key(speaker, speaker, receiver), part))
        return write(Parts(parts))

    def _share(self, speaker: int, opaque: Opaque) -> Any:
        if self._deck.is_locked(opaque):
            return locks.spell_key(self._deck.key(speaker, opaque))
        return self._words.spell(self._knowledge.values[label_of(opaque)])

    def _values(self, receiver: Receiver, parts: dict[int, dict[Receiver, bytes]]) -> list[Any]:
        shares: dict[Label, list[Any]] = defaultdict(list)
        for speaker, said in parts.items():
            if (part := said.get(receiver)) is not None:
                plain = part if receiver is None else unseal(self._key(receiver, speaker, receiver), part)
                owed = self._owed[speaker][receiver]
                for opaque, share in zip(owed, read(plain, Shares).shares, strict=True):
                    shares[label_of(opaque)].append(share)
        return [self._value(opaque, shares[label_of(opaque)], receiver) for opaque in self._wanted[receiver]]

    def _value(self, opaque: Opaque, shares: list[Any], receiver: Receiver) -> Any:
        if not self._deck.is_locked(opaque):
            return self._words.read(shares[0])
        own = [self._deck.key(member, opaque) for member in self._circle.members if member == receiver]
        return self._deck.unlock(opaque, [*own, *map(locks.read_key, shares)])

    def _key(self, own: int, speaker: int, receiver: int) -> bytes:
        return self._circle.pair_key(own, speaker, receiver, self._occasion)

    def _foul(self, speaker: int) -> Foul:
        if self._is_move:
            return "illegal"
        owed = (opaque for opaques in self._owed[speaker].values() for opaque in opaques)
        return "key" if all(map(self._deck.is_locked, owed)) else "answer"
