"""Tells one state of this package's source code from another."""

import hashlib
from pathlib import Path


def digest() -> str:
    files = sorted(Path(__file__).parent.rglob("*.py"))
    return hashlib.blake2b(b"\0".join(map(Path.read_bytes, files)), digest_size=8).hexdigest()
