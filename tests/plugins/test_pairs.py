import os
import re
import subprocess
import sys
from collections import Counter
from importlib.metadata import EntryPoint
from itertools import combinations
from pathlib import Path

import pytest
from msgspec.structs import replace

from spieltisch import IllegalMove, Match, Secret, t
from spieltisch.kits.grid import square_grid
from spieltisch.scene import Sound
from spieltisch.texts import Phrasebook, assets_of
from spieltisch_games.pairs import Pairs
from spieltisch_games.pairs.bot import recall
from spieltisch_games.pairs.sets import GROUP, SETS, load_sets


def table(turned="", seats=2, cards="toys"):
    """Three by two, with twins above each other. The toys are ball, balloon and teddy."""
    match = Match.new("pairs", seats, {"width": 3, "height": 2, "set": cards}, seed=1)
    match.state = replace(match.state, cards=tuple(Secret(name) for name in list(SETS[cards])[:3] * 2))
    for cell in turned.split():
        match.play(match.on_turn[0], cell)
    return match


def seen(match, seat):
    return repr((match.view(seat), match.scene(seat), match.events(seat), match.history(seat)))


def test_default_is_four_by_six_toys_in_twos():
    match = Match.new("denkdran", seed=1)
    counts = Counter(card.value for card in match.state.cards)
    assert match.moves(0)[-1] == "d6" and set(counts.values()) == {2} and counts.keys() <= SETS["toys"].keys()


@pytest.mark.parametrize(
    ("word", "last"), [("22", "b2"), ("88", "h8"), ("55", "e4"), ("33", "c2"), ("47", "d7")]
)
def test_size_word_is_width_and_height_and_two_odd_ones_lose_a_row(word, last):
    assert Match.new("pairs", options=Pairs.option_word(word)).moves(0)[-1] == last


def test_old_set_names_are_option_words():
    words = ("toyclips", "quadrate", "hiragana", "klang")
    assert [Pairs.option_word(word)["set"] for word in words] == ["toys", "squares", "hiragana", "sounds"]
    assert [Pairs.option_word(word) for word in ("19", "4", "444", "²²")] == [None] * 4


def test_pair_is_taken_for_a_point_and_another_go():
    match = table("a1 a2")
    assert (match.moves(0), match.state.found) == (["b1", "c1", "b2", "c2"], (("ball",), ()))


def test_miss_passes_the_turn_and_the_cards_keep_their_places():
    match = table("a1 c1")
    match.wait(3)
    assert (match.on_turn, match.state.cards) == ([1], table().state.cards)


@pytest.mark.parametrize(
    ("turned", "reason"), [("a1 a1", "face up"), ("a1 a2 a1", "taken"), ("d1", "a1 to c2")]
)
def test_card_that_cannot_be_turned_is_refused_with_its_reason(turned, reason):
    with pytest.raises(IllegalMove, match=reason):
        table(turned)


@pytest.mark.parametrize("viewer", [0, 1, None])
@pytest.mark.parametrize(
    "end",
    [lambda match: match.wait(0.1), lambda match: match.play(1, "cover"), lambda match: match.play(1, "a1")],
)
def test_miss_is_seen_until_it_times_out_or_is_dismissed_and_never_again(viewer, end):
    match = table("b1 c1")
    match.wait(2.9)
    assert "teddy" in seen(match, viewer) and "balloon" in seen(match, viewer)
    end(match)
    assert "teddy" not in seen(match, viewer) and "balloon" not in seen(match, viewer)


def test_first_card_stays_open_until_the_second_is_turned():
    match = table("c1")
    match.wait(60)
    assert match.view(1)["cards"][2] == "teddy"


def test_only_the_next_player_can_cover_a_miss():
    with pytest.raises(IllegalMove):
        table("b1 c1").play(0, "cover")


def test_most_pairs_win_once_the_table_is_empty():
    match = table("a1 a2 b1 c1 b2 b1 c1 c2")
    assert (match.outcome.ranks, match.outcome.scores) == ((2, 1), (1, 2))


def test_alone_the_time_goes_to_the_board_of_set_and_size():
    match = table("a1 a2 b1 b2 c1", seats=1)
    match.wait(7)
    match.play(0, "c2")
    feat = match.game.feat(match.state)
    assert (match.outcome.ranks, feat.board, feat.value) == ((1,), "toys-3x2", 7000)


def test_timeout_turns_one_card():
    match = table()
    match.timeout(0)
    assert sum(card is not None for card in match.view(1)["cards"]) == 1


def test_the_last_one_at_the_table_plays_on_alone():
    match = table("a1 a2 b1 b2 c1", seats=2)
    match.leave(0)
    assert (match.outcome, match.on_turn) == (None, [1])
    for cell in ("c1", "c2"):
        match.play(1, cell)
    assert (match.outcome.ranks, match.outcome.scores) == ((2, 1), (2, 1))


def test_leaver_has_the_open_card_covered_and_comes_last():
    match = table("a1 a2 b1 b2 c1", seats=3)
    match.leave(0)
    for cell in ("c1", "c2"):
        match.play(1, cell)
    assert match.outcome.ranks == (3, 1, 2)


@pytest.mark.parametrize("name", ["toys", "squares", "hiragana", "sounds"])
def test_each_set_fills_eight_by_eight(name):
    match = Match.new("pairs", options={"set": name, "width": 8, "height": 8}, seed=1)
    assert len({card.value for card in match.state.cards}) == 32
    for language in ("en", "de"):
        assert all(Phrasebook.of(Pairs, language).template(face.label) for face in SETS[name].values())


