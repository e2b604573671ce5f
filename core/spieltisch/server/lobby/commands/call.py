"""What a command is, and what it is given."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from spieltisch.api.errors import Refusal
from spieltisch.api.text import t
from spieltisch.protocol.lobby import Role
from spieltisch.protocol.nicks import nick_key
from spieltisch.server.accounts.people import Link, Person

Method = TypeVar("Method", bound=Callable[..., Awaitable[None]])


@dataclass(frozen=True)
class CommandCall:
    link: Link
    words: tuple[str, ...]
    table_id: str | None
    """The table for which it was typed. It need not be the one in view."""
    room_name: str | None
    """The room for which it was typed."""

    @property
    def person(self) -> Person:
        return self.link.person

    def rest(self, start: int = 0) -> str:
        return " ".join(self.words[start:])

    def number(self, index: int, least: int, most: int) -> int:
        word = self.words[index]
        if not (word.isascii() and word.isdigit() and len(word) < 10 and least <= int(word) <= most):
            raise Refusal("usage", t("error.number", least=least, most=most))
        return int(word)

    def says_no(self, name: str) -> bool:
        """For the command of that name, whose only word is `no`."""
        if self.rest().lower() not in ("", "no"):
            raise Refusal("usage", t("error.usage", usage=f"/{name} [no]"))
        return bool(self.words)

    def table(self) -> str:
        """The id of the table that is meant."""
        if (table_id := self.table_id or self.link.table_id) is None:
            raise Refusal("no_table")
        return table_id

    def room(self) -> str:
        """The key of the room that is meant. Words never go to another than they were typed for."""
        if self.room_name is not None and nick_key(self.room_name) != self.person.room:
            raise Refusal("other_room", t("error.other_room", room=self.room_name))
        if self.person.room is None:
            raise Refusal("no_room")
        return self.person.room


class Command(NamedTuple):
    name: str
    arguments: str
    """`[X]` may be left out, and `X…` stands for any number of words."""
    role: Role

    @property
    def usage(self) -> str:
        return f"/{self.name} {self.arguments}".strip()

    def fits(self, words: int) -> bool:
        parts = self.arguments.split()
        return sum(part[0] != "[" for part in parts) <= words and (
            "…" in self.arguments or words <= len(parts)
        )


def command(name: str, arguments: str = "", role: Role = "player") -> Callable[[Method], Method]:
    """Marks a method that takes a `CommandCall` as `/NAME`. Its help is the text `help.NAME`."""

    def mark(method: Method) -> Method:
        vars(method)["command"] = Command(name, arguments, role)
        return method

    return mark
