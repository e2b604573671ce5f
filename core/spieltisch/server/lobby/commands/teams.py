"""The commands of a game with roles or teams."""

from collections.abc import Iterable

from spieltisch.api.game import AnyGame
from spieltisch.api.roles import SeatRole
from spieltisch.protocol import requests
from spieltisch.registry import Registry
from spieltisch.server.lobby.chat_guard import ChatGuard
from spieltisch.server.lobby.commands.call import CommandCall, command
from spieltisch.server.tables.directory import Tables
from spieltisch.server.tables.roles import Roles
from spieltisch.server.tables.talk import Talk
from spieltisch.translations.library import Translations


class TeamCommands:
    def __init__(
        self, registry: Registry, chat_guard: ChatGuard, tables: Tables, roles: Roles, talk: Talk
    ) -> None:
        self._registry = registry
        self._chat_guard = chat_guard
        self._tables = tables
        self._roles = roles
        self._talk = talk

    @command("role", "[TEAM] [ROLE…]")
    async def choose(self, call: CommandCall) -> None:
        table = await self._tables.peek(call.table())
        game = self._registry.find_game(table.row.game)[0]
        wish = _meant(call.rest(), table.roles_on_offer, game, self._registry.translations)
        await self._roles.choose(call.link, requests.ChooseRole(table.id, wish.name, wish.team))
        call.person.notify("done")

    @command("team", "TEXT…")
    async def speak(self, call: CommandCall) -> None:
        await self._chat_guard.check(call.person)
        await self._talk.say(call.link, call.table(), call.rest(), to_team=True)


def _meant(
    typed: str, roles: Iterable[SeatRole], game: type[AnyGame], translations: Translations
) -> SeatRole:
    """A role, a team or both, in either order, by their keys or as any language has them."""
    wishes = dict.fromkeys(
        SeatRole(name, team) for role in roles for name in ("", role.name) for team in ("", role.team)
    )
    for texts in ({}, *(translations.texts_of(game, language) for language in translations.languages)):
        for wish in wishes:
            name, team = texts.get(f"role.{wish.name}", wish.name), texts.get(f"team.{wish.team}", wish.team)
            if _words(typed) == _words(f"{name} {team}"):
                return wish
    return SeatRole(typed)


def _words(text: str) -> list[str]:
    return sorted("".join(letter if letter.isalnum() else " " for letter in text.casefold()).split())
