"""The ten phases, how near a hand is to one, and what fits a meld on the table."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from spieltisch import Text, t
from spieltisch.kits.caching import cached
from spieltisch.kits.drafts import Layout
from spieltisch.kits.melds import Meld, MeldKind
from spieltisch.kits.numbered import COLOURS, JOKER, colour_of, number_of, numbered

TOP, SKIP = 12, "S"
DECK = numbered(TOP, 2) + (JOKER,) * 8 + (SKIP,) * 4

Phase = tuple[MeldKind, ...]


def _set(size: int) -> MeldKind:
    return MeldKind("set", size, TOP)


def _run(size: int) -> MeldKind:
    return MeldKind("run", size, TOP)


PHASES: tuple[Phase, ...] = (
    (_set(3), _set(3)),
    (_set(3), _run(4)),
    (_set(4), _run(4)),
    (_run(7),),
    (_run(8),),
    (_run(9),),
    (_set(4), _set(4)),
    (MeldKind("flush", 7, TOP, "same"),),
    (_set(5), _set(2)),
    (_set(5), _set(3)),
)


def describe(kind: MeldKind) -> Text:
    return t(f"part.{kind.shape}", size=kind.least)


def points(card: str) -> int:
    return {JOKER: 25, SKIP: 15}.get(card) or (5 if number_of(card) < 10 else 10)


@cached
def fitting(kind: MeldKind, meld: Meld) -> frozenset[str]:
    """The cards that can be added. A joker inside a run stays there, and one at its end moves along."""
    numbers = [number_of(card) for card in meld if card != JOKER]
    inside = range(min(numbers), max(numbers)) if kind.shape == "run" else ()
    return frozenset(
        card for card in set(DECK) if number_of(card) not in inside and not kind.fault((*meld, card))
    )


class Plan(NamedTuple):
    parts: Layout
    """The real cards that go furthest towards the phase."""
    missing: int
    """How many more it needs once the jokers are counted."""


def plan(phase: Phase, hand: tuple[str, ...]) -> Plan:
    return _plan(phase, tuple(sorted(hand)))


def complete(phase: Phase, hand: tuple[str, ...]) -> Layout | None:
    """A way to lay the phase from this hand, with as few jokers as can be, if there is any."""
    parts, missing = plan(phase, hand)
    if missing:
        return None
    filled = zip(phase, parts, strict=True)
    return tuple(kind.arrange(part + (JOKER,) * (kind.least - len(part))) for kind, part in filled)


@cached
def _plan(phase: Phase, hand: tuple[str, ...]) -> Plan:
    real = [card for card in hand if number_of(card)]
    if phase[0].shape == "flush":
        suits = ([card for card in real if colour_of(card) == colour] for colour in COLOURS)
        parts = [max(suits, key=len)[: phase[0].least]]
    else:
        parts = _fullest(phase, real)
    if len(parts) == 2 and not parts[1] and len(parts[0]) > 1:
        parts[1].append(parts[0].pop())
    short = sum(kind.least for kind in phase) - sum(map(len, parts)) - hand.count(JOKER)
    return Plan(tuple(map(tuple, parts)), max(short, parts.count([])))


def _fullest(phase: Phase, real: list[str]) -> list[list[str]]:
    by_number: dict[int, list[str]] = {}
    for card in real:
        by_number.setdefault(number_of(card), []).append(card)
    # Each card is one bit, so that every pair of parts is counted by an `or`.
    cards = [card for number in sorted(by_number) for card in by_number[number]]
    places = {
        number: range(first := cards.index(same[0]), first + len(same)) for number, same in by_number.items()
    }
    choices = [list(_choices(kind, places, from_end=index > 0)) or [0] for index, kind in enumerate(phase)]
    best = max(product(*choices), key=lambda parts: (parts[0] | parts[-1]).bit_count())
    masks = (best[0], *(part & ~best[0] for part in best[1:]))
    return [[card for place, card in enumerate(cards) if mask >> place & 1] for mask in masks]


def _choices(kind: MeldKind, places: dict[int, range], from_end: bool) -> Iterator[int]:
    """Two parts take a number's cards from opposite ends, so they overlap only where there are too few."""
    size = kind.least if kind.shape == "set" else 1
    bits = {
        number: sum(1 << place for place in (same[-size:] if from_end else same[:size]))
        for number, same in places.items()
    }
    if kind.shape == "set":
        yield from bits.values()
    else:
        row = [bits.get(number, 0) for number in range(TOP, 0, -1)]
        yield from (sum(row[start : start + kind.least]) for start in range(TOP - kind.least + 1))
