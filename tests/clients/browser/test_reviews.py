"""From the end of a match to its review, and on against a bot."""

import pytest
from playwright.sync_api import expect

from tests.clients.browser.lobby import drop_discs

pytestmark = pytest.mark.browser

WORDS = {
    "en": ("Blunder: ", "Better: ", "Your chance to win"),
    "de": ("Patzer: ", "Besser: ", "Deine Siegchance"),
}


def test_a_missed_win_is_marked_with_the_better_move_and_can_be_played_again(speaker, visit, language):
    ada, bob = speaker(), visit()
    bob.follow(ada.open_table("four-in-a-row"))
    ada.start()
    drop_discs(ada, bob, "dadadaga")
    ada.press("replay")
    ada.press("my-table")
    ada.press("replay")
    ada.press("review")
    ada.page.wait_for_selector("[data-review=done]")
    ada.page.reload()
    expect(ada.page.locator(".timeline polyline")).to_be_visible()
    marks = ada.page.locator(".timeline i")
    for _ in range(marks.count()):
        ada.page.press("[data-action=review]", "Enter")
    expect(ada.page.locator("[name=frame]")).to_have_value("6")
    expect(marks.last).to_have_text("??")
    for words in WORDS[language]:
        expect(ada.page.locator(".replay-controls")).to_contain_text(words)
    expect(ada.page.locator("[data-hinted=d]")).to_be_visible()
    assert ada.overflow() == []

    ada.press("play-on")
    ada.page.select_option("[name=bot-level]", "random")
    ada.press("play-on-start")
    ada.page.wait_for_selector("[data-lit]")
    ada.click("d")
    expect(ada.page.locator(".result.won")).to_be_visible()
