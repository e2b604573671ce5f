"""Plays any game through the page, as a person would: by clicking what is lit.

with chromium() as browser:
    ada = Visitor(browser, server.url, "ada", size="phone")
    ada.open_table("mau-mau", {"rounds": 2}, bots=3)
    play([ada], moves=20)
    assert not ada.errors
"""

import json
import random
import time
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from spieltisch_clients.screenshots.camera import chromium_path, overflowing
from tests.clients.steady import PATIENCE_SECONDS

SIZES = {
    "desktop": {"viewport": {"width": 1280, "height": 800}},
    "phone": {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True},
}
LAN_NAME = "spieltisch.test"
"""The browser takes this name for loopback, but not for a secure context."""
FLAGS = [
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--in-process-gpu",
    "--disable-quic",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {LAN_NAME} 127.0.0.1",
]
FOREVER = 2**31 - 1
TIMING = {"doubleTap": 0, "longestStep": 0} | dict.fromkeys(
    ["longPress", "toast", "flash", "lease", "patience"], FOREVER
)
"""None of the page's time limits runs out, so it cannot tell a slow machine from a fast one."""
_TIMING_KEY = "spieltisch.1.timing"
_LOTS_KEY = "spieltisch.1.lots"

# A `storage_state` would cost a page and a process of its own. Sounds are put together, but not played.
_PREPARE = """(url, stored) => {
  if (origin === new URL(url).origin)
    for (const key in stored) localStorage[key] ??= JSON.stringify(stored[key]);
  window.AudioContext = class extends OfflineAudioContext {
    constructor() { super(1, 1, 44100) }
    get state() { return "running" }
  };
}"""
# Fonts and measured panels move things for a frame or two. Cards overlap, so a middle is often covered.
_FREE_POINT = """async element => {
  await document.fonts.ready;
  element.scrollIntoView({block: "nearest", inline: "nearest"});
  let box;
  while (JSON.stringify(box) !== JSON.stringify(box = element.getBoundingClientRect()))
    await new Promise(drawn => requestAnimationFrame(() => setTimeout(drawn)));
  const shares = [0.5, 0.3, 0.7, 0.15, 0.85, 0.08, 0.92];
  for (const down of shares) for (const across of shares) {
    const [x, y] = [box.x + box.width * across, box.y + box.height * down];
    const top = document.elementFromPoint(x, y)?.closest("[data-use], button");
    if (top === element || (top?.dataset.token && top.dataset.token === element.dataset.token)) return [x, y];
  }
}"""
_EXPECT_CLICK = """() => {
  window.clicked = new Promise(done => addEventListener("click", () => done(), {once: true, capture: true}));
}"""
_CHOICES = ".stage:not([data-busy]) :is([data-lit], [data-action=confirm])"


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=FLAGS)
        try:
            yield browser
        finally:
            browser.close()


