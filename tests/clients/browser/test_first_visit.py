"""What a newcomer with a small phone meets."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

SMALL = {"width": 360, "height": 640}


def test_one_tap_begins_a_match_and_the_guest_is_asked_for_a_name_before_friends_come(visit):
    ada, bob = (visit("phone", viewport=SMALL) for _ in range(2))
    ada.page.goto(f"{ada.url}/?q=four-in-a-row")
    expect(ada.page.locator("[data-action=play-now]")).to_be_in_viewport(ratio=1)
    expect(ada.page.get_by_role("link", name="Tournaments")).to_be_attached()
    ada.press("play-now")
    expect(ada.page.locator(".plate")).to_contain_text(["Guest", "Robin"])

    bob.page.goto(ada.open_table("mau-mau"))
    expect(ada.page.locator(".seat-list .nick")).to_have_text([ada.nick])
    expect(ada.page.locator(".table-link .qr")).to_be_in_viewport(ratio=1)
    expect(ada.page.locator(".table-link")).to_contain_text("works on this computer only")
    expect(bob.page.locator("[data-action=sit]")).to_be_in_viewport(ratio=1)


def test_a_puzzle_is_played_alone_and_its_difficulty_is_in_sight(visit):
    ada = visit("phone", viewport=SMALL)
    ada.choose_game("sudoku")
    expect(ada.page.locator("[name=option-level]")).to_be_visible()
    expect(ada.page.locator("dialog .primary")).to_have_text("Play alone")
    ada.press("close")
    ada.press("play-now")
    expect(ada.page.locator(".plate")).to_have_count(1)
