"""A path as somebody has typed it."""

from pathlib import Path

from spieltisch.api.errors import SpieltischError


def expanded(typed: str | Path) -> Path:
    """With a home folder in place of the `~` at its start."""
    try:
        return Path(typed).expanduser()
    except RuntimeError:
        home = Path(typed).parts[0]
        raise SpieltischError(
            f"there is no home folder {home!r}; a path in your own begins with ~/"
        ) from None
