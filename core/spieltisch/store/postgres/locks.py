"""The keys of our advisory locks. PostgreSQL keeps those of each database apart."""

WRITING = 1
"""Held by one transaction at a time, so that each write runs as if alone. Moves do without."""
RUNNING = 2
"""Shared by the connections of all servers. A migration needs it for itself."""
SERVING = 3
"""Shared by the servers that have a bus. One without needs it for itself."""
