"""Registers the clients with the core, as any other plugin would."""

from pathlib import Path

from spieltisch import hookimpl


@hookimpl
def spieltisch_web_root() -> Path:
    """The browser client, which the package's build hook makes from `clients/web/`."""
    return Path(__file__).parent / "static"
