"""Tells a chat line from a command, and runs it."""

from collections.abc import Awaitable, Callable

from spieltisch.api.errors import Refusal
from spieltisch.api.text import t
from spieltisch.protocol.nicks import inert
from spieltisch.protocol.requests import Say
from spieltisch.server.accounts.accounts import ROLES, Accounts
from spieltisch.server.accounts.people import Link
from spieltisch.server.lobby.commands.call import Command, CommandCall, command
from spieltisch.server.lobby.commands.chat import ChatCommands
from spieltisch.server.routing import answers


class Commands:
    def __init__(self, accounts: Accounts, line_characters: int, chat: ChatCommands, *others: object) -> None:
        self._accounts = accounts
        self._line_characters = line_characters
        self._chat = chat
        self._known: dict[str, tuple[Command, Callable[[CommandCall], Awaitable[None]]]] = {
            method.command.name: (method.command, getattr(part, name))
            for part in (self, chat, *others)
            for name, method in vars(type(part)).items()
            if hasattr(method, "command")
        }

    @answers(Say)
    async def say(self, link: Link, request: Say) -> None:
        if len(request.text) > self._line_characters:
            raise Refusal("too_long", t("error.too_long", most=self._line_characters))
        words = tuple(inert(request.text).split())
        if words and not words[0].startswith("/"):
            await self._chat.speak(CommandCall(link, words, request.table, request.room))
        elif words:
            found, run = self._find(words[0][1:])
            await self._accounts.check_role(link.person, found.role)
            if not found.fits(len(words) - 1):
                raise Refusal("usage", t("error.usage", usage=found.usage))
            await run(CommandCall(link, words[1:], request.table, request.room))

    def _find(self, name: str) -> tuple[Command, Callable[[CommandCall], Awaitable[None]]]:
        if name.lower() not in self._known:
            raise Refusal("unknown_command", t("error.unknown_command", name=f"/{name[:40]}"))
        return self._known[name.lower()]

    @command("help", "[COMMAND]")
    async def explain(self, call: CommandCall) -> None:
        rank = ROLES.index((await self._accounts.row(call.person.id)).role)
        allowed = [known for known, _ in self._known.values() if ROLES.index(known.role) <= rank]
        for known in [self._find(call.words[0].lstrip("/"))[0]] if call.words else allowed:
            call.person.notify("help", usage=known.usage, help=t(f"help.{known.name}"))
