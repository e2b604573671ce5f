"""Addresses as people type them. That of a database or a bus may hold a password."""

import re
from dataclasses import dataclass
from urllib.parse import unquote

LONGEST_URL = 4096

# Both reach as far as they can, as a password that was typed without escapes may hold any character.
_IN_LOGIN = re.compile(r"://[^:]*:(.*)@", re.DOTALL)
_IN_QUERY = re.compile(r"password=(.*)", re.DOTALL | re.IGNORECASE)
_HIDDEN = "***"


def is_host(name: str) -> bool:
    """Whether a resolver can be asked for it. It fails at an empty or overlong label before it asks."""
    try:
        return bool(name.encode("idna")) and name.isprintable()
    except UnicodeError:
        return False


@dataclass(frozen=True, repr=False)
class SecretUrl:
    """`str` and `repr` show it without its password. Only a client library is given `revealed`."""

    revealed: str

    @property
    def scheme(self) -> str:
        return self.revealed.partition("://")[0].lower()

    @property
    def name(self) -> str:
        """The end of its path, as a file has one."""
        return str(self).partition("://")[2].partition("?")[0].partition("/")[2]

    def __repr__(self) -> str:
        spans = self._spans()
        if not spans:
            return self.revealed
        start, end = min(start for start, _ in spans), max(end for _, end in spans)
        return f"{self.revealed[:start]}{_HIDDEN}{self.revealed[end:]}"

    def scrub(self, message: object) -> str:
        """A library's message without the password, or the piece of it that it took for a host or a port.

        Raise what is made of it `from None`, or the traceback would show the original.
        """
        text = str(message).replace(self.revealed, str(self))
        for start, end in self._spans():
            secret = self.revealed[start:end]
            pieces = {secret, *re.split(r"[@/:?&=#,\[\]\s]", secret)}
            for piece in sorted((pieces | set(map(unquote, pieces))) - {""}, key=len, reverse=True):
                text = re.sub(rf"(?<![^\W_]){re.escape(piece)}(?![^\W_])", _HIDDEN, text)
        return text

    def _spans(self) -> list[tuple[int, int]]:
        found = (pattern.search(self.revealed) for pattern in (_IN_LOGIN, _IN_QUERY))
        return [one.span(1) for one in found if one]
