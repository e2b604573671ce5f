"""The scope of a write says what it shares with other servers' writes, so that it need not wait for all.

Such a write may read and change one table with its matches and calls, and whatever its scope names. Beyond
that, it may only read what no write with a scope ever changes, such as people.
"""

Scope = frozenset[str]

OWN_TABLE: Scope = frozenset()
"""The table's lease keeps the other servers away from it."""
HEARTBEATS: Scope = frozenset({"heartbeats"})
"""The uptime, and which servers are alive."""
DEALS: Scope = frozenset({"deals"})
"""Who has had which puzzle, and who has solved it."""


def rankings_of(game: str) -> Scope:
    """Its ratings and leaderboards. A result may also establish the ratings of earlier opponents."""
    return frozenset({f"rankings of {game}"})
