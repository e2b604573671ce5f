"""`spieltisch check` and `spieltisch replay`."""

import sys

import pytest
from msgspec.structs import replace

from spieltisch import Match, Outcome
from spieltisch.cli import check, main
from spieltisch.registry import Registry
from tests.core.conformance import faulty


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    def run(*words):
        monkeypatch.setattr(sys, "argv", ["spieltisch", *map(str, words)])
        monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
        with pytest.raises(SystemExit) as exit:
            main()
        return exit.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def record():
    match = Match.new("four-in-a-row")
    for number, column in enumerate("abababa"):
        match.play(number % 2, column)
    record = match.record()
    return replace(record, header=replace(record.header, players=("Zoë", "bob")))


def test_the_printed_command_reproduces_a_failure(run, monkeypatch):
    registry = Registry()
    monkeypatch.setattr(registry, "find_game", lambda name: (faulty.GetsStuck, {}))
    monkeypatch.setattr(check, "installed", lambda: registry)
    code, out, err = run("check", "high-card")
    assert (code, err) == (1, "error: the check failed for high-card\n")
    code, again, _ = run(*out.split("reproduce: spieltisch ")[1].splitlines()[0].split())
    assert code == 1
    assert "is on turn, but has no move" in again


@pytest.mark.parametrize("words", [[], ["sudoku", "--all"], ["chess"], ["sudoku", "--until", "3"]])
def test_check_refuses_a_bad_call_in_one_line(run, words):
    code, out, err = run("check", *words)
    assert (code, out, err.count("\n")) == (1, "", 1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_replay_prints_moves_events_and_last_the_result(run, record, tmp_path, encoding):
    (tmp_path / "m.json").write_text(record.to_json(), encoding, newline="\r\n")
    code, out, _ = run("replay", tmp_path / "m.json")
    lines = [line.strip() for line in out.splitlines()]
    assert code == 0
    assert lines[1:3] == ["1. Zoë: a", "Zoë drops a disc into column a."]
    assert lines[-1] == "Result: 1. Zoë (1), 2. bob (0). Four in a row!"


def test_replay_sends_no_control_characters_to_the_terminal(run, record, tmp_path):
    record = replace(record, header=replace(record.header, players=("\x1b[2J", "bob")))
    (tmp_path / "m.json").write_text(record.to_json())
    code, out, _ = run("replay", tmp_path / "m.json")
    assert code == 0
    assert "\x1b" not in out


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda record: "", "empty"),
        (lambda record: "[1, 2]", "not a record"),
        (lambda record: record.to_json().replace('["b"]', '["x"]'), "input 2 ('move x') does not replay"),
        (lambda record: record.to_json().replace("four-in-a-row", "chess"), "no game 'chess'"),
        (lambda record: replace(record, outcome=Outcome((2, 1), (0, 1))).to_json(), "do not lead to"),
    ],
)
def test_replay_names_what_is_wrong_with_a_record(run, record, tmp_path, spoil, words):
    (tmp_path / "m.json").write_text(spoil(record), "utf-8")
    code, out, err = run("replay", tmp_path / "m.json")
    assert (code, err.count("\n")) == (1, 1)
    assert words in err
    assert "Result" not in out
