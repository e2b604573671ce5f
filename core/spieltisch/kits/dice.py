"""Dice that are thrown together, marked in private, and thrown again. They are named `a`, `b`, … in a row."""

from collections.abc import Callable, Iterable
from string import ascii_lowercase
from typing import Any

from msgspec import Struct

from spieltisch.api.context import Context
from spieltisch.api.moves import Choose, Move, Pattern
from spieltisch.api.secret import Secret
from spieltisch.api.text import Text
from spieltisch.scene import Die

__all__ = ["Dice", "Marks", "marks_of", "matched", "reroll", "reroll_offer", "toggled", "typed_reroll"]

Marks = Secret[str]
"""The names of the dice that a seat has tapped. Notes change them, so nobody else sees them."""


class Dice(Struct, frozen=True):
    values: tuple[int, ...]
    tumbles: tuple[int, ...]
    """How often each was thrown, so that a die also tumbles when it shows the same again."""

    @classmethod
    def of(cls, *values: int) -> "Dice":
        return cls(values, (0,) * len(values))

    @property
    def names(self) -> str:
        return ascii_lowercase[: len(self.values)]

    def value(self, name: str) -> int:
        return self.values[ascii_lowercase.index(name)]

    def showing(self, value: int) -> str:
        return "".join(name for name in self.names if self.value(name) == value)

    def other_than(self, names: Iterable[str]) -> str:
        return "".join(sorted(set(self.names).difference(names)))

    def thrown(self, names: Iterable[str], ctx: Context) -> "Dice":
        """With these dice thrown, from left to right."""
        chosen = set(names)
        return Dice(
            tuple(ctx.roll() if name in chosen else self.value(name) for name in self.names),
            tuple(count + (name in chosen) for name, count in zip(self.names, self.tumbles, strict=True)),
        )

    def node(self, prefix: str, name: str, **fields: Any) -> Die:
        return Die(f"{prefix}.{name}", self.value(name), self.tumbles[self.names.index(name)], **fields)


def marks_of(seat: int, names: Iterable[str] = "") -> Marks:
    return Secret("".join(sorted(names)), seat, private=True)


def toggled(marks: Marks, name: str) -> Marks:
    return marks.holding("".join(sorted(set(marks.value) ^ {name})))


def matched(marks: Marks, dice: Dice, name: str) -> Marks:
    """All dice of that one's value follow it. This ends a double tap, whose first half has toggled it."""
    marked, alike = set(marks.value), set(dice.showing(dice.value(name)))
    return marks.holding("".join(sorted(marked | alike if name in marked else marked - alike)))


def reroll(names: Iterable[str]) -> Move:
    """The move `roll a d again`. Its last token tells a client that no further die will be named."""
    return ("roll", *names, "again")


def reroll_offer(names: str, example: str, objection: Callable[[str], Text | None] | None = None) -> Pattern:
    """The offer to throw any of these dice again. `objection` gets the names of the chosen ones."""
    check = (lambda move: objection("".join(move[1:-1]))) if objection else None
    return Pattern("roll", Choose(tuple(names), 1, len(names)), "again", check=check, example=reroll(example))


def typed_reroll(move: Move, dice: Dice) -> Move | None:
    """For `shorthand`: what `abd` or `roll a b d` stands for."""
    letters = "".join(move[1:] if move[:1] == ("roll",) else move)
    return reroll(sorted(set(letters))) if letters and set(letters) <= set(dice.names) else None
