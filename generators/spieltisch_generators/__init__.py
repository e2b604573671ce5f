"""The built-in puzzle generators. Each subpackage is a plugin of its own."""

from spieltisch_generators import sources

LOADED = sources.digest()
"""The source code as it was before this process had imported any of it."""
