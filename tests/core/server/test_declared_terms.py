"""A game's own bank, and its options that are text."""

from typing import Annotated

import pytest
import trio
from msgspec import Meta

from spieltisch import Game, Options, t
from spieltisch.tournament.terms import Terms, completed
from tests.core.conformance.sound import Lines, Talking
from tests.core.server.harness import refused, told


class Topic(Options, frozen=True):
    wide: Annotated[str, Meta(max_length=20)] = "Old Things"

    def __post_init__(self):
        if self.wide == "Money":
            raise ValueError(t("refusal.no"))


class Debate(Talking, Game[Lines, Topic]):
    bank_seconds, bank_increment = 600, 5


@pytest.fixture
async def people(server):
    await server.start(Debate)
    return await server.guests("ada", "bob")


async def test_a_games_bank_is_the_clock_unless_the_host_names_another(people):
    async def clock(**wish):
        info = (await people[0].open_table("talking", **wish)).info
        return info.seconds, info.bank, info.increment

    assert await clock() == (0, 600, 5)
    assert await clock(seconds=0) == (0, 0, 0)
    assert await clock(seconds=30) == (30, 0, 0)
    assert await clock(bank=60) == (0, 60, 0)


def test_a_tournament_takes_the_games_bank():
    terms = completed(Terms("talking", "swiss"), Debate, Topic(), ())
    assert (terms.seconds, terms.bank, terms.increment) == (0, 600, 5)


async def test_a_command_takes_a_text_option_in_quotes_and_a_phrase_with_its_case(server, people):
    ada, bob = people
    await ada.say('/g talking wide="Tea and  Cake"')
    await server.settle()
    assert ada.table.info.options == {"wide": "Tea and Cake"}

    table, _ = await server.match("talking", ada, bob)
    await ada.say("/g CALL Call me Ada")
    await server.settle()
    assert table.history == bob.table.history == ["call Call me Ada"]


async def test_the_reason_against_an_option_is_the_games_own_text(people):
    with refused("bad_option") as caught:
        await people[0].open_table("talking", {"wide": "Money"})
    assert (caught.value.reason.key, caught.value.game) == ("refusal.no", "talking")


@pytest.mark.parametrize(("topic", "rated"), [("Old Things", True), ("New Things", True), ("I win", False)])
async def test_a_match_is_rated_only_with_a_text_that_the_game_offers(server, people, topic, rated):
    tables = await server.match("talking", *people, options={"wide": topic})
    for table in tables * 2:
        await table.my_turn()
        await table.play("call Yes")
    await server.settle()
    assert tables[0].outcome and (tables[0].info.rating is not None) == rated
    assert ("typed" in told(people[1])) != rated


@pytest.mark.parametrize(("pace", "control"), [("quick", (0, 600, 5)), ("relaxed", (300, 0, 0))])
async def test_seekers_at_the_quick_pace_get_the_games_bank(people, pace, control):
    async with trio.open_nursery() as nursery:
        for person in people:
            nursery.start_soon(person.find_match, "talking", pace)
    info = people[0].table.info
    assert (info.seconds, info.bank, info.increment) == control
