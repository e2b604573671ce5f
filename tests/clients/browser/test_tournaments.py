"""A tournament on phones, from its set-up to its winner."""

import csv
from concurrent.futures import ThreadPoolExecutor

import pytest
import trio
from playwright.sync_api import expect

from spieltisch_clients import connect
from tests.clients.browser.lobby import PASSWORD, drop_discs

pytestmark = pytest.mark.browser

SMALL = {"width": 360, "height": 640}


def rows(visitor):
    """The places and the names."""
    return visitor.page.locator(".standings tbody td:nth-child(-n+2)")


def play_at_table_one(one, other):
    """Whoever begins wins. Both are taken to the table without doing anything."""
    for player in one, other:
        expect(player.page.locator("[data-phase=playing] .stage")).to_be_visible()
        expect(player.page.locator("header h1")).to_have_text("Table 1")
    winner, loser = (one, other) if one.lit() else (other, one)
    drop_discs(winner, loser)
    return winner, loser


def take_out_a_gatecrasher(olga, link):
    """It is for good, so the page asks first."""

    async def join():
        async with connect(olga.url, "gatecrasher") as client:
            await (await client.tournament(link.rpartition("/")[2])).join()

    with ThreadPoolExecutor() as beside_playwright:
        beside_playwright.submit(trio.run, join).result()
    olga.press("tournament-players")
    olga.page.get_by_label("Remove gatecrasher").tap()
    olga.press("sure")
    olga.press("close")
    expect(olga.page.get_by_role("heading", name="3 players")).to_be_visible()


def test_a_tournament_runs_from_its_set_up_to_its_winner(visit):
    olga, *players = (visit("phone", viewport=SMALL) for _ in range(4))
    olga.page.goto(f"{olga.url}/?q=hangman")
    olga.page.get_by_role("link", name="Tournaments").tap()
    olga.page.fill("main [name=nick]", olga.nick)
    olga.press("enter")
    olga.press("new-tournament")
    olga.page.fill("[name=password]", PASSWORD)
    olga.press("set-password")
    olga.page.fill("[name=name]", "Friday <b>cup")
    olga.page.select_option("[name=game]", "four-in-a-row")
    olga.page.select_option("[name=format]", "knockout")
    olga.press("more-terms")
    olga.page.select_option("[name=break-seconds]", label="When I say so")
    olga.press("create")
    link = olga.page.input_value("[name=tournament-link]")
    expect(olga.page.locator(".overview h2")).to_have_text("Friday <b>cup")
    expect(olga.page.locator("[data-action=start-round]")).to_be_disabled()

    for player in players:
        player.page.goto(link)
        player.page.fill("[name=nick]", player.nick)
        player.press("join")
        expect(player.page.locator(".taking-part")).to_be_visible()
    take_out_a_gatecrasher(olga, link)
    olga.press("start-round")
    bye = olga.page.text_content(".byes").removeprefix("Bye: ")
    resting = next(player for player in players if player.nick == bye)
    expect(resting.page.locator(".taking-part")).to_have_text("You have a bye in this round.")
    through, beaten = play_at_table_one(*(player for player in players if player is not resting))

    expect(through.page.locator(".tournament-news")).to_contain_text("Round 1 of 2 is over")
    beaten.press("standings")
    expect(beaten.page.locator(".overview")).to_contain_text("You are out.")
    beaten.page.get_by_role("link", name="For a projector").tap()
    olga.press("start-round")
    expect(beaten.page.locator(".projector .progress")).to_have_text("Round 2 of 2")
    expect(beaten.page.locator(".pairings > li")).to_contain_text(["Table 1playing"])
    winner, loser = play_at_table_one(through, resting)

    expect(loser.page.locator(".tournament-news")).to_have_text("The tournament is over.")
    winner.press("standings")
    expect(winner.page.locator(".progress")).to_have_text(f"{winner.nick} wins!")
    expect(rows(winner)).to_have_text(["1.", winner.nick, "2.", loser.nick, "3.", beaten.nick])
    assert winner.page.evaluate("document.documentElement.scrollWidth") == SMALL["width"]
    expect(winner.page.locator("[data-action=correct]")).to_have_count(0)

    # The projector's page follows a correction, and shows its note.
    expect(beaten.page.locator(".progress")).to_have_text(f"{winner.nick} wins!")
    expect(olga.page.locator(".progress")).to_have_text(f"{winner.nick} wins!")
    olga.press("correct")
    olga.page.get_by_label(loser.nick).fill("1")
    olga.page.get_by_label(winner.nick).fill("0")
    olga.page.fill("[name=note]", "They had swapped phones")
    olga.press("save-correction")
    expect(olga.page.locator("[data-action=correct]")).to_be_focused()
    expect(rows(beaten)).to_have_text(["1.", loser.nick, "2.", winner.nick, "3.", beaten.nick])
    expect(beaten.page.locator(".tournament-notes")).to_contain_text("They had swapped phones")

    with olga.page.expect_download() as download:
        olga.press("csv-standings")
    lines = download.value.path().read_text("utf-8-sig").splitlines()
    assert [row["player"] for row in csv.DictReader(lines)] == [loser.nick, winner.nick, beaten.nick]

    olga.page.emulate_media(media="print")
    expect(olga.page.locator(".standings")).to_be_visible()
    expect(olga.page.locator("button:visible, a:visible, select:visible")).to_have_count(0)
