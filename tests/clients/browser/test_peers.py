"""Two browsers, each at a local peer of its own."""

import re
import subprocess
import sys
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.clients.browser.access import serious_faults
from tests.clients.browser.lobby import drop_discs, enter

pytestmark = pytest.mark.browser

OF_A_LOBBY = "a[href], .table-link, [data-nick], " + ", ".join(
    f"[data-action={name}]"
    for name in ("leave", "add-bot", "start", "seats", "pause", "leaderboards", "account", "room")
)


@pytest.fixture
def start_peer(tmp_path):
    """Starts `spieltisch peer`, and gives the lines up to the table's link by their first words."""
    with ExitStack() as running:

        def start_peer(nick, *words):
            flags = ["--web", "--nick", nick, "--db", tmp_path / nick / "spieltisch.db"]
            command = [sys.executable, "-m", "spieltisch", "peer", *words, *flags]
            process = running.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
            running.callback(process.kill)
            told = {}
            while "table" not in told:
                name, _, value = next(process.stdout).strip().partition(": ")
                told[name] = value
            return told

        yield start_peer


def sit(visit, size, link):
    visitor = visit(size, url=link.partition("/t/")[0])
    visitor.page.goto(link)
    return visitor


@pytest.mark.long
def test_peers_see_code_fingerprint_and_verdict_and_no_lobby(start_peer, visit):
    host = start_peer("ada", "host", "four-in-a-row", "--seconds", "0", "--listen", "127.0.0.1:0")
    ada = sit(visit, "phone", host["table"])
    expect(ada.page.locator(".table-note")).to_contain_text(host["code"])
    expect(ada.page.locator(".table-note [role=status]")).to_have_text("Waiting for one more player.")
    expect(ada.page.locator(OF_A_LOBBY)).to_have_count(0)
    assert "token" not in ada.page.url
    assert serious_faults(ada) == []
    ada.page.reload()

    bob = sit(
        visit, "desktop", start_peer("bob", "join", host["code"], "--connect", host["listening"])["table"]
    )
    fingerprints = [visitor.page.locator(".stage .table-note p").first for visitor in (ada, bob)]
    expect(fingerprints[0]).to_have_text(re.compile("^Fingerprint"))
    expect(fingerprints[1]).to_have_text(fingerprints[0].text_content())
    drop_discs(ada, bob)
    expect(ada.page.locator(".result h2")).to_have_text("You win!")
    expect(ada.page.locator(".table-note [role=status]")).to_contain_text("Every move has been checked.")
    expect(ada.page.locator(".result button")).to_have_text(["Rematch", "Signed record"])
    assert ada.overflow() == []

    for action in ("table", "all-settings"):
        ada.press(action)
        ada.page.wait_for_selector("dialog[open]")
        expect(ada.page.locator(OF_A_LOBBY)).to_have_count(0)


def test_a_token_in_a_link_does_not_replace_ones_own(visit):
    ada = enter(visit())
    ada.page.goto(f"{ada.url}/account#token=another")
    expect(ada.page.locator(".toast")).to_be_visible()
    ada.page.reload()
    expect(ada.page.locator("main [name=nick]")).to_have_value(ada.nick)
