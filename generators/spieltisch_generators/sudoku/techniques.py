"""The techniques that the grader knows, and the level that each one makes."""

TECHNIQUES = {
    "hidden_single": "easy",
    "naked_single": "easy",
    "cage_sum": "easy",
    "innies": "medium",
    "outies": "medium",
    "cage_pointing": "medium",
    "pointing": "medium",
    "claiming": "medium",
    "naked_pair": "medium",
    "hidden_pair": "medium",
    "naked_triple": "hard",
    "hidden_triple": "hard",
    "x_wing": "hard",
    "swordfish": "hard",
    "naked_quad": "hard",
    "hidden_quad": "hard",
    "jellyfish": "hard",
    "xy_wing": "hard",
    "xyz_wing": "hard",
    "x_chain": "expert",
    "xy_chain": "expert",
    "alternating_chain": "expert",
}
"""Easiest first, which is the order in which they are tried. Compiled code knows them by their position."""

NAMES = tuple(TECHNIQUES)


def span(level: str) -> tuple[int, int]:
    """The positions of a level's first and last technique."""
    positions = [position for position, name in enumerate(NAMES) if TECHNIQUES[name] == level]
    return positions[0], positions[-1]


def named(used: int) -> list[str]:
    """The techniques whose positions are the bits of `used`."""
    return [name for position, name in enumerate(NAMES) if used >> position & 1]
