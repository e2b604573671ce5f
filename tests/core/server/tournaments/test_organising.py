"""Who may set a tournament up and change it, and what is refused."""

import pytest

from spieltisch import Refusal
from spieltisch.protocol import requests
from spieltisch.texts import Phrasebook
from tests.core.server.cups import Cup, heard, rows
from tests.core.server.harness import PASSWORD, refused, told


async def test_a_correction_is_seen_by_all_and_outlasts_a_restart(server):
    cup = await Cup.of(server, 2)
    await cup.play_round()
    scores = [9 * (seat.nick == "ada") for seat in cup.info.pairings[0].seats]
    with refused("not_organising"):
        await cup.people["ada"].followed.correct(1, 1, scores, "mine")
    await cup.run.correct(1, 1, scores, "=Bob's phone rang")
    await cup.restart()
    assert cup.standings() == {"ada": 1, "bob": 0} and cup.notes()[0].endswith("“=Bob's phone rang”")
    assert {row["correction"] for row in rows(await cup.run.csv("results"))} == {"'=Bob's phone rang"}


async def test_an_organiser_who_plays_has_no_say_in_results(server):
    cup = await Cup.of(server, 3)
    await cup.run.join()
    await cup.start()
    for deed in (
        cup.run.end_round,
        cup.run.end,
        lambda: cup.run.remove(1),
        lambda: cup.run.change(rounds=1),
        lambda: cup.run.change(round_seconds=1),
        lambda: cup.run.correct(1, 1, [1, 0], "I won"),
    ):
        with refused("not_presiding"):
            await deed()
    for command in ("/pause", "/end", "/gk ada", "/gs"):
        with refused("not_host"):
            await cup.olga.say(command)
    judge = await server.guest("judge", password=PASSWORD, register=True)
    await cup.run.hand_over("judge")
    await (await judge.tournament(cup.info.id)).end_round()
    await cup.settle()
    assert "tournament_handed" in told(judge)
    with refused("has_presided"):
        await judge.followed.join()
    await judge.followed.end()
    assert judge.followed.over and cup.notes() == ["The organiser has ended round 1 early."]


async def test_it_takes_a_password_and_the_operator_may_ask_for_an_organiser(server):
    guest, boss = await server.guest("guest"), await server.with_role("boss", "operator")
    member = await server.with_role("member", "player")
    with refused("no_password"):
        await guest.create_tournament("boast", "swiss")
    hidden = await member.create_tournament("boast", "swiss", listed=False)
    await boss.say("/set tournaments off")
    with refused("not_organiser"):
        await member.create_tournament("boast", "swiss")
    listed = await boss.create_tournament("boast", "swiss")
    assert (await guest.ask(requests.About()))["organisers_only"]
    assert [one.id for one in await guest.tournaments()] == [listed.id]
    assert [one.id for one in await member.tournaments()] == [hidden.id, listed.id]
    await hidden.end()
    with refused("unknown_tournament"):
        await guest.tournament(hidden.id)


@pytest.mark.parametrize(
    ("words", "players", "message"),
    [
        ("series boast seats=4 duplicate=on", 2, "That takes 8 players, and there are 2."),
        ("series boast seats=4", 2, "Tables of 4 take at least 3 players, and there are 2."),
        ("round-robin boast rounds=9", 4, "With 4 players, the most rounds that can be played is 3, not 9."),
        ("swiss boast rounds=3", 4, "pair without a repeat is 2, not 3."),
    ],
)
async def test_what_cannot_be_played_is_said_before_the_start(server, words, players, message):
    olga = await server.with_role("olga", "player")
    await olga.say(f"/tournament new {words}")
    made = told(olga)["tournament_made"]["id"]
    for client in await server.guests(*"abcd"[:players]):
        await client.say(f"/tournament join {made}")
    with pytest.raises(Refusal) as refusal:
        await olga.say(f"/tournament start {made}")
    assert message in refusal.value.message
    assert message in Phrasebook.of(None).say((await olga.tournament(made)).info.obstacle)


async def test_bad_terms_are_refused_with_their_cause(server):
    olga = await server.with_role("olga", "player")
    for words, message in {
        "new league boast": "league does not work. It can be: round_robin, swiss,",
        "new swiss boast rounds=many": "rounds=many does not work.",
        "new swiss boast rounds=51": "50 rounds at most",
        "new swiss boast break=soon": "It can be: 90, 90s, 5m, 2h, 3d.",
        "new swiss boast clock=15d": "The time for a move can be 14 days at most.",
        "new swiss boast starts=2020-01-01T19:00": "The start must lie in the future",
        "new swiss boast filler=wise": "This game's bots are: ",
        "new swiss boast colour=red": "there is no option 'colour'",
        "new series four-in-a-row": "It can be: Round robin, Swiss, Knockout.",
        "new series boast seats=5": "They can seat: 3, 4.",
        "new knockout boast duplicate=on": "cannot be played as duplicate",
        "new contest sudoku daily=true": "may be known already",
        "new swiss": "/tournament new FORMAT GAME",
        "join nothing": "This tournament does not exist",
    }.items():
        with pytest.raises(Refusal) as refusal:
            await olga.say(f"/tournament {words}")
        assert message in refusal.value.message


async def test_commands_run_a_whole_tournament(server):
    cup = await Cup.of(server, 3, "series")
    for words in (
        "set ID rounds=1 seating=points clock=5m limit=2h break=hand listed=off starts=+1d",
        "name ID Spring Cup",
        "bot ID random",
        "apart ID Ada bot1",
        "apart ID ada bob",
        "apart ID ada bob no",
    ):
        await cup.olga.say(f"/tournament {words}".replace("ID", cup.info.id))
    await cup.settle()
    terms = cup.info.terms
    assert (terms.name, terms.seconds, terms.round_seconds, cup.info.apart) == (
        "Spring Cup",
        300,
        7200,
        ((1, 4),),
    )
    for words in (
        "remove ID Bot 1",
        "start ID",
        "stop ID",
        "correct ID 1 1 1:0,5:-3 3:2:1 wrong sheet",
        "show ID",
    ):
        await cup.olga.say(f"/tournament {words}".replace("ID", cup.info.id))
        await cup.settle()
    first, second, third = (seat.nick for seat in cup.info.pairings[0].seats)
    assert heard(cup.olga)[-7:-2] == [
        f"{cup.info.id}: Spring Cup · Series · over · 3 players",
        f"Table 1: {first} 1, {second} 0.5, {third} -3 (finished)",
        f"1. {third}: Score -3, Points 1, Wins 1",
        f"2. {second}: Score 0.5, Points 0.5, Wins 0",
        f"3. {first}: Score 1, Points 0, Wins 0",
    ]
    for words in ("", "help", f"show {cup.info.id} 1", f"csv {cup.info.id}"):
        await cup.olga.say(f"/tournament {words}")
    assert heard(cup.olga)[-1].startswith("place,player,score")
