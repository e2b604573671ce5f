"""The pad, at a game that waits: one that runs on would make these tests a race."""

import pytest
from playwright.sync_api import expect

from spieltisch import AWAY

pytestmark = pytest.mark.browser


def swipe(page, dx, dy):
    box, touch = page.locator(".board").bounding_box(), page.context.new_cdp_session(page)
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    for kind, share in (("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)):
        points = [{"x": x + dx * share, "y": y + dy * share}]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_a_pad_is_worked_by_keys_taps_and_swipes_and_let_go_when_nobody_looks(visit):
    ada = visit("phone")
    ada.open_table("keypad", bots=0)
    page, held = ada.page, ada.page.locator(".stage [data-node=held]")
    expect(held).to_have_text("nothing")

    page.keyboard.press("ArrowUp")
    page.tap("[data-key=left]")
    page.tap("[data-key=fire]")
    swipe(page, 80, 0)
    expect(page.locator(".log p")).to_have_text(["up", "left", "fire", "right"])

    page.keyboard.down("s")
    expect(held).to_have_text("down")
    expect(page.locator("[data-held]")).to_have_attribute("data-key", "down")
    page.evaluate("dispatchEvent(new Event('blur'))")
    expect(held).to_have_text("nothing")
    expect(page.locator("[data-held]")).to_have_count(0)

    ada.press("rules")
    expect(held).to_have_text(AWAY)
    ada.press("close")
    expect(held).to_have_text("nothing")

    page.evaluate("Object.defineProperty(document, 'hidden', {value: true})")
    expect(held).to_have_text(AWAY)
    assert ada.overflow() == []
