"""What a command is, and what it is given."""

import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from spieltisch.api.errors import Refusal
from spieltisch.api.text import t
from spieltisch.protocol.lobby import Role
from spieltisch.server.nicks import nick_key
from spieltisch.server.people import Link, Person
from spieltisch.server.services import Services
from spieltisch.server.table import Table
from spieltisch.store import people


@dataclass(frozen=True)
class Call:
    services: Services
    person: Person
    link: Link
    words: tuple[str, ...]
    table_id: str | None
    """The table that a host's command is meant for, if that is not the one at which they are."""

    def rest(self, start: int = 0) -> str:
        return " ".join(self.words[start:])

    def other(self) -> Person:
        """The connected person whom the first word names."""
        return self.services.people.named(self.words[0])

    async def account(self) -> people.PersonRow:
        """Whom the first word names, connected or not."""
        nick = self.words[0]
        row = await self.services.house.store.read(lambda db: people.by_nick(db, nick_key(nick)))
        if row is None or not row.nick:
            raise Refusal("unknown_nick", t("error.unknown_nick", nick=nick[:40]))
        return row

    def number(self, index: int, least: int, most: int) -> int:
        word = self.words[index]
        if not (word.isascii() and word.isdigit() and len(word) < 10 and least <= int(word) <= most):
            raise Refusal("usage", t("error.number", least=least, most=most))
        return int(word)

    async def hosted(self) -> Table:
        return await self.services.tables.hosted(self.person, self.table_id)

    async def check_voice(self) -> None:
        """Before anything that puts words in front of others."""
        if not self.services.chatter.take(self.person.id):
            raise Refusal("too_fast")
        left = (await self.services.accounts.row(self.person)).muted_until - time.time()
        if left > 0:
            raise Refusal("muted", t("error.muted", count=int(left // 60) + 1))


Handler = Callable[[Call], Awaitable[None]]


@dataclass(frozen=True)
class Command:
    name: str
    usage: str
    role: Role
    run: Handler

    def fits(self, words: int) -> bool:
        """In `usage`, `[X]` may be left out and `X…` stands for any number of words."""
        parts = self.usage.split()
        return sum(part[0] != "[" for part in parts) <= words and ("…" in self.usage or words <= len(parts))


COMMANDS: dict[str, Command] = {}


def command(name: str, usage: str = "", role: Role = "player") -> Callable[[Handler], Handler]:
    """Declare `/NAME`. Its help is the text `help.NAME`."""

    def declare(run: Handler) -> Handler:
        COMMANDS[name] = Command(name, usage, role, run)
        return run

    return declare
