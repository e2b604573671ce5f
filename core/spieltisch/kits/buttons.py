"""Buttons that make a move."""

from collections.abc import Container, Mapping

from spieltisch.api.moves import Move, tokens
from spieltisch.api.text import Words, t
from spieltisch.scene import Button

__all__ = ["button", "buttons_for"]


def button(move: str | Move, text: Words | None = None, key: str | None = None) -> Button:
    """Without a text, it has that of its last token: `token.TOKEN`."""
    parts = tokens(move)
    return Button(".".join(("do", *parts)), text or t(f"token.{parts[-1]}"), token=" ".join(parts), key=key)


def buttons_for(offered: Container[object], keys: Mapping[str, str]) -> tuple[Button, ...]:
    """`keys` gives some words a key each. Those that are offered get a button, in that order."""
    return tuple(button(word, key=key) for word, key in keys.items() if word in offered)
