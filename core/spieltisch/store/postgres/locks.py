"""Our advisory locks. PostgreSQL keeps those of each database apart."""

import zlib
from collections.abc import Sequence

from spieltisch.store.scopes import Scope

WRITING = 1
"""A write without a scope holds it alone, and those with one share it. Moves do without."""
RUNNING = 2
"""Shared by the connections of all servers. A migration needs it for itself."""
SERVING = 3
"""With a second key for those who know of each other: 0 for all that have a bus, or a lone server's own."""
SCOPED = 4
"""With a second key for one name in a scope. Two names that have the same key merely take turns."""

ALONE = f"SELECT pg_advisory_xact_lock({WRITING});"


def locking(scopes: Sequence[Scope | None]) -> str:
    """The statements that lock for a group of writes. All lock first and in one order, so none deadlock."""
    given = [scope for scope in scopes if scope is not None]
    if len(given) < len(scopes):
        return ALONE
    keys = sorted({zlib.crc32(name.encode()) >> 1 for scope in given for name in scope})
    each = "".join(f"SELECT pg_advisory_xact_lock({SCOPED}, {key});" for key in keys)
    return f"SELECT pg_advisory_xact_lock_shared({WRITING}); {each}"
