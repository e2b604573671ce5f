"""What a client is told of a game before it plays."""

import pytest

from spieltisch.protocol import requests
from spieltisch.registry import installed


@pytest.mark.parametrize(
    ("game", "presets"), [("mills", ["alias.mühle"]), ("reversi", []), ("four-in-a-row", ["alias.reihfall"])]
)
async def test_no_preset_is_offered_that_repeats_the_defaults_or_another(server, game, presets):
    await server.start(installed().games[game])
    texts = (await (await server.guest("ada")).texts(game, "de")).texts
    assert [key for key in texts if key.startswith("alias.")] == presets


async def test_a_preview_tells_what_has_happened_and_what_to_do(server):
    await server.start(installed().games["sumito"])
    ada = await server.guest("ada")
    ((key, arguments),) = (await ada.ask(requests.Preview("four-in-a-row")))["events"]
    assert (key, arguments["seat"]) == ("event.dropped", 1)
    assert (await ada.ask(requests.Preview("sumito")))["status"][0].startswith("status.")
