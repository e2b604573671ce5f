"""The keys of our advisory locks. PostgreSQL keeps those of each database apart."""

WRITING = 1
"""Held by one transaction at a time, so that each write runs as if alone. Moves do without."""
RUNNING = 2
"""Shared by the connections of all servers. A migration needs it for itself."""
SERVING = 3
"""With a second key for those who know of each other: 0 for all that have a bus, or a lone server's own."""
