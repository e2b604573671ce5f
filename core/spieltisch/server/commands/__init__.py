"""Chat lines, and the commands that begin with a slash."""

from spieltisch.api.errors import Refusal
from spieltisch.api.text import t
from spieltisch.protocol.requests import Say
from spieltisch.server.commands import chat, games, hosting, operating
from spieltisch.server.commands.call import COMMANDS, Call, command
from spieltisch.server.nicks import inert
from spieltisch.server.people import Link, Person
from spieltisch.server.services import ROLES, Services

__all__ = ["chat", "games", "hosting", "operating", "say"]


async def say(services: Services, person: Person, link: Link, request: Say) -> None:
    if len(request.text) > services.limits.line_characters:
        raise Refusal("too_long", t("error.too_long", most=services.limits.line_characters))
    words = tuple(inert(request.text).split())
    if not words:
        return None
    if not words[0].startswith("/"):
        return await chat.speak(Call(services, person, link, words, None))
    found = COMMANDS.get(words[0][1:].lower())
    if found is None:
        raise Refusal("unknown_command", t("error.unknown_command", name=words[0][:40]))
    await services.check_role(person, found.role)
    if not found.fits(len(words) - 1):
        raise Refusal("usage", t("error.usage", usage=f"/{found.name} {found.usage}".strip()))
    return await found.run(Call(services, person, link, words[1:], request.table))


@command("help", "[COMMAND]")
async def explain(call: Call) -> None:
    rank = ROLES.index((await call.services.accounts.row(call.person)).role)
    wanted = call.rest().lstrip("/").lower()
    if wanted and wanted not in COMMANDS:
        raise Refusal("unknown_command", t("error.unknown_command", name=f"/{wanted[:40]}"))
    for known in COMMANDS.values():
        if known.name == wanted or (not wanted and ROLES.index(known.role) <= rank):
            call.person.notify(
                "help", usage=f"/{known.name} {known.usage}".strip(), help=t(f"help.{known.name}")
            )
