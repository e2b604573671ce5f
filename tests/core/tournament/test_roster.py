"""Who may join a tournament again."""

import pytest

from spieltisch import Refusal
from spieltisch.tournament import roster
from tests.core.tournament.running import opened, play_round


def check_barred(tournament, person):
    with pytest.raises(Refusal) as refusal:
        roster.join(tournament, person, f"P{person}")
    assert refusal.value.code == "removed"


def test_somebody_who_was_removed_before_the_start_cannot_come_late():
    tournament = play_round(roster.take_out(opened(5, "swiss", rounds=2), 5, "removed", 0))
    check_barred(tournament, 5)
    assert roster.join(tournament, 6, "P6").player_of(6)


def test_leaving_just_before_being_removed_opens_no_way_back():
    left = roster.take_out(play_round(opened(6, "swiss", rounds=3)), 6, "left", 0)
    assert not roster.join(left, 6, "P6").player_of(6).out
    check_barred(roster.take_out(left, 6, "removed", 0), 6)
