from collections import Counter

import pytest

from spieltisch import IllegalMove, Match, Refusal, SpieltischError, t
from spieltisch.referee.chance import KeyedChance, key_from_seed
from spieltisch.referee.storage import as_data, restore, snapshot_of
from spieltisch.texts import Phrasebook, own_texts
from tests.core.toys import Race


def test_the_documented_example():
    match = Match.new("four-in-a-row", seats=2, options={}, seed=1)
    assert (match.on_turn, match.moves(0), match.moves(1)) == ([0], list("abcdefg"), [])
    match.play(0, "d")
    before = match.view(None)
    with pytest.raises(IllegalMove, match="not your turn"):
        match.play(0, "d")
    assert (match.view(0), match.outcome) == (before, None)


@pytest.mark.parametrize("how", [{"seats": 3}, {"options": {"rows": True}}, {"options": {"columns": 7}}])
def test_seats_and_options_are_checked(how):
    with pytest.raises(Refusal):
        Match.new("four-in-a-row", **how)


@pytest.mark.parametrize("move", ["", "hide a", "hide a a", "hide a b b", "hide a z", "up up", "x " * 300])
def test_what_is_not_offered_is_refused(move):
    with pytest.raises(IllegalMove):
        Match.new(Race).play(0, move)


def test_a_pattern_takes_any_order_and_case_and_its_check_gives_the_reason():
    match = Match.new(Race)
    match.play(0, "HIDE b A")
    match.play(0, "hide b b")
    assert match.history(0) == ["hide a b", "hide b b"]
    with pytest.raises(IllegalMove) as refusal:
        match.play(0, "hide a c")
    assert refusal.value.reason.key == "refusal.not_c"


def test_an_optional_move_holds_nobody_up():
    match = Match.new(Race, 2)
    for _ in range(3):
        match.play(0, "up")
    assert (match.on_turn, match.moves(0)) == ([1], ["cheer"])


def test_a_refused_move_uses_no_fixed_chance():
    match = Match.new(Race, fixed=[6, 9])
    with pytest.raises(IllegalMove):
        match.play(0, "roll roll")
    match.play(0, "roll")
    assert match.events(0)[0].args["die"] == 6
    with pytest.raises(SpieltischError, match="die of 1 to 6"):
        match.play(0, "roll")


def test_the_stream_of_chance_is_fixed_for_ever():
    """Stored keys must give the same results after any upgrade."""
    chance = KeyedChance(key_from_seed(1), 0)
    assert ([chance.roll(6) for _ in range(6)], "".join(chance.shuffle("abcdef"))) == (
        [3, 1, 1, 2, 5, 3],
        "daebfc",
    )


def test_every_order_is_about_as_likely():
    chance = KeyedChance(key_from_seed(2), 0)
    counts = Counter("".join(chance.shuffle("abc")) for _ in range(6000))
    assert len(counts) == 6 and all(880 < count < 1120 for count in counts.values())


def test_a_record_replays_without_the_key_and_a_snapshot_restores():
    match = Match.new(Race, 2)
    for move in ("roll", "jot y", "snooze", "up"):
        match.play(1, move)
    match.wait(50)
    match.timeout(0)
    replayed = Match.replay(match.record().to_json(), Race)
    assert (replayed.state, replayed.events(1)) == (match.state, match.events(1))
    assert match.events(0)[-2] == t("event.woke", at=45_000)
    assert restore(match.game, as_data(snapshot_of(match.position)))[0].state == match.state


def test_a_leaver_comes_last_whatever_the_score():
    match = Match.new(Race, 3)
    for seat in (0, 0, 1):
        match.play(seat, "up")
    match.leave(0)
    assert (match.outcome.ranks, match.outcome.scores) == ((3, 1, 2), (2, 1, 0))


def test_a_move_begins_the_count_of_timeouts_anew():
    match = Match.new(Race, 2)
    for _ in range(2):
        for _ in range(5):
            match.timeout(0)
        assert match.outcome is None
        match.play(1, "cheer")
    for _ in range(6):
        match.timeout(0)
    assert match.outcome.reason.key == "outcome.idle"


def test_ticks_are_recorded_inputs():
    class Live(Race):
        tick_rate = 20

        def tick(self, state, held, ctx):
            for seat, keys in enumerate(held):
                state = self.apply(state, seat, tuple(keys), ctx)
            return state

    match = Match.new(Live, 2)
    match.tick("up", "")
    match.tick("up", "up")
    assert (match.now, Match.replay(match.record().to_json(), Live).state.counts) == (100, (2, 1))
    with pytest.raises(IllegalMove):
        Match.new(Race).tick()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (t("event.laid", seat=0, card="HT"), "{card} legt Herz-Zehn."),
        (t("event.laid", seat=5, card=None), "Platz 6 legt eine verdeckte Karte."),
        (t("event.drew", seat=1, count=1), "H zieht eine Karte."),
        (t("event.drew", seat=1, count=2), "H zieht 2 Karten."),
        (t("label.top", card=["CA", t("suit.D")]), "Ablage: Kreuz-Ass, Karo"),
        (t("event.not_written", count=3), "Not written 3"),
    ],
)
def test_texts_are_put_into_words(text, words):
    assert Phrasebook.of(type(Match.new("mau-mau").game), "de", ["{card}", "H"]).say(text) == words


def test_the_shared_texts_exist_in_both_languages():
    assert own_texts(None, "en").keys() == own_texts(None, "de").keys()


@pytest.mark.parametrize("ask", ["view", "scene", "events", "history", "moves", "notes", "offers"])
@pytest.mark.parametrize("seat", [-1, 2])
def test_a_seat_that_does_not_exist_is_not_taken_for_a_spectator(ask, seat):
    with pytest.raises(ValueError, match="seats 0 to 1"):
        getattr(Match.new("four-in-a-row"), ask)(seat)