class Visitor:
    """One person with a browser of their own. `errors` collects what the console complains of."""

    def __init__(self, browser, url, nick, size="desktop", seed=0, timing=TIMING, lots=False, **context):
        """Without `lots`, whoever opens a table begins at it."""
        settings = {"locale": "en-GB", "reduced_motion": "reduce", **SIZES[size], **context}
        stored = {_TIMING_KEY: timing} | ({} if lots else {_LOTS_KEY: False})
        self.context = browser.new_context(**settings)
        self.context.add_init_script(f"({_PREPARE})({json.dumps(url)}, {json.dumps(stored)})")
        self.context.set_default_timeout(PATIENCE_SECONDS * 1000)
        self._timing = timing
        self.page = self.context.new_page()
        self.url, self.nick, self.touch = url, nick, size == "phone"
        self.random = random.Random(f"{seed} {nick}")
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))

    def close(self):
        self.context.close()

    @contextmanager
    def timing(self, **limits):
        """Other time limits for a while. None is the page's own."""
        keep = "([key, limits]) => localStorage.setItem(key, JSON.stringify(limits))"
        self.page.evaluate(keep, [_TIMING_KEY, self._timing | limits])
        yield
        self.page.evaluate(keep, [_TIMING_KEY, self._timing])

    # Getting to a table.

    def press(self, action):
        """Press one of the page's own buttons, by its `data-action`."""
        button = self.page.locator(f"[data-action={action}]:visible").last
        if self.touch:
            self._tap(button.tap)
        else:
            button.click()

    def _tap(self, tap):
        """A browser makes the click some time after the finger has lifted."""
        self.page.evaluate(_EXPECT_CLICK)
        tap()
        self.page.evaluate("window.clicked")

    def _give_nick(self):
        self.page.wait_for_selector("form.join")
        if (field := self.page.locator("form.join [name=nick]")).count():
            field.fill(self.nick)

    def choose_game(self, game, options=None):
        self.page.goto(f"{self.url}/?q={game}")
        self.page.click(f'[data-game="{game}"]')
        self._give_nick()
        if options and (folded := self.page.locator("[data-options] summary")).count():
            folded.click()
        for name, value in (options or {}).items():
            field = self.page.locator(f'[name="option-{name}"]')
            match field.first.get_attribute("type"):
                case "radio":
                    field.and_(self.page.locator(f'[value="{value}"]')).check()
                case "checkbox":
                    field.set_checked(str(value).lower() in ("true", "yes", "on", "1"))
                case "number" | "text":
                    field.fill(str(value))
                case _:
                    field.select_option(value=str(value))

    def open_table(self, game, options=None, bots=None):
        """Return the table's link. With a number of `bots`, 0 too, the match starts; without, it waits.

        The table has no clock.
        """
        self.choose_game(game, options)
        clock = self.page.locator("[name=seconds]")
        timed = clock.count() and clock.input_value() != "0"
        if timed or (bots and self.page.locator("dialog details [name=bot-level]").count()):
            self.press("terms")
        if timed:
            clock.select_option("0")
        if bots and self.page.locator("[name=bots]").count():
            self.page.select_option("[name=bots]", str(bots))
        if bots and self.page.locator("[name=bot-level] option[value=random]").count():
            self.page.select_option("[name=bot-level]", "random")
        self.press("invite" if bots is None else "bots" if bots else "alone")
        self.page.wait_for_selector("[data-phase=open]" if bots is None else ".stage")
        return self.page.url

    def go_home(self):
        """To the front page, as its icon leads there without a reload."""
        self.page.click(".brand")
        self.page.wait_for_selector(".front")

    def follow(self, link, action="sit"):
        """Open a table's link, and `sit` or `watch`."""
        self.page.goto(link)
        self._give_nick()
        self.press(action)
        self.page.wait_for_selector("[data-phase]")

    def start(self):
        self.press("start")
        self.page.wait_for_selector(".stage")

    # Playing.

    def node(self, token):
        return self.page.locator(f'[data-token="{token}"]').first

    def point_on(self, element):
        """A point at which a click reaches this element, or None."""
        return element.evaluate(_FREE_POINT)

    def click(self, *tokens):
        """Click or tap the node of each token in turn."""
        for token in tokens:
            self.click_on(self.node(token))

    def click_on(self, element):
        point = self.point_on(element)
        assert point, f"{element} is covered"
        self.click_at(point)

    def click_at(self, point):
        if self.touch:
            self._tap(lambda: self.page.touchscreen.tap(*point))
        else:
            self.page.mouse.click(*point)

    def lit(self):
        return self.page.eval_on_selector_all("[data-lit]", "all => all.map(one => one.dataset.token)")

    def settle(self):
        """Wait until every move is answered and every step is shown."""
        self.page.wait_for_selector(".stage:not([data-busy])")

    @property
    def over(self):
        return self.page.locator(".result").count() > 0

    @property
    def prompt(self):
        return self.page.get_attribute(".stage", "data-prompt")

    def log(self):
        return self.page.locator(".log p:not(.faint)").all_text_contents()

    def click_something(self):
        """Click one lit node at random. False if there is none."""
        point = self.page.evaluate(
            f"""([selector, share]) => {{
              const all = [...document.querySelectorAll(selector)];
              return all.length ? ({_FREE_POINT})(all[Math.floor(share * all.length)]) : null;
            }}""",
            [_CHOICES, self.random.random()],
        )
        if point:
            self.click_at(point)
        return bool(point)

    def overflow(self):
        return overflowing(self.page)


def play(visitors, moves=None, patience=PATIENCE_SECONDS):
    """Click lit nodes until the match is over, or the first visitor has made so many moves."""
    first, made, last_click = visitors[0], 0, time.monotonic()
    while not first.over and (moves is None or made < moves):
        before = first.prompt
        clicked = [visitor for visitor in visitors if visitor.click_something()]
        for visitor in clicked:
            visitor.settle()
        made += first in clicked and first.prompt != before
        if clicked:
            last_click = time.monotonic()
        else:
            assert time.monotonic() - last_click < patience, "nothing is lit, and the match is not over"
            first.page.wait_for_timeout(40)