@pytest.mark.parametrize("name", ["toys", "squares", "hiragana"])
def test_pictures_differ_without_their_colours(name):
    pictures = (assets_of(Pairs)[f"{name}/{face}.svg"].read_text("utf-8") for face in SETS[name])
    assert len({re.sub(r"#(?!fffdf6)\w{6}", "", picture) for picture in pictures}) == len(SETS[name])


def test_sounds_differ_in_wave_pitch_length_or_rhythm_by_a_clear_margin():
    def traits(face):
        pitches = [hertz for hertz, _ in face.tones if hertz]
        lengths = [seconds for _, seconds in face.tones]
        return pitches[0], pitches[-1], len(pitches), lengths[0], sum(lengths)

    for one, other in combinations(SETS["sounds"].values(), 2):
        ratios = [max(pair) / min(pair) for pair in zip(traits(one), traits(other), strict=True)]
        assert one.wave != other.wave or max(ratios) >= 2, (one.name, other.name)


def test_each_turned_sound_plays_once_and_is_not_spelled_out():
    match, played = table(cards="sounds"), []
    for cell in ("a1", "b1"):
        match.play(0, cell)
        played += [node for node in match.scene(1).panels[0].nodes if isinstance(node, Sound)]
        assert Phrasebook.of(Pairs).say(match.last.events[0].text.value) == f"{cell}: ♪"
    assert len({sound.id for sound in played}) == len({sound.tones for sound in played}) == len(played) == 2


def memories(level, later, times=1):
    """Where 200 bots believe a card to lie that was on d4, so many cards ago."""
    filler = [t("event.turned", cell="h8", face="other")] * later
    sightings = ([t("event.turned", cell="d4", face=f"face{number}")] * times for number in range(200))
    beliefs = (recall(square_grid(8, 8), events + filler, 0, level) for events in sightings)
    return [next((cell for cell, face in belief.items() if face != "other"), None) for belief in beliefs]


D4 = 27


def test_bots_forget_with_time_and_by_level():
    easy, normal, strong = (
        [memories(level, age).count(D4) for age in (0, 4, 20)] for level in ("easy", "normal", "strong")
    )
    for kept in (easy, normal, strong):
        assert 200 == kept[0] > kept[1] > kept[2]
    assert easy[2] < 20 < normal[2] < 100 < strong[2]


def test_what_a_bot_has_forgotten_stays_forgotten():
    assert all(
        now == D4
        for now, later in zip(memories("normal", 8), memories("normal", 9), strict=True)
        if later == D4
    )


def test_bots_remember_better_what_they_saw_twice():
    assert memories("normal", 14, times=2).count(D4) > memories("normal", 14).count(D4) + 20


def test_faint_memory_slips_to_a_neighbour():
    assert set(memories("normal", 14)) == {D4, D4 - 1, D4 + 1, D4 - 8, D4 + 8, None}


def test_set_of_the_manual_plays_as_a_plugin(tmp_path):
    page = (Path(__file__).parents[2] / "docs" / "pairs-sets.md").read_text("utf-8")
    (tmp_path / "weather.py").write_text(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], "utf-8")
    (tmp_path / "assets").mkdir()
    for name in ("snow.svg", "crunch.ogg"):
        (tmp_path / "assets" / name).touch()
    (info := tmp_path / "weather-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: weather\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[spieltisch.pairs]\nweather = weather:FACES\n")
    program = """
from spieltisch import Match, Refusal
from spieltisch.texts import assets_of
from spieltisch_games.pairs import Pairs
match = Match.new(Pairs, 1, Pairs.option_word("weather") | Pairs.option_word("52"), seed=1)
for cell in sorted(range(10), key=lambda cell: match.state.cards[cell].value):
    match.play(0, match.game.grid.names[cell])
    for node in match.scene(0).panels[0].nodes:
        if getattr(node, "deck", "") == "weather":
            print(assets_of(Pairs)[f"weather/{node.face}.svg"].name)
        elif getattr(node, "asset", None):
            print(assets_of(Pairs)[node.asset].name)
print(*match.state.found[0])
try:
    Match.new(Pairs, 1, {"set": "weather"})
except Refusal as refusal:
    print(refusal)
"""
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    printed = subprocess.check_output([sys.executable, "-c", program], env=environment, text=True)
    *files, found, refusal = printed.splitlines()
    assert set(files) == {"snow.svg", "crunch.ogg"}
    assert (found, refusal) == ("lightning rain snow sun thunder", "the set weather has only 5 pairs")


GOOD = [{"name": "a", "sign": "A"}, {"name": "b", "sign": "B"}]
ALIKE = [{"name": "a", "sign": "A"}, {"name": "b", "sign": "A"}]
UNSEEN = [*GOOD, {"name": "c", "picture": True}]
UNHEARD = [*GOOD, {"name": "c", "sound": "c.ogg"}]
MISSPELT = [{"name": "a", "sing": "A"}]


@pytest.mark.parametrize(
    ("name", "faces", "cause"),
    [
        ("bad", "ALIKE", "differ"),
        ("bad", "MISSPELT", "sing"),
        ("bad", "UNSEEN", "picture of 'c'"),
        ("bad", "UNHEARD", "no file c.ogg"),
        ("bad", "ABSENT", "ABSENT"),
        ("toys", "GOOD", "in use"),
    ],
)
def test_broken_set_is_left_out_with_its_cause(caplog, name, faces, cause):
    points = [EntryPoint(name, f"{__name__}:{faces}", GROUP), EntryPoint("good", f"{__name__}:GOOD", GROUP)]
    sets, _ = load_sets(points)
    assert list(sets) == ["toys", "squares", "hiragana", "sounds", "good"] and "ball" in sets["toys"]
    assert cause in caplog.text
