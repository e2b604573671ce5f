"""Each puzzle game is won through the page alone. Between them they use mouse, touch and keyboard."""

import json
import re
import subprocess
import sys
from functools import cache

import pytest
from playwright.sync_api import expect

from tests.clients.browser.driver import FOREVER
from tests.clients.browser.sudoku import missing_digits
from tests.clients.steady import steady_server
from tests.plugins.pasture import neighbours, safe_steps
from tests.plugins.puzzle_tables import starter

pytestmark = pytest.mark.browser

ARROWS = {"ArrowRight": (1, 0), "ArrowLeft": (-1, 0), "ArrowDown": (0, 1), "ArrowUp": (0, -1)}
_TEXTS = """all => all.map(one => [
  one.dataset.node, (one.querySelector("[aria-label]") ?? one).getAttribute("aria-label"), one.textContent,
])"""
# The arrow keys that lead from the focus to a node: the page's own rule, searched breadth first.
_ROUTE = """([goal, arrows]) => {
  const from = document.activeElement.closest("[data-use]");
  const all = [...from.closest("[data-panel]").querySelectorAll("[data-use]")].map(one => {
    const box = one.getBoundingClientRect();
    return {id: one.dataset.use, x: box.x + box.width / 2, y: box.y + box.height / 2};
  });
  const routes = new Map([[all.find(one => one.id === from.dataset.use), []]]);
  for (const [at, route] of routes) {
    if (at.id === goal) return route;
    for (const [key, [dx, dy]] of Object.entries(arrows)) {
      const cost = to => {
        const ahead = (to.x - at.x) * dx + (to.y - at.y) * dy;
        const aside = Math.abs((to.x - at.x) * dy - (to.y - at.y) * dx);
        return ahead < 10 ? Infinity : aside < 10 ? ahead : 10000 + ahead + 2 * aside;
      };
      const next = all.reduce((best, one) => cost(one) < cost(best) ? one : best, at);
      if (!routes.has(next)) routes.set(next, [...route, key]);
    }
  }
}"""


def stacked_deal():
    """The cards come up in order, so it is won in few moves. Two of them go from column to column."""
    cards = [suit + rank for rank in "A23456789TJQK" for suit in "CSHD"]
    stock, line = [], []
    for first in range(0, 24, 3):
        stock += reversed(cards[first : first + 3])
        line += ["draw", *(f"{card} f" for card in cards[first : first + 3])]
    rest, deck = iter(cards[24:45]), []
    for depth, bottom in enumerate(("DQ", "CK", "SQ", "HQ", "SK", "HK", "DK")):
        above = [next(rest) for _ in range(depth)]
        deck += [bottom, *reversed(above)]
        line += [f"{card} f" for card in above] + (["DQ 2", "CK 1"] if bottom == "CK" else [])
    line += [f"{card} f" for card in cards[45:]]
    return {"level": "easy", "draw": 3, "deck": deck + stock, "solution": line}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """It serves one Klondike deal, whose winning line the tests know."""
    folder = tmp_path_factory.mktemp("puzzles")
    (folder / "deal.jsonl").write_text(json.dumps(stacked_deal()))
    for words in (["import", "klondike", "deal.jsonl", "--pack", "one", "--jobs", "1"], ["serve", "one"]):
        command = [sys.executable, "-m", "spieltisch", "pack", *words, "--db", "spieltisch.db"]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
    with steady_server(folder) as server:
        yield server


