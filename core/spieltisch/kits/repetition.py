"""Counting how often a position has stood on the board, for a draw by repetition."""

from hashlib import blake2b

__all__ = ["Seen", "is_third_time", "seen_now"]

Seen = tuple[int, ...]
"""A fingerprint of each position since the last move that cannot be undone, the present one last."""


def seen_now(cells: str, turn: int, before: Seen = ()) -> Seen:
    """`before` and this position. Leave `before` out after a capture: no earlier position can return."""
    digest = blake2b(f"{cells}{turn}".encode(), digest_size=8).digest()
    return (*before, int.from_bytes(digest, "big"))


def is_third_time(seen: Seen) -> bool:
    return len(seen) > 2 and seen.count(seen[-1]) >= 3
