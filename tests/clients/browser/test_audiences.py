"""Words never reach a wider audience than they were typed for."""

import pytest
from playwright.sync_api import expect

from tests.clients.browser.lobby import choose, enter, heard, say
from tests.clients.steady import steady_server

pytestmark = pytest.mark.browser

NO_TABLE = {"en": "You are not at the table that", "de": "Du bist nicht an dem Tisch"}
NO_ROOM = {"en": "You are not in the room that", "de": "Du bist nicht in dem Raum"}
KEEP_SOCKET = """const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (data) { window.socket = this; send.call(this, data) }"""
HOLD_BACK = (
    "window.held = []; window.hear = socket.onmessage; void (socket.onmessage = one => held.push(one))"
)


def stays_unsent(speaker, lobby):
    """The speaker's field holds "secret", and the lobby hears only what is chosen for it by hand."""
    expect(speaker.page.locator("[name=say]")).to_have_value("secret")
    speaker.page.press("[name=say]", "Enter")
    speaker.press("to-room")
    say(speaker, "hello all")
    expect(lobby.page.locator(f".line-room:has([data-nick={speaker.nick}]) .said")).to_have_text(
        ["hello all"]
    )


def test_a_line_for_a_table_that_closes_stays_in_the_field(visit, speaker, language):
    ada, bob = enter(visit()), speaker()
    bob.follow(ada.open_table("four-in-a-row"))
    if not bob.page.locator(".chat").count():
        bob.press("chat")
    bob.page.fill("[name=say]", "secret")
    say(ada, "/end")
    expect(bob.page.locator(".composer [role=alert]")).to_contain_text(NO_TABLE[language])
    stays_unsent(bob, ada)


def test_a_line_for_a_closed_room_stays_in_the_field_over_a_restart(visit, speaker, language, tmp_path):
    with steady_server(tmp_path) as server:
        ada = enter(speaker(url=server.url), "study")
        say(ada, "/close")
        ada.page.fill("[name=say]", "secret")
        server.kill()
        server.start()
        bob = enter(visit(url=server.url))
        expect(ada.page.locator(".composer [role=alert]")).to_contain_text(NO_ROOM[language])
        stays_unsent(ada, bob)
        ada.page.close()
        bob.page.close()
        ada.errors[:] = [error for error in ada.errors if "WebSocket connection" not in error]


def test_the_server_refuses_a_line_whose_speaker_has_not_yet_heard_of_being_moved(visit):
    ada, bob = enter(visit(), "den"), visit()
    bob.page.add_init_script(KEEP_SOCKET)
    enter(bob, "den").page.evaluate(HOLD_BACK)
    say(ada, f"/out {bob.nick}")
    expect(heard(ada, "notice")).to_contain_text("must leave the room")
    say(bob, "secret")
    bob.page.evaluate("void ((socket.onmessage = hear), held.forEach(hear))")
    expect(heard(bob, "refusal")).to_contain_text("den")
    expect(bob.page.locator("[name=say]")).to_have_value("secret")
    expect(bob.page.locator(".line-room:has-text('secret')")).to_have_count(0)


def test_a_private_line_stays_private_and_in_the_field_when_its_hearer_has_gone(speaker, visit):
    ada, bob = enter(speaker()), enter(visit())
    choose(ada, bob.nick, "do-msg")
    ada.page.fill("[name=say]", "secret")
    say(bob, f"/nick {bob.nick}x")
    bob.press("room")
    bob.page.wait_for_selector(f".people [data-nick={bob.nick}x]")
    ada.page.press("[name=say]", "Enter")
    expect(heard(ada, "refusal")).to_contain_text(bob.nick)
    ada.press("hide-chat")
    ada.press("chat")
    stays_unsent(ada, bob)
