"""Players who do not come, go home or delete their account."""

from contextlib import suppress

from spieltisch.api.errors import SpieltischError
from spieltisch.protocol import requests
from tests.core.server.cups import Cup
from tests.core.server.harness import refused


async def test_a_longer_clock_lengthens_the_wait_for_a_player_unless_that_was_chosen(server):
    cup = await Cup.of(server, 0)
    await cup.run.change(seconds=86_400)
    assert cup.info.terms.no_show_seconds == 86_400
    await cup.run.change(no_show_seconds=60)
    await cup.run.change(seconds=30)
    assert cup.info.terms.no_show_seconds == 60


async def test_a_no_show_loses_is_out_and_may_come_back(server, clock):
    cup = await Cup.of(server, 4, seconds=600, no_show_seconds=300)
    await cup.start()
    (absent, waiting), others = cup.tables()
    await cup.people[absent].look_away()
    await cup.play(others)
    await cup.jump(299)
    assert cup.info.phase == "playing"
    await cup.jump(2)
    assert cup.info.phase == "break" and (cup.standings()[absent], cup.standings()[waiting]) == (0, 1)
    assert cup.notes() == [f"{absent} did not come to their table in round 1."]
    await cup.join(absent)
    await cup.start()
    assert len(cup.tables()) == 2


async def test_timeouts_win_nothing_for_somebody_who_never_came(server, clock):
    cup = await Cup.of(server, 2, seconds=10)
    await cup.start()
    [(absent, there)] = cup.tables()
    for _ in range(2):
        await cup.jump(11)
        await cup.people[there].table.play("0")
    await cup.settle()
    assert cup.standings() == {there: 1, absent: 0}


async def test_a_bot_plays_on_for_who_goes_home_and_a_late_arrival_plays_the_next_series(server, clock):
    cup = await Cup.of(server, 3, "series", seating="points", rounds=2, filler="random")
    await cup.start()
    [nicks] = cup.tables()
    await cup.play(nicks, lambda nick: 9 if nick == "ada" else 5, moves=1)
    with refused("no_resigning"):
        await cup.people["ada"].say("/resign")
    await cup.people["ada"].followed.leave()
    await cup.join("di")
    await cup.settle()
    assert cup.people["ada"].table is None and cup.people["di"].table is None
    for nick in nicks:
        if nick == "ada":
            await cup.jump(5)
        else:
            await cup.people[nick].table.play("5")
    await cup.settle()
    assert [seat.nick for seat in cup.info.pairings[0].seats if seat.forfeit] == ["ada"]
    assert cup.standings()["ada"] == cup.standings()["di"] <= 5 == cup.standings()["bob"]
    await cup.people["cy"].followed.leave()
    await cup.start()
    [table] = cup.info.pairings
    assert {(seat.nick, seat.bot) for seat in table.seats if seat.player} == {("bob", None), ("di", None)}
    assert [seat.bot for seat in table.seats if not seat.player] == ["random"]
    with refused("no_assists"):
        await cup.people["bob"].table.suggest()


async def test_a_deleted_account_forfeits_and_leaves_no_nick(server, clock):
    cup = await Cup.of(server, 2)
    await cup.start()
    await cup.play(cup.tables()[0], moves=1)
    bob = cup.people.pop("bob")
    server.clients.remove(bob)
    with suppress(SpieltischError):
        await bob.ask(requests.DeleteAccount())
    await cup.jump(3)
    assert cup.standings() == {"ada": 1, "?": 0}
