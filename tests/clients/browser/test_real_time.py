import pytest

pytestmark = pytest.mark.browser

HEAD = "[data-node=head]"


def turn(page, degrees, gesture):
    """A machine that is too busy to renew the page's lease pauses the game, and the gesture is lost."""
    facing = page.locator(f'{HEAD}[transform*="rotate({degrees})"]')
    for _ in range(10):
        if page.locator("[data-node=paused]").count():
            page.keyboard.press("Space")
            page.wait_for_timeout(150)
        gesture()
        facing.or_(page.locator("[data-node=paused]")).wait_for(state="attached")
        if facing.count():
            return
    raise AssertionError("the game keeps pausing")


def swipe(page, dx, dy):
    box, touch = page.locator(".board").bounding_box(), page.context.new_cdp_session(page)
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    for kind, share in (("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)):
        points = [{"x": x + dx * share, "y": y + dy * share}]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_snake_is_played_by_keyboard_and_by_touch(visit):
    ada = visit("phone")
    ada.open_table("snake", {"level": "easy"}, bots=0)
    page = ada.page
    page.wait_for_selector(".pad")

    turn(page, 270, lambda: page.keyboard.press("ArrowUp"))
    turn(page, 180, lambda: page.tap("[data-key=left]"))
    turn(page, 90, lambda: swipe(page, 0, 80))

    page.keyboard.down("s")
    page.wait_for_selector("[data-key=down][data-held]")
    page.evaluate("dispatchEvent(new Event('blur'))")
    page.wait_for_selector("[data-held]", state="detached")

    page.reload()
    page.wait_for_selector("[data-node=paused]")
    assert (page.locator(HEAD).count(), ada.overflow()) == (0, [])
