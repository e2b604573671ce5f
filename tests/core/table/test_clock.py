"""Time a move, banks, and what a pause, a restart and a failing store do to them."""

import subprocess
import sys

import pytest

from spieltisch import IllegalMove, Match, Record
from spieltisch.table import transcript
from spieltisch.table.clock import TimeControl
from spieltisch.table.commands import GiveBack, MakeMove, Pause, Stored, Wait
from tests.core.table.simulation import Simulation
from tests.core.toys import Race

CHESS = TimeControl(bank=60, increment=5)


def left(table):
    return [ms / 1000 for ms in table.runner.clock.left(table.runner.time(table.now))]


def test_a_bank_pays_for_thinking_and_gains_its_increment_after_each_turn():
    table = Simulation("four-in-a-row", CHESS)
    table.wait(25)
    assert left(table) == [35, 60]
    table.play(0, "a")
    table.wait(10)
    assert left(table) == [40, 50]
    _, shown = table.frames[-1]
    assert (shown["banks"], shown["deadlines"], shown["now"]) == ([40_000, 60_000], [85_000], 25_000)


@pytest.mark.parametrize("game", ["five-dice", "backgammon", "ten-phases"])
def test_a_clock_that_covers_a_whole_turn_is_said_to_run_out_once(game):
    table = Simulation(game, TimeControl(seconds=10), seats=2)
    table.wait(25)
    assert len(table.entries) > 3
    assert [event.key for event in table.runner.transcript.chronicle.told(0, 2)].count("event.timeout") == 2


def test_whoever_empties_their_bank_loses_and_the_record_replays():
    table = Simulation("four-in-a-row", CHESS)
    table.play(0, "a")
    table.wait(59.9)
    assert table.position.outcome is None
    table.wait(0.1)
    replayed = Match.replay(Record(1, table.match.header, tuple(entry.input for entry in table.stored)))
    assert replayed.outcome == table.position.outcome
    assert (replayed.outcome.ranks, replayed.outcome.reason.key) == ((1, 2), "outcome.out_of_time")


def test_a_move_after_the_end_of_the_bank_is_late_even_before_the_runner_is_woken():
    table = Simulation("four-in-a-row", CHESS)
    table.now += 60_001
    with pytest.raises(IllegalMove, match="Late"):
        table.play(0, "a")


def test_an_optional_move_earns_no_increment():
    table = Simulation(Race, CHESS, seats=2)
    table.wait(10)
    for _ in range(5):
        table.play(0, "cheer")
    assert left(table) == [50, 50]


def test_the_steps_of_a_move_are_charged_to_nobody():
    table = Simulation(Race, TimeControl(seconds=10))
    table.play(0, "roll")
    assert table.runner.clock.deadlines == (12_000,)


@pytest.mark.parametrize("control", [TimeControl(seconds=60), TimeControl(bank=60)])
def test_a_new_runner_goes_on_with_the_time_that_was_left(control):
    table = Simulation("four-in-a-row", control)
    table.wait(25)
    table.start()
    assert table.wake_at - table.now == 35_000 == table.last.due - table.now


def test_a_pause_is_stored_and_charged_to_nobody():
    table = Simulation("four-in-a-row", CHESS)
    table.wait(25)
    table.do(Pause(True))
    table.wait(1000)
    assert table.last.due is None
    table.start()
    table.do(Pause(False))
    table.wait(5)
    assert left(table) == [30, 60]


def test_time_stands_still_while_the_store_refuses_moves():
    table = Simulation("four-in-a-row", CHESS)
    table.wait(25)
    table.fate = lambda: "refused"
    table.play(0, "a")
    table.wait(600)
    table.fate = lambda: "stored"
    table.play(0, "a")
    table.wait(10)
    assert left(table) == [40, 50]


@pytest.mark.parametrize(("kind", "move"), [("note", "jot x"), ("move", "cheer")])
def test_a_seat_has_a_limit_of_notes_and_of_moves_that_outlasts_a_restart(monkeypatch, kind, move):
    monkeypatch.setitem(transcript.MOST, kind, 3)
    table = Simulation(Race, seats=2)
    for _ in range(3):
        table.play(0, move)
    table.start()
    with pytest.raises(IllegalMove) as refused:
        table.play(0, move)
    table.play(1, move)
    assert (refused.value.code, len(table.entries)) == (f"too_many_{kind}s", 5)


def test_the_runner_imports_neither_trio_nor_sqlite():
    code = "import sys, spieltisch.table.runner; print(*{'trio', 'sqlite3', 'pysqlite3'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""


def test_while_a_player_is_waited_for_moves_are_taken_and_no_time_passes_even_in_a_crash():
    table = Simulation("four-in-a-row", CHESS)
    table.wait(10)
    table.do(Wait(True))
    table.wait(100)
    table.play(0, "a")
    table.wait(100)
    table.start()
    table.do(Pause(False))
    table.wait(5)
    assert left(table) == [55, 55]


def test_the_end_of_a_wait_does_not_end_a_pause():
    table = Simulation("four-in-a-row", CHESS)
    for command in (Wait(True), Pause(True), Wait(False)):
        table.do(command)
    table.wait(10)
    assert left(table) == [60, 60]


def test_time_is_given_back_as_far_as_the_last_move():
    table = Simulation("four-in-a-row", CHESS)
    table.wait(10)
    table.play(0, "a")
    table.wait(8)
    table.do(GiveBack(5000))
    assert left(table) == [55, 57]
    table.do(GiveBack(5000))
    assert left(table) == [55, 60]


def test_a_wait_that_begins_during_a_commit_holds_afterwards_and_is_stored():
    table = Simulation("four-in-a-row", CHESS)
    move = MakeMove(table.seats[0], None, table.position.ledger.prompts[0], ("a",))
    (commit,) = table.runner.handle(move, table.now)
    table.do(Wait(True))
    table.store(commit)
    table.do(Stored(commit))
    table.wait(30)
    table.start()
    assert left(table) == [65, 60]
