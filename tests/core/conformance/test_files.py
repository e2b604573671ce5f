"""The texts and the records that lie beside a game."""

import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from spieltisch import Match, Outcome
from spieltisch.conformance.kept import keep, kept_faults
from spieltisch.conformance.texts import TextCheck
from tests.core.conformance import sound


@pytest.fixture
def beside(tmp_path, monkeypatch):
    """Makes variants of the high-card game whose folder is `tmp_path`."""
    shutil.copytree(Path(sound.__file__).parent / "text", tmp_path / "text")
    monkeypatch.setitem(sys.modules, "moved", SimpleNamespace(__file__=str(tmp_path / "game.py")))
    return lambda **members: type("Moved", (sound.HighCard,), {"__module__": "moved", **members})


@pytest.fixture
def kept(beside):
    match = Match.new(beside(), seed=1)
    while not match.outcome:
        match.play(seat := match.on_turn[0], match.moves(seat)[0])
    return keep(beside(), match.record())


def messages(faults):
    return " ".join(fault.message for fault in faults)


def test_title_and_rules_page_exist_in_both_languages(beside, tmp_path):
    (tmp_path / "text/rules.de.md").unlink()
    (tmp_path / "text/de.toml").write_text('only = "hier"')
    found = messages(TextCheck(beside(options_type=sound.Width)).declared())
    for lack in ("de.toml lacks `title`", "de.toml lacks `option.wide.title`", "en.toml lacks `only`"):
        assert lack in found
    assert "`only`, which de.toml has" in found
    assert "rules.de.md" in found
    assert "rules.en.md" not in found


def test_a_kept_record_replays_and_is_kept_once(beside, kept):
    assert not messages(kept_faults(beside()))
    assert keep(beside(), Match.replay(kept.read_text(), beside()).record()) == kept


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"moves": lambda self, view, seat: sorted(view.hands[seat].cards)[1:]}, "does not replay"),
        ({"outcome": lambda self, s: Outcome((1, 1), (0, 0)) if len(s.laid) == 12 else None}, "are now"),
        ({"state_type": sound.Count}, "does not fit"),
    ],
)
def test_a_change_of_the_rules_needs_a_new_version(beside, kept, change, words):
    assert words in messages(kept_faults(beside(**change)))
    assert not messages(kept_faults(beside(**change, version=2)))


def test_migrate_is_tried_on_the_kept_snapshot(beside, kept):
    assert not messages(kept_faults(beside(version=2, migrate=lambda self, state, version: state)))
    assert "does not fit" in messages(kept_faults(beside(version=2, migrate=lambda self, state, version: {})))


def test_another_games_record_in_the_same_folder_is_passed_over(beside, kept):
    other = beside(id="other", setup=lambda self, ctx: replace(sound.HighCard.setup(self, ctx), turn=1))
    assert not messages(kept_faults(other))
