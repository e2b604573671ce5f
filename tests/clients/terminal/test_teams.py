"""A role is chosen on the seats page, and the chat then goes to the team."""

from spieltisch_clients.terminal.arguments import Arguments
from tests.clients.terminal.person import arriving
from tests.core.server.conftest import cheap_and_checked, clock, server  # noqa: F401
from tests.core.server.harness import chat, until
from tests.core.toys import Regatta


async def test_a_player_chooses_a_role_and_talks_to_the_team(server, tmp_path):  # noqa: F811
    await server.start(Regatta)
    ada, bob, cy = await server.guests("ada", "bob", "cy")
    table = await ada.open_table("regatta")
    await bob.sit(table.id)
    await cy.sit(table.id)
    async with arriving(Arguments(server.url, nick="dee", table=table.id), tmp_path / "tokens") as dee:
        await dee.sees("‹ Any role ›")
        dee.clicks("setting Your role")
        await dee.sees("‹ Red · Captain ›")
        await table.start()
        await dee.sees("Your turn")
        dee.keys("ctrl t")
        dee.enters("row faster")
        dee.enters("/t good luck")
        await until(lambda: chat(ada, "table"))
        await server.settle()
    assert [chat(person, "team") for person in (ada, bob, cy)] == [[], [("dee", "row faster")], []]