class Player:
    """A visitor who keeps to one way of playing, once the table is open."""

    def __init__(self, visitor, way):
        self.visitor, self.way, self.page = visitor, way, visitor.page
        self.key = self.page.keyboard.press

    def open(self, game, **options):
        self.visitor.open_table(game, options, bots=0)
        self.page.wait_for_selector(".board [data-use]")

    def node(self, name):
        return self.page.locator(f'[data-node="{name}"]')

    def saying(self, label):
        return self.page.locator(f'.board [aria-label="{label}"]')

    def texts(self):
        return self.page.eval_on_selector_all(".board [data-node]", _TEXTS)

    def walk_to(self, name):
        for key in ("ArrowUp", "ArrowLeft", *["Tab"] * 30):
            if self.page.evaluate("Boolean(document.activeElement.closest('.board [data-use]'))"):
                break
            self.key(key)
        for key in self.page.evaluate(_ROUTE, [name, ARROWS]):
            self.key(key)

    def tap(self, name):
        if self.way == "keyboard":
            self.walk_to(name)
            self.key("Enter")
        else:
            self.visitor.click_on(self.node(name))

    def tap_twice(self, name):
        with self.visitor.timing(doubleTap=FOREVER):
            self.page.mouse.dblclick(*self.visitor.point_on(self.node(name)))

    def press(self, token, key):
        self.key(key) if self.way == "keyboard" else self.visitor.click(token)

    def hold(self, name, brings):
        if self.way == "keyboard":
            self.walk_to(name)
            self.key("Shift+Enter")
        elif self.way == "mouse":
            self.node(name).click(button="right")
        else:
            x, y = self.visitor.point_on(self.node(name))
            finger = self.page.context.new_cdp_session(self.page)
            with self.visitor.timing(longPress=None):
                finger.send(
                    "Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]}
                )
                expect(self.node(brings)).to_be_attached()
            finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        expect(self.node(brings)).to_be_attached()

    def has_won(self):
        expect(self.page.locator(".result h2")).to_have_text("Well done!")
        assert self.visitor.overflow() == []


def ways(*names):
    return pytest.mark.parametrize("ada", names, indirect=True)


@pytest.fixture
def ada(request, visit):
    return Player(visit("phone" if request.param == "touch" else "desktop"), request.param)


@ways("mouse")
@pytest.mark.long
def test_sudoku_is_won(ada):
    ada.open("sudoku")
    # Nothing waits for an answer here, so quick moves have to queue.
    for name, digit in missing_digits(ada.page):
        ada.tap(name)
        ada.key(digit)
    ada.has_won()


@ways("touch")
def test_small_killer_sudoku_is_won(ada):
    ada.open("sudoku", size=4, variant="killer")
    sums = ada.page.locator(".board .corner").all_text_contents()
    puzzle = next(
        one for one in starter("sudoku") if [str(cage["sum"]) for cage in one.get("cages", ())] == sums
    )
    for cell, digit in enumerate(puzzle["solution"]):
        ada.tap(f"{'abcd'[cell % 4]}{cell // 4 + 1}")
        ada.tap(f"key{digit}")
    ada.has_won()


@ways("touch")
def test_minefield_is_won(ada):
    names = [f"{column}{row}" for row in range(1, 10) for column in "abcdefghi"]

    def numbers():
        ada.visitor.settle()
        read = (re.fullmatch(r"(\w+): (\d)", label or "") for _, label, _ in ada.texts())
        return {names.index(found[1]): int(found[2]) for found in read if found}

    ada.open("minefield")
    ada.tap("e5")
    known = numbers()
    covered = next(name for cell, name in enumerate(names) if cell not in known)
    ada.hold(covered, f"{covered}.peg")
    expect(ada.saying(f"{covered}: peg")).to_be_attached()
    ada.press("peg", "p")
    expect(ada.visitor.node("peg")).to_have_attribute("aria-pressed", "true")
    ada.visitor.click(covered, "peg")
    expect(ada.saying(f"{covered}: covered")).to_be_attached()
    for cell in safe_steps(known, neighbours(9, 9)):
        ada.tap(names[cell])
        known |= numbers()
    ada.has_won()


def test_large_minefield_pans_on_a_phone_and_has_cells_for_a_finger(visit):
    ada = Player(visit("phone"), "touch")
    ada.open("minefield", level="hard")
    ada.tap("ad16")
    expect(ada.saying("ad16: 0")).to_be_attached()
    assert ada.node("a1").bounding_box()["width"] >= 32 and ada.visitor.overflow() == []


