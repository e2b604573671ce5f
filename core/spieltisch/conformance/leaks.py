"""Follows a match with one viewer's eyes, and looks for values that the viewer was never meant to see."""

import random
import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import astuple, replace

from spieltisch.api.errors import SpieltischError
from spieltisch.conformance.faults import Fault, who
from spieltisch.conformance.twins import HOW_TO_SHOW, redo
from spieltisch.conformance.values import Strings, renamed
from spieltisch.referee.inputs import Header, Input
from spieltisch.referee.position import Position
from spieltisch.referee.referee import Transition

_WORD = re.compile(r"[^\W_]+")
_SHORTEST_TYPED = 5
_SHORTEST_SOLUTION = 16
_MOST_INQUIRIES = 8
_PARTNERS = 12


def shuffles(given: Input) -> list[list[str]]:
    return [result for result in given.chance if isinstance(result, list)]


def _words(strings: Iterable[str]) -> set[str]:
    """The strings and their parts, so that `HT` is found in `card.HT`."""
    whole = set(strings)
    return whole.union(_WORD.findall(" ".join(whole)))


class Exposure:
    """The strings that one input brings to a viewer, and those that it leaves hidden."""

    def __init__(self, transition: Transition, viewer: int | None) -> None:
        seats = transition.position.seats
        state = Strings(transition.position.state, viewer, seats)
        # A flash, a whisper and a step exist to show something.
        meant = [e.text for e in transition.events if e.fleeting or e.text.audience is not None]
        said = [e.text.value for e in transition.events if e.text.audience is None]
        passing = Strings((meant, [step.state for step in transition.steps]), viewer, seats)
        events, history = Strings(said, viewer, seats), Strings(transition.logged, viewer, seats)
        self.hidden = Counter(state.hidden)
        self.channels = {
            "the view": _words(state.public),
            "an event": _words(events.public),
            "the history": _words(history.public),
        }
        self.granted = {*state.granted, *passing.granted, *passing.public, *events.granted, *history.granted}
        # A card that is played and turned over at once, as the last of a trick is, stays on show somewhere.
        self.granted |= self.channels["the history"] & self.channels["the view"]
        self.named = set[str]().union(*self.channels.values())


def _turned_up(value: str, before: Position, after: Position, exposure: Exposure) -> bool:
    """Whether it came into the open from a hidden place, and only a copy stays, such as one for undo."""
    if value not in exposure.channels["the view"] or not isinstance(after.state, Struct):
        return False
    if any(value in Strings(after.state, seat, after.seats).granted for seat in range(after.seats)):
        return False
    return any(
        Strings(old, None, after.seats).hidden.count(value)
        > Strings(new, None, after.seats).hidden.count(value)
        for old, new in zip(astuple(before.state), astuple(after.state), strict=False)
    )


class LeakCheck:
    """It knows a shuffle's faces, a puzzle's faces and solution, and words that were typed."""

    def __init__(self, header: Header, viewer: int | None) -> None:
        self.header = header
        self.viewer = viewer
        self.past: list[Transition] = []
        puzzle = Strings(header.puzzles, None, 0).public
        solutions = Counter(Strings([one.get("solution") for one in header.puzzles], None, 0).public)
        elsewhere = Counter(puzzle) - solutions
        self.unmistakable = {s for s in solutions if len(s) >= _SHORTEST_SOLUTION and s not in elsewhere}
        self.copies = Counter({string for string in puzzle if len(string) < _SHORTEST_SOLUTION})
        self.shown: set[str] = set()
        self.hidden: Counter[str] = Counter()
        self.inquiries = 0

    def follow(self, before: Position | None, transition: Transition) -> None:
        given, position = transition.input, transition.position
        # Without its views and scenes, which a long match could not keep.
        bare = Position(position.game, position.state, position.ledger, position.on_turn)
        self.past.append(replace(transition, position=bare))
        for order in shuffles(given):
            counts = Counter(order)
            self.copies |= counts
            self.shown -= {face for face, count in counts.items() if count == self.copies[face]}
        if before and given.move and given.seat is not None and before.offers(given.seat).patterns:
            offered = {*before.offers(given.seat).vocabulary(), *before.notes(given.seat).vocabulary()}
            typed = {token for token in given.move if len(token) >= _SHORTEST_TYPED} - offered
            self.unmistakable.update(typed, map(str.upper, typed), map(str.lower, typed))
        if position.outcome or not (self.copies or self.unmistakable):
            return
        exposure = Exposure(transition, self.viewer)
        self.shown |= exposure.granted
        # An input that deals may speak of the last deal. The exchange of two pieces checks it instead.
        dealt = not before or bool(shuffles(given))
        for value in sorted((exposure.named - self.shown) & exposure.hidden.keys()):
            stays_hidden = exposure.hidden[value] >= max(self.hidden[value], self.copies[value])
            if not stays_hidden or (before and _turned_up(value, before, position, exposure)):
                continue
            if value in self.unmistakable or (not dealt and self._follows(value, exposure)):
                where = " and ".join(name for name, words in exposure.channels.items() if value in words)
                raise Fault(
                    "secrecy",
                    f"{value!r} is hidden from {who(self.viewer)}, but stands in {where}. Wrap it in a "
                    f"`Secret` (a move's tokens by `ctx.log_as`). {HOW_TO_SHOW}",
                    where,
                )
        self.shown |= exposure.named
        self.hidden = exposure.hidden

    def _follows(self, face: str, exposure: Exposure) -> bool:
        """Whether another face is named when it takes this one's place. A call, or a cell, stays as it is."""
        if face not in self.copies or len(face) < 2 or face.isdecimal() or self.inquiries >= _MOST_INQUIRIES:
            return False
        self.inquiries += 1
        partners = sorted((self.copies.keys() & exposure.hidden.keys()) - self.shown - exposure.named)
        random.Random(face).shuffle(partners)
        for partner in partners[:_PARTNERS]:
            for rename in (False, True):
                with suppress(SpieltischError):
                    named = Exposure(self._replay(face, partner, rename), self.viewer).named
                    if face in named or partner in named:
                        return face not in named
        return False

    def _replay(self, face: str, partner: str, rename: bool) -> Transition:
        """The match with two faces exchanged; with `rename` also in the moves of seats that see them."""
        dealt = (n for n, past in enumerate(self.past) if any(face in o for o in shuffles(past.input)))
        start, swap = max(dealt, default=0), {face: partner, partner: face}
        header = replace(self.header, puzzles=renamed(self.header.puzzles, swap))
        position = self.past[start - 1].position if start else None
        for number, past in enumerate(self.past[start:], start):
            given = replace(past.input, chance=renamed(past.input.chance, swap))
            if rename and given.move and number > start:
                seen = Strings(self.past[number - 1].position.state, given.seat, past.position.seats)
                if face in seen.granted:
                    given = replace(given, move=renamed(given.move, swap))
            transition = redo(position, past.position, header, given)
            position = transition.position
        return transition
