"""Laying pieces out in private, and making the result public with one move.

The notes are `PIECE… PLACE`, `reset` and `suggest`. A piece in the hand goes by its name, and one in the
second group by `R7@2`. The places are the groups, `new` and `hand`.

The move is `lay R1 R2 R3 / B7 G7 W done`. It names every group, so a program needs no notes, and
a draft's button just carries it. The words are the shared texts `draft.*`.
"""

import random
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from itertools import chain

from msgspec import Struct

from spieltisch.api.moves import Choose, Move, Offer, Pattern
from spieltisch.api.text import Text, t
from spieltisch.kits.numbered import spoken
from spieltisch.kits.tuples import without
from spieltisch.scene import Button

__all__ = ["LAY", "Draft", "LayOffer", "Layout", "lay_move", "layout_of", "miscount", "pieces_of"]

Layout = tuple[tuple[str, ...], ...]

LAY = "lay"
BREAK = "/"
DONE = "done"
MOST_AT_ONCE = 13
"""The pieces that one note can move."""


def pieces_of(layout: Layout) -> tuple[str, ...]:
    return tuple(chain.from_iterable(layout))


def lay_move(layout: Layout) -> Move:
    return (LAY, *[token for group in layout if group for token in (BREAK, *group)][1:], DONE)


def layout_of(move: Move) -> Layout:
    groups = " ".join(move[1:-1]).upper().split(BREAK)
    return tuple(pieces for group in groups if (pieces := tuple(group.split())))


def miscount(layout: Layout, table: Layout, hand: Iterable[str], known: Collection[str]) -> Text | None:
    """The reason against a layout that is not the whole table and some of the hand."""
    laid, before = Counter(pieces_of(layout)), Counter(pieces_of(table))
    if strange := [piece for piece in laid if piece not in known]:
        return t("draft.unknown", name=strange[0][:12])
    if added := laid - before - Counter(hand):
        return t("draft.added", piece=spoken(next(iter(added))))
    if lost := before - laid:
        return t("draft.lost", piece=spoken(next(iter(lost))))
    return None


class _Ending(Pattern):
    """A long choice and one last token. Looking at that first turns most other moves away cheaply."""

    __slots__ = ()

    def fit(self, move: Move) -> Move | None:
        last = self.parts[-1]
        endings = last.tokens if isinstance(last, Choose) else (last,)
        return super().fit(move) if len(move) > 1 and move[-1] in endings else None


class LayOffer(_Ending):
    """The public move, over the pieces that it may name. `check` is given the layout."""

    __slots__ = ()

    def __init__(
        self, pieces: tuple[str, ...], check: Callable[[Layout], Text | None], example: Layout
    ) -> None:
        tokens = (*pieces, *[BREAK] * len(pieces))
        body = Choose(tokens, 0, len(tokens), ordered=True)
        super().__init__(
            LAY, body, DONE, check=lambda move: check(layout_of(move)), example=lay_move(example)
        )

    def sample(self, rng: random.Random, tries: int = 8) -> Move:
        # Pieces in a random order next to never make melds.
        return self.example


class Draft(Struct, frozen=True):
    """One seat's work in progress. A state keeps only `groups`, in a private `Secret`."""

    groups: Layout
    hand: tuple[str, ...]
    """With the pieces that are in the draft."""
    table: Layout = ()
    """What lay there before. These pieces can be moved about, but never to the hand."""
    place: str = "m"
    """The groups are called `m1`, `m2` and so on."""
    locked: int = 0
    """So many groups at the start cannot be touched."""
    fixed: bool = False
    """There are no new groups, and an empty one stays."""

    @property
    def laid(self) -> tuple[str, ...]:
        """What has come from the hand."""
        return without(pieces_of(self.groups), pieces_of(self.table))

    @property
    def rack(self) -> tuple[str, ...]:
        """What is still in the hand."""
        return without(self.hand, self.laid)

    @property
    def touched(self) -> bool:
        return any(self.groups) and self.groups != self.table

    def name(self, index: int) -> str:
        return f"{self.place}{index + 1}"

    @staticmethod
    def token(piece: str, index: int) -> str:
        return f"{piece}@{index + 1}"

    def notes(self, suggestion: Layout | None) -> list[Offer]:
        free = range(self.locked, len(self.groups))
        pieces = (*self.rack, *(self.token(piece, index) for index in free for piece in self.groups[index]))
        places = (*map(self.name, free), *["new"] * (not self.fixed), *["hand"] * self.touched)
        shift = _Ending(Choose(pieces, 1, MOST_AT_ONCE), Choose(places), check=self.taken_back)
        return [shift, *["reset"] * self.touched, *["suggest"] * self._differs(suggestion)]

    def _differs(self, suggestion: Layout | None) -> bool:
        return suggestion is not None and suggestion != self.groups

    def taken_back(self, note: Move) -> Text | None:
        """The reason against any tokens that would bring a piece of the table to the hand."""
        if note[-1] != "hand":
            return None
        lifted = Counter(token.partition("@")[0].upper() for token in note[:-1] if "@" in token)
        foreign = (lifted - Counter(self.laid)) & Counter(pieces_of(self.table))
        return t("draft.taken_back", piece=spoken(next(iter(foreign)))) if foreign else None

    def after(self, note: Move, arrange: Callable[[int, list[str]], tuple[str, ...]]) -> Layout:
        """The groups after a note that moves pieces. `arrange` orders the group with that index."""
        groups = [*map(list, self.groups), []]
        names = [*map(self.name, range(len(self.groups))), "new"]
        for token in note[:-1]:
            piece, _, source = token.partition("@")
            if source:
                groups[int(source) - 1].remove(piece)
            if note[-1] != "hand":
                groups[names.index(note[-1])].append(piece)
        kept = groups[:-1] if self.fixed else filter(None, groups)
        return tuple(arrange(index, group) for index, group in enumerate(kept))

    def buttons(self, suggestion: Layout | None) -> list[Button]:
        """For the notes. The game adds the one that carries the move."""
        shown = {
            ("new", "n"): not self.fixed,
            ("hand", "h"): self.touched,
            ("reset", "r"): self.touched,
            ("suggest", "?"): self._differs(suggestion),
        }
        wanted = (pair for pair, due in shown.items() if due)
        return [Button(f"draft.{token}", t(f"draft.{token}"), token=token, key=key) for token, key in wanted]

    def longhand(self, typed: Move) -> Move | None:
        """For `shorthand`: `done` alone is the draft's move, and a typed one needs no `done`."""
        if typed == (DONE,):
            return lay_move(self.groups) if self.touched else None
        if typed[0] == LAY and typed[1:]:
            return lay_move(layout_of(typed if typed[-1] == DONE else (*typed, DONE)))
        return None
