"""The tables of a device, on CPython. tests/clients/browser/test_offline.py runs them on Pyodide."""

import sys
import time
from contextlib import closing
from functools import partial

import pytest

from spieltisch.engine import bots
from spieltisch.registry import Registry, installed
from tests.core.engine.device import Loop, Refused, Tab
from tests.core.toys import Regatta, plugin


@pytest.fixture
def new_tab():
    with closing(Loop()) as loop:
        yield partial(Tab, loop, {})


@pytest.fixture
def tab(new_tab):
    return new_tab()


@pytest.mark.parametrize("game", sorted(installed().games))
def test_every_game_is_played_and_goes_on_in_another_tab(game, tab, new_tab):
    table = tab.begin(game, bots=installed().games[game].seats[0] - 1)
    for _ in range(6):
        if tab.position.game.tick_rate and tab.table["phase"] == "playing":
            tab.tell("hold", keys=tab.position.game.keys[:1])
        elif tab.state.get("offers"):
            tab.play()
        tab.wait(2)
    position = tab.position
    assert position.ledger.inputs > 1
    tab.ask("look_away")

    later = new_tab()
    later.ask("visibility", hidden=True)
    later.ask("watch", table=table)
    assert (later.position.state, later.position.outcome) == (position.state, position.outcome)
    assert later.state["reset"] and not later.table.get("rated")
    assert [message for message in tab.heard + later.heard if message["type"] == "error"] == []


def test_a_move_that_cannot_be_stored_is_refused_and_can_be_made_again(tab):
    tab.begin("four-in-a-row", bots=1)
    before, tab.disk_is_full = tab.position, True
    with pytest.raises(Refused, match="store"):
        tab.play()
    assert tab.position is before
    tab.disk_is_full = False
    tab.play()
    assert tab.state["on_turn"] == [1]


def test_a_bot_moves_on_once_the_disk_has_room_again(tab):
    tab.begin("four-in-a-row", bots=1)
    tab.play()
    tab.disk_is_full = True
    tab.wait(5)
    assert tab.state["on_turn"] == [1]
    tab.disk_is_full = False
    tab.wait(60)
    assert tab.state["on_turn"] == [0]


def test_only_the_tab_that_has_opened_a_table_last_plays_at_it(tab, new_tab):
    second = new_tab()
    second.ask("watch", table=tab.begin("four-in-a-row", friends=["Bo"]))
    with pytest.raises(Refused, match="taken_over"):
        tab.play()
    assert tab.table is None
    second.play()
    assert second.state["on_turn"] == [1]


def test_no_time_passes_while_the_page_is_hidden_or_closed(tab, new_tab):
    table = tab.begin("four-in-a-row", bots=1, seconds=30)
    tab.wait(10)
    tab.ask("visibility", hidden=True)
    tab.wait(3600)
    later = new_tab()
    later.ask("watch", table=table)
    assert later.state["deadlines"][0] - later.state["now"] == 20_000


def test_a_game_without_secrets_follows_the_turn_without_a_cover(tab):
    tab.begin("four-in-a-row", friends=["Bo"])
    tab.play()
    assert tab.state["seat"] == 1
    assert "handover" not in {message["type"] for message in tab.heard}


def test_a_hand_is_shown_only_to_who_has_lifted_the_cover(tab, new_tab):
    table = tab.begin("mau-mau", friends=["Bo"], seconds=30)
    first = tab.last("handover")["to"]
    assert tab.last("handover")["covered"] and "seat" not in tab.state
    tab.wait(3600)
    tab.tell("show_seat", seat=first)
    assert tab.state["deadlines"][0] - tab.state.get("now", 0) >= 30_000
    while tab.state["on_turn"] == [first]:
        tab.play()
    assert (tab.state["seat"], tab.last("handover")["to"]) == (first, 1 - first)

    reloaded = new_tab()
    reloaded.ask("watch", table=table)
    assert reloaded.last("handover")["covered"]
    assert all("seat" not in message for message in reloaded.heard if message["type"] == "state")


@pytest.mark.parametrize(
    ("game", "nick", "code"), [("paint-bombs", "Bo", "one_screen"), ("reversi", "PLAYER", "nick_taken")]
)
def test_who_cannot_share_the_device_is_told_why(game, nick, code, tab):
    with pytest.raises(Refused, match=code):
        tab.begin(game, friends=[nick])


@pytest.mark.parametrize("game", ["sudoku", "klondike"])
def test_a_hint_is_offered_only_where_its_solver_is(game, tab, monkeypatch):
    tab.begin(game)
    assert "hint" in tab.state["offers"]
    monkeypatch.setitem(sys.modules, "numpy", None)
    tab.begin(game)
    assert "hint" not in str(tab.state)


def test_a_puzzle_comes_again_only_after_all_others(new_tab):
    tab = new_tab()
    want = installed().games["sudoku"](installed().choose("sudoku")[1], 1).wants()
    sudoku = installed().generator("sudoku")
    classic = [puzzle for puzzle in sudoku.starter() if sudoku.fits(puzzle, sudoku.options_type())]
    fitting = [puzzle for puzzle in classic if puzzle["level"] == want.level]
    harder = next(puzzle for puzzle in classic if puzzle not in fitting)
    tab.packs.append({**harder, "level": want.level})
    dealt = []
    for _ in range(len(fitting) + 2):
        tab.begin("sudoku")
        dealt.append(str(tab.position.state))
    assert len(set(dealt[:-1])) == len(fitting) + 1
    assert dealt[-1] == dealt[0]


def test_a_bot_on_a_slow_device_moves_on_less_work(tab, monkeypatch):
    """Each look at the clock finds a quarter of the bot's time gone."""
    looks = []
    monkeypatch.setattr(time, "monotonic", lambda: looks.append(0) or len(looks) * bots.THINKING_SECONDS / 4)
    tab.begin("reversi", bots=1, level="strong")
    tab.play()
    tab.wait(5)
    assert tab.state["on_turn"] == [0]
    assert 4 < len(looks) < 30


def test_those_who_share_a_device_choose_their_roles(new_tab, monkeypatch):
    (registry := Registry()).add("toys", plugin(Regatta))
    monkeypatch.setattr("tests.core.engine.worker.installed", lambda: registry)
    tab = new_tab()
    table = tab.ask("open", game="regatta", lots=True)
    for nick in ("bob", "cy", "dee"):
        tab.tell("add_player", nick=nick)
    tab.tell("choose_role", name="crew", team="blue")
    tab.tell("choose_role", name="captain", team="red", seat=2)
    with pytest.raises(Refused, match="role_taken"):
        tab.tell("choose_role", name="captain", team="red", seat=1)
    later = new_tab()
    later.ask("watch", table=table)
    later.tell("start")
    assert [seat["nick"] for seat in later.table["players"]][::3] == ["cy", "player"]
