"""Languages, users' text, and what axe finds."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

AXE = Path(__file__).parents[3] / "clients/web/node_modules/axe-core/axe.min.js"


def test_a_german_browser_gets_german(visit):
    ada = visit(locale="de-DE")
    ada.open_table("four-in-a-row", bots=1)
    expect(ada.page.locator(".status")).to_have_text("Du bist dran.")
    expect(ada.node("a")).to_have_accessible_name("Spalte a")
    ada.press("settings")
    ada.page.select_option("[name=language]", "en")
    expect(ada.node("a")).to_have_accessible_name("Column a")


def test_a_nick_with_html_stays_text(visit):
    ada = visit(nick="<img/src=x><b>A")
    ada.open_table("four-in-a-row", bots=1)
    ada.click("a")
    expect(ada.page.locator(".log p").first).to_have_text("<img/src=x><b>A drops a disc into column a.")
    assert ada.page.locator("main img, main b").count() == 0


def serious_faults(visitor):
    if not visitor.page.evaluate("'axe' in window"):
        visitor.page.evaluate(AXE.read_text())
    found = visitor.page.evaluate("axe.run({resultTypes: ['violations']}).then(result => result.violations)")
    return [
        (fault["id"], fault["nodes"][0]["html"], fault["nodes"][0]["failureSummary"])
        for fault in found
        if fault["impact"] in ("serious", "critical")
    ]


@pytest.mark.skipif(not AXE.exists(), reason="run `npm ci` in clients/web to get axe")
@pytest.mark.parametrize(
    ("size", "scheme", "game"), [("desktop", "light", "showcase"), ("phone", "dark", "mau-mau")]
)
def test_axe_finds_no_serious_fault(visit, size, scheme, game):
    ada = visit(size, color_scheme=scheme)
    ada.choose_game(game)
    assert serious_faults(ada) == []
    ada.press("close")
    assert serious_faults(ada) == []
    ada.open_table(game)
    ada.press("add-bot")
    assert serious_faults(ada) == []
    ada.start()
    assert serious_faults(ada) == []
