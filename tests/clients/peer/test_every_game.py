import pytest

from spieltisch.chain.documents import Verdict
from spieltisch.chain.proof import record_of
from spieltisch.registry import installed

TABLE_GAMES = [game for game in installed().games.values() if game.seats[1] > 1 and not game.room]
SHORT = {
    "cambio": {"rounds": 1},
    "doppelkopf": {"deals": 1},
    "dots-and-boxes": {"size": 3},
    "officers-skat": {"deals": 1},
    "paint-bombs": {"wins": 1},
    "schafkopf": {"deals": 1},
    "skat": {"deals": 1},
    "stockpile": {"pile": 5},
    "ten-phases": {"phases": 1},
}


@pytest.mark.parametrize("game", TABLE_GAMES, ids=lambda game: game.id)
async def test_bots_play_to_the_end_and_all_agree(company, game):
    level = "easy"
    await company.open(game.id, SHORT.get(game.id), max(game.seats[0], 2), bot=level)
    host, *guests = await company.fill(bot=level)
    for peer in (host, *guests):
        await peer.ended.wait()
    print(host.witness.count)
    records = [record_of(peer.witness) for peer in (host, *guests)]
    assert {peer.witness.verdict for peer in (host, *guests)} == {Verdict("fair")}
    assert records[0].outcome is not None
    assert all(record.outcome.ranks == records[0].outcome.ranks for record in records)
    assert all(record.outcome.scores == records[0].outcome.scores for record in records)
