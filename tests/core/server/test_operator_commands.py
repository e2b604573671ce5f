import re

import pytest
from typer.testing import CliRunner

from spieltisch import SpieltischError
from spieltisch.cli import build_app
from tests.core.server.harness import PASSWORD, refused, win_four
from tests.core.store.direct import revealed


def run(server, *arguments):
    return (
        CliRunner()
        .invoke(build_app(), [*arguments, "--db", revealed(server.settings.database)], catch_exceptions=False)
        .stdout
    )


async def test_operators_are_appointed_beside_a_running_server(server):
    ada = await server.guest("ada")
    with pytest.raises(SpieltischError, match="password"):
        run(server, "operator", "add", "ada")
    await ada.set_password(PASSWORD)
    run(server, "operator", "add", "ADA")
    await ada.say("/set spectators off")
    run(server, "operator", "set", "invitation", "sesame")
    assert {"operator: ada", "spectators: off", "invitation: sesame"} <= set(
        run(server, "operator", "list").splitlines()
    )
    run(server, "operator", "remove", "ada")
    with refused("not_operator"):
        await ada.say("/set spectators on")
    async with server.raw(
        reset=run(server, "operator", "reset", "ada").strip()[len("/reset/") :], password=PASSWORD
    ) as raw:
        assert raw.welcome["result"]["nick"] == "ada"


async def test_mutes_and_bans_are_listed_and_lifted(server):
    ada, _, _ = await server.with_role("ada", "operator"), *await server.guests("bob", "eve")
    await ada.say("/mute bob")
    server.sql("UPDATE people SET banned = TRUE WHERE nick = 'eve'")
    assert re.fullmatch(r"muted until [-\d :]{16}: bob\nbanned: eve\n", run(server, "operator", "sanctions"))
    run(server, "operator", "unmute", "bob")
    run(server, "operator", "unban", "eve")
    assert run(server, "operator", "sanctions") == "Nobody is banned or muted.\n"


async def test_results_export_as_csv(server):
    await win_four(*await server.match("four-in-a-row", *await server.guests("ada", "bob")))
    head, row = run(server, "results", "--player", "bob", "--game", "reihfall").splitlines()
    assert head == "\ufeffmatch,ended,game,table,player,bot,seat,rank,score,players"
    assert row.endswith('"bob","",2,2,0,2')
