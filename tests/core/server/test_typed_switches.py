"""A command's switch means the same in either case, and a wrong word never does the opposite."""

from spieltisch.protocol.requests import About
from tests.core.server.harness import PASSWORD, refused


async def test_only_off_takes_an_organisers_role_away_and_no_other_word_gives_it(server):
    olga = await server.with_role("olga", "operator")
    ada = await server.guest("ada", password=PASSWORD, register=True)
    with refused("usage"):
        await olga.say("/organiser ada no")
    for line, role in (("/organiser ada", "organiser"), ("/organiser ada Off", "player")):
        await olga.say(line)
        await server.settle()
        assert ada.me.role == role


async def test_off_in_capitals_does_not_become_the_invitation_code(server):
    olga = await server.with_role("olga", "operator")
    await olga.say("/set invitation sesame")
    assert (await olga.ask(About())).get("needs_invitation")
    await olga.say("/set Invitation OFF")
    assert not (await olga.ask(About())).get("needs_invitation")


async def test_the_rule_for_leavers_is_taken_in_either_case(server):
    ada = await server.guest("ada")
    table = await ada.open_table("four-in-a-row")
    await ada.say("/leavers Bot")
    assert table.info.on_leave == "bot"
