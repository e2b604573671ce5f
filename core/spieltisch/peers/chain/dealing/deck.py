"""The pieces that lie under everybody's locks, and the shuffle that puts them there."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial
from math import prod
from typing import Any

from spieltisch.api.opaque import Label, Opaque, choices_of, label_of, owner_of
from spieltisch.peers.chain.dealing.rounds import Circle, Round, Rounds, always, in_order, split
from spieltisch.peers.chain.dealing.seed import Seed
from spieltisch.peers.chain.keys import digest
from spieltisch.peers.crypto import locks
from spieltisch.referee.opaque.knowledge import OpaqueKnowledge
from spieltisch.referee.opaque.needs import Shuffle

Change = Callable[[int, Seed, Sequence[bytes]], Iterable[bytes]]
"""What one member makes of the points that come to it."""


class Deck:
    """A locked piece is a point that bears one lock of each member. A die is only the members' keys."""

    def __init__(self, circle: Circle, knowledge: OpaqueKnowledge) -> None:
        self._circle, self._knowledge = circle, knowledge
        self._points: dict[Label, bytes] = {}
        self._left_keys: dict[Label, int] = {}
        """The product of the keys that members have handed over as they left."""
        self._faces: dict[bytes, str] = {}
        """By their points without any lock. Each copy of a card has its own, or twins could be told."""

    def is_locked(self, opaque: Opaque) -> bool:
        """Otherwise its owner has worked it out, and has only to tell it."""
        return owner_of(opaque) is None or label_of(opaque) in self._points

    def key(self, member: int, opaque: Opaque) -> int:
        return self._circle.seeds[member].key("piece", label_of(opaque))

    def unlock(self, opaque: Opaque, keys: Iterable[int]) -> Any:
        """Its value, given the keys of all who still deal. With a wrong one it raises."""
        label = label_of(opaque)
        key = prod(keys, start=self._left_keys.get(label, 1)) % locks.ORDER
        if choices := choices_of(opaque):
            return choices[int.from_bytes(digest("die", locks.spell_key(key))) % len(choices)]
        return self._faces[locks.locked(self._points[label], locks.inverse(key))]

    def take_left_key(self, opaque: Opaque, key: int) -> None:
        self._left_keys[label_of(opaque)] = self._left_keys.get(label_of(opaque), 1) * key % locks.ORDER

    def keep(self, labels: Collection[Label]) -> None:
        self._points = {label: point for label, point in self._points.items() if label in labels}
        self._left_keys = {label: key for label, key in self._left_keys.items() if label in labels}

    def shuffle(self, need: Shuffle) -> Rounds[None]:
        """Each in turn mixes the points under one lock. Then each changes that for a lock on each piece."""
        label, members = need.label, self._circle.members
        covered = [item for item in need.items if isinstance(item, Opaque)]
        entered = yield from self._enter([item for item in covered if not self.is_locked(item)])
        points = [self._starting_point((*label, at), item, entered) for at, item in enumerate(need.items)]

        def gather(member: int, seed: Seed, points: Sequence[bytes]) -> Iterable[bytes]:
            """Covered pieces come with locks of their own, which nobody could find again after mixing."""
            key, items = seed.key("gathered", label), zip(points, need.items, strict=True)
            return (locks.locked(point, key * self._off(member, item, entered)) for point, item in items)

        def mix(_: int, seed: Seed, points: Sequence[bytes]) -> Iterable[bytes]:
            key = seed.key("mixed", label) * (locks.inverse(seed.key("gathered", label)) if covered else 1)
            order = seed.chance(label).shuffle([str(place) for place in range(len(points))])
            return (locks.locked(points[int(place)], key) for place in order)

        def lock_each(member: int, seed: Seed, points: Sequence[bytes]) -> Iterable[bytes]:
            off, pieces = locks.inverse(seed.key("mixed", label)), zip(points, need.pieces, strict=True)
            return (locks.locked(point, off * self.key(member, piece)) for point, piece in pieces)

        for change in (gather, mix, lock_each) if covered else (mix, lock_each):
            points = yield from self._pass_round(members, change, points)
        self._points.update(zip(map(label_of, need.pieces), points, strict=True))

    def lock_up(self, owner: int, pieces: Sequence[Opaque]) -> Rounds[None]:
        """Pieces that only one member knows get everybody's locks, so that they can be opened without it."""
        if not pieces:
            return
        entered = yield from self._enter(pieces)

        def lock(member: int, _: Seed, points: Sequence[bytes]) -> Iterable[bytes]:
            for point, piece in zip(points, pieces, strict=True):
                yield locks.locked(point, self.key(member, piece) * self._off(member, piece, entered))

        # The owner comes last: it is about to hand its keys over, and they must never be the only lock.
        members = sorted(self._circle.members, key=lambda member: member == owner)
        points = yield from self._pass_round(members, lock, list(entered.values()))
        self._points.update(zip(entered, points, strict=True))

    def _enter(self, pieces: Sequence[Opaque]) -> Rounds[dict[Label, bytes]]:
        """Each owner gives the points of its pieces, under a lock of its own."""
        owned: dict[int, list[Label]] = {}
        faces = sorted(set(self._faces.values()))
        for piece in pieces:
            owned.setdefault(self._member_of(piece), []).append(label := label_of(piece))
            self._faces.update((self._bare_point(label, face), face) for face in faces)

        def say(member: int) -> bytes:
            key, values = partial(self._circle.seeds[member].key, "entered"), self._knowledge.values
            points = (locks.locked(self._bare_point(one, values[one]), key(one)) for one in owned[member])
            return b"".join(points)

        if not set(owned).issubset(self._circle.members):
            raise LookupError("the rules shuffle a piece that only a member who has left knows")
        said = (yield Round(in_order(owned), say, always("shuffle"))) if owned else {}
        return {
            label: point
            for member, labels in owned.items()
            for label, point in zip(labels, split(said[member], locks.BYTES, len(labels)), strict=True)
        }

    def _pass_round(self, members: Sequence[int], change: Change, points: list[bytes]) -> Rounds[list[bytes]]:
        def say(member: int) -> bytes:
            return b"".join(change(member, self._circle.seeds[member], points))

        for member in members:
            said = yield Round((member,), say, always("shuffle"))
            points = split(said[member], locks.BYTES, len(points))
        return points

    def _starting_point(self, label: Label, item: str | Opaque, entered: dict[Label, bytes]) -> bytes:
        if not isinstance(item, Opaque):
            self._faces[point := self._bare_point(label, item)] = item
            return point
        if (label := label_of(item)) in self._left_keys:
            return locks.locked(self._points[label], locks.inverse(self._left_keys[label]))
        return entered.get(label) or self._points[label]

    def _off(self, member: int, item: str | Opaque, entered: Collection[Label]) -> int:
        """The key that takes off the lock with which a member has the item, if it has one."""
        if not isinstance(item, Opaque):
            return 1
        if label_of(item) not in entered:
            return locks.inverse(self.key(member, item))
        own = member == self._member_of(item)
        return locks.inverse(self._circle.seeds[member].key("entered", label_of(item))) if own else 1

    def _member_of(self, piece: Opaque) -> int:
        seat = owner_of(piece)
        assert seat is not None
        return self._circle.roster.member_at(seat)

    def _bare_point(self, label: Label, face: str) -> bytes:
        return locks.point_of(digest(f"face {label} {face}", self._circle.roster.id))
