import pytest
from msgspec.structs import replace

from spieltisch import IllegalMove, Match
from spieltisch.arena import Contest, play_matches
from spieltisch.testing import check_game
from spieltisch_games.triplets import Triplets

DEAL = "12 1 3 1 4 5 6 8 9  1 3 4 5 6 8 9 10 12  3 4 5 6 8 9 10 11 12  7 7 7 2 2 2 10 11 11"


def played(*moves, trios=(), **options):
    match = Match.new("triplets", 3, options, 1, fixed=[DEAL.split()])
    match.state = replace(match.state, trios=(trios, (), ()))
    for move in moves:
        match.play(0, move)
    return match


def faces(pieces):
    return [piece["face"] for piece in pieces]


@pytest.mark.parametrize(("seats", "hand", "table"), [(3, 9, 9), (4, 7, 8), (5, 6, 6), (6, 5, 6)])
def test_the_deal(seats, hand, table):
    view = Match.new("triplets", seats).view(0)
    assert [len(cards) for cards in (*view["hands"], view["table"])] == [hand] * seats + [table]


def test_a_hand_is_sorted_and_only_its_owner_sees_it():
    view = played().view(0)
    assert " ".join(faces(view["hands"][0])) == "1 1 3 4 5 6 8 9 12"
    assert set(faces(view["hands"][1] + view["table"])) == {None}


def test_asking_again_gives_the_next_card_and_a_trio_ends_the_turn():
    match = played("low", "low 1", "low 2")
    assert (match.state.trios[0], match.on_turn) == ((1,), [1])
    assert [len(hand) for hand in match.state.hands] == [7, 8, 9]


def test_one_shows_ones_own_card_and_asks_for_anothers():
    assert [played(move).last.events[0].text.value.key for move in ("low 1", "low 2")] == [
        "event.own_low",
        "event.low",
    ]


def test_the_highest_cards_make_a_trio():
    assert played("high 1", "high 2", "high 3").state.trios[0] == (12,)


def test_no_card_comes_from_within_a_hand_and_none_is_turned_twice():
    for move, reason in (("hand 2 3", "lowest or highest"), ("table 1", "no covered card")):
        with pytest.raises(IllegalMove, match=reason):
            played("table 1", move)


def test_a_miss_is_shown_for_three_seconds_and_then_is_nowhere():
    match = played("table 1", "high 2")
    match.wait(2.9)
    assert faces(one["piece"] for one in match.view(None)["missed"]) == ["7", "12"]
    match.wait(0.1)
    assert match.on_turn == [1]
    assert match.view(None) == played().view(None) | {"turn": 1}
    assert [(event.key, event.args) for event in match.events(None)] == [("event.missed", {"seat": 0})]


@pytest.mark.parametrize("mode", ["simple", "spicy"])
def test_the_sevens_win_at_once(mode):
    assert played("1", "2", "3", mode=mode).outcome.ranks == (1, 2, 2)


@pytest.mark.parametrize(
    ("mode", "trios", "wins"),
    [
        ("simple", (5,), False),
        ("simple", (4, 8), True),
        ("spicy", (5,), True),
        ("spicy", (9,), True),
        ("spicy", (4, 8), False),
    ],
)
def test_whether_the_twos_win(mode, trios, wins):
    assert bool(played("4", "5", "6", trios=trios, mode=mode).outcome) == wins


def test_a_timeout_does_not_show_ones_own_hand():
    match = played()
    match.timeout(0)
    assert match.history(None) == ["table 1"]


def test_a_leavers_hand_can_still_be_asked():
    match = Match.new("triplets", 4)
    match.leave(0)
    assert "low 1" in match.moves(1)


def test_no_card_is_made_or_lost():
    def all_are_there(_, state):
        lying = [int(piece.face.value) for pile in (*state.hands, state.table) for piece in pile if piece]
        assert sorted(lying + [*sum(state.trios, ())] * 3) == sorted([*range(1, 13)] * 3)

    check_game("triplets", 4, invariant=all_are_there, seconds=0.7)


def test_a_bot_with_a_memory_beats_those_without():
    (result,) = play_matches(Contest(Triplets, ("strong", "easy", "random")), 1)
    assert result.ranks[0] == 1