@ways("touch", "keyboard")
@pytest.mark.long
def test_logic_grid_is_won(ada):
    """By touch the level is picked, and by keyboard it is the next one."""
    puzzle = starter("logic-grid")[0]
    labels = puzzle["labels"]["en"]
    ada.open("logic-grid", number=int(ada.way == "touch"))
    cells = {label: name for name, label, _ in ada.texts()}
    right = [
        cells[f"{labels[row[0]]} and {labels[item]}: open"] for row in puzzle["solution"] for item in row[1:]
    ]
    ada.hold("a4", "menu.tick")
    ada.tap("menu.cross")
    expect(ada.node("a4")).to_have_text("✕")
    spoken = ada.node("a4").locator("[aria-label]").get_attribute("aria-label")
    expect(ada.page.locator(".changes[role=status]")).to_contain_text(spoken)
    if ada.way == "keyboard":
        for key, sign in (("x", "✕"), ("h", "✓"), ("Delete", "")):
            ada.walk_to("b4")
            ada.key(key)
            expect(ada.node("b4")).to_have_text(sign)
    else:
        ada.tap_twice("b4")
        expect(ada.node("b4")).to_have_text("✕")
        ada.visitor.click("clue 1")
        expect(ada.page.locator("tr[data-mark=struck]")).to_contain_text(puzzle["clues"][0]["text"]["en"])
    for cell in right:
        ada.tap(cell)
    ada.visitor.settle()
    ada.press("submit", "s")
    ada.has_won()
    ada.visitor.press("next-level")
    expect(ada.page.locator(".plate")).to_contain_text("level 2")
    ada.visitor.choose_game("logic-grid")
    expect(ada.page.locator(".levels label:has(.locked)").first).to_have_text("3")
    ada.page.select_option("[name=option-level]", "hard")
    expect(ada.page.locator(".levels label:has(.locked)").first).to_have_text("2")


def test_a_level_that_is_picked_must_be_open(visit):
    ada = visit("phone")
    ada.choose_game("logic-grid", {"number": 2})
    expect(ada.page.locator(".levels label:has(.locked)").first).to_have_text("2")
    ada.press("alone")
    expect(ada.page.get_by_text("Solve level 1 first").first).to_be_visible()


def test_labels_of_a_large_logic_grid_stay_in_view(visit):
    ada = Player(visit("phone", viewport={"width": 320, "height": 640}), "touch")
    ada.open("logic-grid", level="hard", daily=True)
    for cell, labels in (("o1", ("row0", "column14")), ("a15", ("row14", "column0"))):
        ada.tap(cell)
        expect(ada.node(cell)).to_have_text("✓")
        assert ada.page.locator(".panning").count()
        for label in labels:
            expect(ada.node(label)).to_be_in_viewport()


@ways("mouse", "touch")
@pytest.mark.long
def test_klondike_is_won(ada):
    """The mouse drags. A finger taps a card, and then the card that it is to lie on."""
    ada.open("klondike", draw=3)
    box_of = cache(lambda place: ada.node(place).bounding_box())
    # The last seven cards go home by themselves.
    for move in stacked_deal()["solution"][:-7]:
        card, _, target = move.partition(" ")
        place = f"foundation{card[0]}" if target == "f" else f"column{target}"
        if move == "draw":
            ada.press("draw", "d")
        else:
            box = box_of(place)
            x, y = box["x"] + box["width"] / 2, box["y"] + box["width"] * 1.2
            if ada.way == "touch":
                ada.tap(card)
                ada.visitor.click_at((x, y))
            else:
                ada.page.mouse.move(*ada.visitor.point_on(ada.node(card)))
                ada.page.mouse.down()
                ada.page.mouse.move(x, y, steps=2)
                ada.page.mouse.up()
        ada.visitor.settle()
    ada.has_won()


def test_klondike_double_tap_undo_and_hint(visit):
    ada = Player(visit(), "mouse")
    ada.open("klondike", draw=3)
    ada.visitor.click("draw")
    ada.visitor.settle()
    ada.tap_twice("CA")
    expect(ada.page.locator(".plate")).to_contain_text("1 of 52")
    ada.visitor.click("undo")
    expect(ada.page.locator(".plate")).to_contain_text("0 of 52")
    ada.visitor.click("hint")
    expect(ada.page.locator(".status")).to_have_text("Hint: ace of clubs to the foundation.")
