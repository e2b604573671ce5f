"""One person at several tables, their paces, and finding an opponent. See also web/test/tables.test.ts."""

import re

import pytest
from playwright.sync_api import expect

from tests.clients.browser.access import serious_faults, small_targets
from tests.clients.browser.lobby import drop_discs, heard, say

pytestmark = pytest.mark.browser

SMALL_GERMAN = {"locale": "de", "viewport": {"width": 360, "height": 640}}
HIDE = """hidden => {
  Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.mark.long
def test_each_tab_keeps_its_table_and_its_chat_and_only_giving_up_asks(visit):
    ada, bob = visit(), visit()
    match = ada.open_table("four-in-a-row")
    bob.follow(match)
    ada.start()
    drop_discs(ada, bob, "ab")
    first, ada.page = ada.page, ada.context.new_page()
    ada.page.goto(match)
    ada.settle()
    say(ada, "/g sudoku")
    expect(ada.page.locator("h1")).to_have_text("Sudoku")
    say(bob, "/t your move")
    say(bob, f"/msg {ada.nick} still there?")
    expect(heard(ada, "private")).to_be_visible()
    expect(ada.page.locator(".line-table")).to_have_count(0)
    expect(ada.page).to_have_title("● Your turn. Sudoku · Spieltisch")
    first.reload()
    expect(first.locator(".status.mine")).to_be_visible()
    expect(ada.page.locator("h1")).to_have_text("Sudoku")
    first.close()

    ada.page.go_back()
    expect(heard(ada, "table").locator(".said")).to_have_text("your move")
    for typed in ("/gq", "/leave", "/RESIGN"):
        say(ada, typed)
        ada.press("cancel")
    expect(ada.page.locator(".status.mine")).to_be_visible()

    bob.page.evaluate(HIDE, True)
    say(bob, "/t brb")
    expect(heard(ada, "table").locator(".said")).to_have_text("brb")
    say(ada, "/resign")
    ada.press("sure")
    bob.page.wait_for_selector(".result")
    bob.go_home()
    expect(bob.page.locator(".my-tables li")).to_have_attribute("data-standing", "ended")


def test_seekers_are_counted_offered_a_bot_and_taken_to_their_match(visit):
    ada, bob = visit("phone", **SMALL_GERMAN), visit()
    ada.choose_game("reversi")
    ada.press("seek")
    ada.press("seek-relaxed")
    expect(ada.page.locator("dialog [role=status]")).to_have_text("Sonst sucht noch niemand.")
    ada.press("close")
    expect(ada.page.locator(".my-tables")).to_contain_text("Gegner wird gesucht")
    assert serious_faults(ada) + small_targets(ada) == []
    ada.press("bot-meanwhile")
    ada.page.wait_for_selector(".stage")
    with_bot = ada.page.url

    bob.choose_game("reversi")
    bob.page.press("[data-action=seek]", "Enter")
    expect(bob.page.locator("[data-action=seek-relaxed]")).to_have_text(
        "Relaxed Time for a move: 5 min 1 is looking"
    )
    expect(bob.page.locator("dialog h3")).to_be_focused()
    for key in ("Tab", "Tab", "Enter"):
        bob.page.keyboard.press(key)
    expect(bob.page.locator(".plate .nick")).to_have_text([bob.nick, ada.nick])
    expect(ada.page.locator(".plate .nick")).to_have_text([ada.nick, bob.nick])
    assert ada.page.url == bob.page.url != with_bot
    ada.go_home()
    expect(ada.page.locator(".my-tables li")).to_have_count(2)
    expect(ada.page.locator("[data-seek]")).to_have_count(0)


def test_lots_are_the_default_and_a_race_says_that_days_do_not_suit_it(visit):
    ada = visit(lots=True)
    ada.choose_game("cambio")
    ada.press("terms")
    expect(ada.page.locator("[data-action=pace-daily], .unsuited")).to_have_count(0)
    ada.page.select_option("[name=seconds]", label="14 days")
    expect(ada.page.locator(".unsuited")).to_contain_text("not suited to a slow table")
    ada.press("invite")
    expect(ada.page.locator(".facts li")).to_have_text(["Time for a move: 14 days", "Lots decide who begins"])
    expect(ada.page.locator(".closing")).to_contain_text("starts once all seats are taken")
    expect(ada.page.locator(".unsuited")).to_be_visible()
    ada.press("terms")
    ada.press("pace-relaxed")
    expect(ada.page.locator(".facts li").first).to_have_text(re.compile("5 min$"))
    expect(ada.page.locator(".unsuited")).to_have_count(0)
    expect(ada.page.locator("[name=start_when_full]")).not_to_be_checked()
