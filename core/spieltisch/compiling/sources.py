"""Tells one state of a package's source code from another."""

import hashlib
import sys
from pathlib import Path

_loaded: dict[str, str] = {}


def watch_sources(package: str) -> None:
    """Has a change to any file of the package renew the cache of all its compiled code.

    Call it while the package is being imported. `CompiledCode` does so by itself.
    """
    _loaded.setdefault(package, digest(package))


def watched(module: str) -> tuple[str, str] | None:
    """The innermost watched package around a module, and its digest when this process imported it."""
    package = max((name for name in _loaded if f"{module}.".startswith(f"{name}.")), key=len, default=None)
    return (package, _loaded[package]) if package else None


def digest(package: str) -> str:
    folders = (*map(Path, sys.modules[package].__path__), Path(__file__).parent)
    files = (file for folder in folders for file in sorted(folder.rglob("*.py")))
    return hashlib.blake2b(b"\0".join(map(Path.read_bytes, files)), digest_size=8).hexdigest()
