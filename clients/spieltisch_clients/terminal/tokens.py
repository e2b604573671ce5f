"""Remembers who one is on each server."""

import os
import tempfile
from pathlib import Path

import msgspec
import platformdirs

from spieltisch.api.errors import SpieltischError
from spieltisch.paths import expanded

FORMAT = 1


class _Stored(msgspec.Struct):
    format: int
    servers: dict[str, dict[str, str]] = {}
    """For each server the tokens by nick, the latest last."""


def tokens_path() -> Path:
    if chosen := os.environ.get("SPIELTISCH_TOKENS"):
        return expanded(chosen)
    return platformdirs.user_data_path("spieltisch", appauthor=False) / "tokens.json"


class Tokens:
    """Those of one server. The file is read anew for each change, as several clients may run at once."""

    def __init__(self, path: Path, server: str) -> None:
        self._path, self._server = path, server

    def find(self, nick: str | None) -> str | None:
        """The token of that nick, or without one the latest."""
        known = reversed(self._read().servers.get(self._server, {}).items())
        return next((token for name, token in known if not nick or name.casefold() == nick.casefold()), None)

    def keep(self, nick: str, token: str) -> None:
        self._replace(token, nick)

    def forget(self, token: str) -> None:
        self._replace(token, None)

    def _replace(self, token: str, nick: str | None) -> None:
        stored = self._read()
        known = stored.servers.get(self._server, {})
        others = {name: kept for name, kept in known.items() if kept != token and name != nick}
        stored.servers[self._server] = others | ({nick: token} if nick else {})
        self._path.parent.mkdir(parents=True, exist_ok=True)
        # A temporary file has mode 600 from its first moment, and a crash leaves the old file whole.
        with tempfile.NamedTemporaryFile(dir=self._path.parent, delete=False) as file:
            file.write(msgspec.json.format(msgspec.json.encode(stored)))
        Path(file.name).replace(self._path)

    def _read(self) -> _Stored:
        try:
            text = self._path.read_text("utf-8-sig").strip()
            stored = msgspec.json.decode(text, type=_Stored) if text else _Stored(FORMAT)
        except FileNotFoundError:
            return _Stored(FORMAT)
        except (msgspec.DecodeError, UnicodeError) as error:
            raise SpieltischError(f"{self._path} is not a file of tokens ({error}); move it away") from None
        if stored.format != FORMAT:
            raise SpieltischError(f"{self._path} was written by a newer version of Spieltisch")
        return stored
