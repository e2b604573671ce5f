import pytest

from spieltisch import Game
from spieltisch.conformance import check, check_match, players, running
from spieltisch.testing import check_game
from tests.core.conformance import faulty, sound

SOUND = [game for game in vars(sound).values() if isinstance(game, type) and Game in game.__mro__[1:]]


def name(game):
    return game.__name__


@pytest.fixture
def in_one_process(monkeypatch):
    monkeypatch.setattr(running, "hash_seed_findings", lambda *arguments: ())


@pytest.mark.parametrize("game", faulty.CAUGHT, ids=name)
def test_each_fault_is_found_and_its_command_shows_it_again(game, request, monkeypatch):
    kind, words = faulty.CAUGHT[game]
    if kind != "set-order":
        request.getfixturevalue("in_one_process")
    monkeypatch.setattr(running, "_SHORTENING_MATCHES", 0)

    def found(report):
        return [finding for finding in report.findings if finding.check == kind and words in finding.message]

    report = check(game, 2 if kind in ("set-order", "texts", "assets") else 13)
    assert found(report), report.text()
    first = found(report)[0]
    again = check_match(game, first.match, until=first.length + 1)
    assert found(again), again.text()


@pytest.mark.parametrize("game", SOUND, ids=name)
def test_a_sound_game_passes(game, in_one_process):
    report = check_game(game, 13)
    assert report.finished == report.matches == 13


def test_a_sound_game_replays_under_another_hash_seed():
    assert check_game(sound.Pausing, 2, seconds=5).matches == 2


def test_play_has_every_kind_of_input(in_one_process):
    games = (sound.Noting, sound.Pausing, sound.Guessing, sound.Racing)
    records = [record for game in games for record in check(game, 5).records.values()]
    kinds = {given.kind for record in records for given in record.inputs}
    assert kinds >= {"move", "note", "timeout", "leave", "wake", "join", "tick"}
    assert {record.header.seats for record in records if record.header.game == "high-card"} == {2, 3}


def test_a_match_that_gets_ever_further_but_never_ends_is_found(monkeypatch):
    class Counting(sound.Racing):
        def outcome(self, state):
            return None

    monkeypatch.setattr(players, "MOST_INPUTS", 300)
    assert "still goes on after 300 inputs" in check(Counting, 1).text()


def test_an_endless_game_need_not_end(in_one_process):
    class Endless(faulty.NeverEnds):
        endless = True

    assert check_game(Endless, 1).finished == 0


def test_an_invariant_is_checked_at_every_position(in_one_process):
    seen = []

    def no_card_is_lost(game, state):
        seen.append(state)
        assert len(state.laid) + state.stock.size + sum(hand.size for hand in state.hands) == 32

    assert check_game(sound.HighCard, 2, invariant=no_card_is_lost).inputs == len(seen)
    with pytest.raises(AssertionError, match=r"\[invariant\]"):
        check_game(sound.HighCard, 2, invariant=lambda game, state: len(state.laid) < 7)


def test_a_failure_shows_the_shortest_record_and_the_command():
    report = check(faulty.LeaksByEvent, 5, seed=3)
    (finding,) = report.findings
    assert [given.kind for given in finding.record.inputs] == ["setup", "move"]
    assert f"setup; seat 0: {finding.record.inputs[1].move[0]}" in report.text()
    assert f"spieltisch check high-card --seed 3 --match {finding.match} --until 3" in report.text()


def test_several_processes_play_the_same_matches(in_one_process):
    assert check(sound.Noting, 4, jobs=2).records == check(sound.Noting, 4).records
