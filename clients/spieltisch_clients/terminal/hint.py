"""Finds a move on the table: what to choose for it, and what that is called."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from spieltisch_clients.terminal.drawing.faces import name_of
from spieltisch_clients.terminal.drawing.look import Look
from spieltisch_clients.terminal.selection import Node, spaced


class HintPart(NamedTuple):
    id: str
    """Of the node, or of the client's own button for a token that no node has."""
    name: str


def parts_of(move: str, look: Look) -> list[HintPart]:
    nodes, words = look.selection.nodes, look.words
    found = list(_split(spaced(move), nodes))
    for gesture in () if all(node for _, node in found) else ("hold", "double"):
        if whole := next((node for node in nodes if node.get(gesture) == move), None):
            return [HintPart(whole["id"], words(f"suggested.{gesture}", name=name_of(whole, look)))]
    return [
        HintPart(node["id"], name_of(node, look))
        if node
        else HintPart(f"spare {token}", words.first(f"token.{token}", otherwise=token))
        for token, node in found
    ]


def _split(rest: tuple[str, ...], nodes: Sequence[Node]) -> Iterator[tuple[str, Node | None]]:
    """Each time the node with the most tokens. A piece says more than its square, and is drawn later."""
    while rest:
        borne = ((spaced(node.get("token")), node) for node in reversed(nodes))
        fitting = [(len(tokens), node) for tokens, node in borne if tokens and tokens == rest[: len(tokens)]]
        count, node = max(fitting, key=lambda pair: pair[0], default=(1, None))
        yield rest[0], node
        rest = rest[count:]
