"""What plain HTTP gets: the web client, the games' art, `/healthz` and `/metrics`."""

import gzip
import hashlib
import mimetypes
import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from http import HTTPStatus
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

import trio
from prometheus_client import CONTENT_TYPE_LATEST

from spieltisch.api.game import AnyGame
from spieltisch.server.http import GUARDS, Response, plain_response
from spieltisch.texts import assets_of

_PAGE = re.compile(r"(/[\w-]*)+", re.ASCII)
_TYPES = {".js": "text/javascript", ".css": "text/css", ".webmanifest": "application/manifest+json"}


class _File(NamedTuple):
    kind: str
    digest: str
    content: bytes
    packed: bytes


def _read(path: Path) -> _File:
    status = path.stat()
    return _read_version(path, status.st_mtime_ns, status.st_size)


@lru_cache(maxsize=1024)
def _read_version(path: Path, changed: int, size: int) -> _File:
    content = path.read_bytes()
    kind = _TYPES.get(path.suffix) or mimetypes.guess_type(path.name)[0] or "application/octet-stream"
    kind += "; charset=utf-8" if kind.startswith("text/") else ""
    return _File(kind, hashlib.sha256(content).hexdigest()[:16], content, gzip.compress(content, mtime=0))


class Pages:
    def __init__(
        self, roots: Sequence[Path], games: Mapping[str, type[AnyGame]], metrics: Callable[[], bytes]
    ) -> None:
        self._roots = [root.resolve() for root in roots]
        self._metrics = metrics
        self._assets: dict[str, Path] = {}
        self.asset_urls: dict[str, dict[str, str]] = {game: {} for game in games}
        """For each game: the URL of each file below its `assets/`, which holds a hash of its content."""
        for game in games.values():
            for name, path in assets_of(game).items():
                url = f"/assets/{_read(path).digest}/{game.id}/{name}"
                self._assets[url] = path
                self.asset_urls[game.id][name] = quote(url)

    async def get(self, path: str, headers: Mapping[str, str]) -> Response:
        if path == "/healthz":
            return plain_response(HTTPStatus.OK, text="ok")
        if path == "/metrics":
            return Response(HTTPStatus.OK, (("content-type", CONTENT_TYPE_LATEST),), self._metrics())
        file = await trio.to_thread.run_sync(self._find, path)
        if file is None:
            return plain_response(HTTPStatus.NOT_FOUND)
        tag = f'W/"{file.digest}"'
        caching = "public, max-age=31536000, immutable" if path in self._assets else "no-cache"
        head = (
            ("content-type", file.kind),
            ("etag", tag),
            ("cache-control", caching),
            ("vary", "accept-encoding"),
            *GUARDS,
        )
        if headers.get("if-none-match") == tag:
            return Response(HTTPStatus.NOT_MODIFIED, head, b"")
        if "gzip" in headers.get("accept-encoding", "") and len(file.packed) < len(file.content):
            return Response(HTTPStatus.OK, (*head, ("content-encoding", "gzip")), file.packed)
        return Response(HTTPStatus.OK, head, file.content)

    def _find(self, path: str) -> _File | None:
        """A path without a file's ending is one of the page's own, such as a table's link."""
        try:
            if path in self._assets:
                return _read(self._assets[path])
            for root in self._roots:
                found = (root / ("index.html" if _PAGE.fullmatch(path) else path.lstrip("/"))).resolve()
                if found.is_relative_to(root) and found.is_file():
                    return _read(found)
        except (OSError, ValueError):
            pass
        return None
