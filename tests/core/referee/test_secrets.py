import dataclasses
import pickle

import msgspec
import pytest

from spieltisch import EVERYONE, Match, Secret
from spieltisch.api.secret import Withheld
from spieltisch.referee.masking import Leak, encode, mask, plain
from tests.core.toys import Race


@pytest.mark.parametrize(
    ("secret", "seen_by"),
    [
        (Secret(7), []),
        (Secret(7, 1), [1]),
        (Secret(7, [0, 2]), [0, 2]),
        (Secret(7, [0, 1, 2]), [0, 1, 2, None]),
        (Secret(7, [0, 1, 2], private=True), [0, 1, 2]),
        (Secret(7, EVERYONE), [0, 1, 2, None]),
        (Secret(Secret(7, [1, 2]), [0, 1]), [1]),
    ],
)
def test_a_secret_reaches_its_audience_and_a_spectator_sees_what_no_seat_is_denied(secret, seen_by):
    assert [
        seat for seat in (0, 1, 2, None) if plain(mask({"a": (secret,)}, seat, 3)) == {"a": [7]}
    ] == seen_by


def test_the_encoder_refuses_an_unmasked_secret():
    with pytest.raises(Leak):
        encode({"hand": [Secret("CJ", EVERYONE)]})
    with pytest.raises(TypeError):
        msgspec.msgpack.encode(Secret("CJ"))


def test_a_withheld_value_is_gone_from_the_view():
    hidden = mask(Secret("CJ", 0), 1, 2)
    assert (hidden.known, hidden.get("?"), b"CJ" in pickle.dumps(hidden)) == (False, "?", False)
    assert not pickle.loads(pickle.dumps(hidden)).known
    assert "CJ" not in repr(Secret("CJ"))
    with pytest.raises(Withheld):
        _ = hidden.value


def test_parts_without_secrets_keep_their_identity():
    board = ((1, 2), (3, 4))
    assert mask((board, Secret(1)), 0, 2)[0] is board


def test_an_object_that_could_hide_a_secret_is_refused():
    box = dataclasses.make_dataclass("Box", ["inside"])(Secret("CJ"))
    with pytest.raises(TypeError, match="Struct"):
        mask((box,), 0, 2)


def test_events_and_history_are_masked():
    match = Match.new(Race, 2, fixed=[5])
    for move in ("roll", "hide b a", "peek", "jot x"):
        match.play(0, move)
    assert [event.args for event in match.events(1)] == [{"die": 5, "mine": None}]
    assert [event.key for event in match.events(0)] == ["event.rolled", "event.jotted"]
    assert (match.history(0)[1:], match.history(None)[1:]) == (["hide a b", "peek"], ["hide ? ?", "peek"])


def test_viewers_who_see_the_same_share_one_scene():
    open_game, with_drafts = Match.new("four-in-a-row"), Match.new(Race, 2)
    assert open_game.scene(0) is open_game.scene(1) is open_game.scene(None)
    assert with_drafts.scene(0) is not with_drafts.scene(1)
