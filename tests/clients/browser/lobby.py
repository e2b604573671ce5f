"""The steps that people take in the lobby, for a `Visitor`."""

import subprocess
import sys

from playwright.sync_api import expect

PASSWORD = "correct horse"


def enter(visitor, room=None):
    """Come into the chat as a guest, and into a room of one's own if that is named."""
    visitor.page.goto(f"{visitor.url}/?q=hangman")
    visitor.press("chat")
    visitor.page.fill(".chat [name=nick]", visitor.nick)
    visitor.press("enter")
    visitor.page.wait_for_selector("[name=say]")
    if room:
        say(visitor, f"/join {room}")
        expect(visitor.page.locator("[data-action=room] bdi")).to_have_text(room)
    return visitor


def say(visitor, text):
    if not visitor.page.locator(".chat").count():
        visitor.press("chat")
    visitor.page.fill("[name=say]", text)
    visitor.page.press("[name=say]", "Enter")


def heard(visitor, kind):
    """The latest line of that kind."""
    return visitor.page.locator(f".line-{kind}").last


def send_word(area, name, word):
    """Fill a form that asks for one word, and send it."""
    area.locator(f"[name={name}]").fill(word)
    area.locator(f"[data-action={name}]").click()


def choose(visitor, nick, action):
    """Press a button in the menu of somebody in any room."""
    visitor.press("room")
    send_word(visitor.page.locator("dialog"), "person", nick)
    visitor.press(action)


def sign_in(visitor, password=PASSWORD, way=None):
    visitor.page.goto(f"{visitor.url}/account")
    if way:
        visitor.press(way)
    visitor.page.fill("main [name=nick]", visitor.nick)
    visitor.page.fill("main [name=password]", password)
    visitor.press("enter")


def appoint(visitor, server, *flags):
    """Register the visitor and make them an operator, or with `--organiser` that."""
    sign_in(visitor, way="register")
    visitor.page.wait_for_selector(".devices li")
    command = ["operator", "add", visitor.nick, *flags, "--db", server.database]
    subprocess.run([sys.executable, "-m", "spieltisch", *command], check=True, capture_output=True)
    visitor.page.reload()
    return visitor


def drop_discs(first, second, columns="abababa"):
    """Play four in a row. The usual columns win it for the first."""
    for player, column in zip([first, second] * len(columns), columns, strict=False):
        expect(player.node(column)).to_have_attribute("data-lit", "")
        player.click(column)
        player.settle()
