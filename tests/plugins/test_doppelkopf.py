import pytest
from msgspec.structs import replace

from spieltisch import Match
from spieltisch.kits.tricks import Entry, eyes
from spieltisch.texts import Phrasebook
from tests.plugins.trick_tables import (
    bot_move,
    dealt,
    ending,
    explained,
    node,
    panel,
    play,
    play_cards,
    play_out,
    refusal,
    scores,
)

HEALTHY = "healthy, healthy, healthy, healthy"
RESERVED = "reservation, healthy, healthy, healthy"
POOR = "D9 DK C9 C9 CK CK S9 S9 SK SK H9 H9"


def normal(**options):
    """Seats 0 and 2 are Re."""
    return play(dealt("doppelkopf", "CQ DA DA C9", "C9", "CQ S9", "S9", **options), HEALTHY)


def extras(state, party):
    found = []
    for trick in state.tricks:
        ours = trick.winner in party
        found += [("doppelkopf", ours)] * (eyes(trick.cards) >= 40)
        found += [("fox", ours) for seat, card in trick.laid() if card == "DA" and (seat in party) != ours]
    last = state.tricks[-1]
    return found + [("charlie", last.winner in party)] * ((last.winner, "CJ") in last.laid())


def announce(match, words):
    """Seat 0 speaks for Re and seat 1 for Kontra, whose words follow `kontra`."""
    seat = 0
    for word in words.split():
        seat = 1 if word == "kontra" else seat
        match.play(seat, word)
    return match


@pytest.mark.parametrize(
    ("said", "made", "tricks", "for_re"),
    [
        ("", 121, None, 1),
        ("", 120, None, -2),
        ("re", 121, None, 3),
        ("re", 120, None, -4),
        ("kontra", 120, None, 3),
        ("kontra", 119, None, -4),
        ("re kontra", 120, None, -6),
        ("re kontra", 121, None, 5),
        # Exactly 90, 60 and 30 are not under them.
        ("", 150, None, 1),
        ("", 151, None, 2),
        ("", 180, None, 2),
        ("", 181, None, 3),
        ("", 210, None, 3),
        ("", 211, None, 4),
        ("", 240, 11, 4),
        ("", 240, 12, 5),
        ("", 90, None, -2),
        ("", 89, None, -3),
        ("", 30, None, -4),
        ("", 29, None, -5),
        # Denials.
        ("re no90", 151, None, 5),
        ("re no90", 150, None, -5),
        ("re no90", 120, None, -6),
        ("re no90 no60", 181, None, 7),
        ("re no90 no60 kontra", 170, None, -8),
        ("re no90 no60", 150, None, -7),
        ("re no90 no60 no30 schwarz", 240, 12, 11),
        ("re no90 no60 no30 schwarz", 240, 11, -8),
        ("re no90 no60 no30 schwarz", 210, None, -9),
        ("kontra no90", 89, None, -6),
        ("kontra no90", 90, None, 4),
        ("re no90 no60 no30 kontra no90 no60", 211, None, 15),
        # Both miss: only the eyes count.
        ("re no90 kontra no90", 130, None, 1),
        ("re no90 kontra no90", 120, None, 0),
        ("re no90 no60 kontra no90 no60", 170, None, 3),
        ("re no90 kontra no90 no60 no30 schwarz", 75, None, 0),
    ],
)
def test_game_points(said, made, tricks, for_re):
    match = announce(normal(), said)
    state = ending(match, [0, 2], made, tricks=tricks, accept=lambda state: not extras(state, [0, 2]))
    assert scores(match, state) == [for_re, -for_re, for_re, -for_re]


@pytest.mark.parametrize(
    ("extra", "for_re"),
    [
        ([("doppelkopf", True)], 2),
        ([("doppelkopf", False)], 0),
        ([("fox", False)], 0),
        ([("fox", False), ("fox", False)], -1),
        ([("charlie", True)], 2),
        ([("charlie", False)], 0),
    ],
)
def test_extra_points_are_set_against_the_win(extra, for_re):
    match = play(dealt("doppelkopf", "CQ DA DA CJ", "CJ", "CQ"), HEALTHY)
    state = ending(match, [0, 2], 130, accept=lambda state: extras(state, [0, 2]) == extra)
    assert scores(match, state)[0] == for_re


@pytest.mark.parametrize(
    ("calls", "made", "value"),
    [
        (f"{RESERVED}, declare queens", 121, 1),
        (f"{RESERVED}, declare jacks", 120, -1),
        (f"{RESERVED}, declare hearts, re", 151, 4),
        (f"{RESERVED}, declare notrump, 1: kontra", 89, -4),
        (HEALTHY, 121, 1),
        (HEALTHY, 100, -1),
    ],
)
def test_a_solo_or_silent_wedding_counts_threefold_and_without_extras(calls, made, value):
    match = play(dealt("doppelkopf", "CQ CQ", seats=5), calls)
    state = ending(match, [0], made, accept=lambda state: extras(state, [0]))
    assert scores(match, state) == [3 * value, -value, -value, -value, 0]


def test_the_result_is_explained_line_by_line():
    match = announce(normal(), "re no90")
    assert explained(match, ending(match, [0, 2], 151, accept=lambda state: not extras(state, [0, 2]))) == [
        "Re (Seat 1, Seat 3) has 151 eyes",
        "Kontra (Seat 2, Seat 4) has 89 eyes",
        "Won: +1",
        "Opponents under 90: +1",
        "Re announced: +2",
        "“No 90” announced by Re: +1",
        "In all, for Re: +5",
    ]


@pytest.mark.parametrize(
    ("calls", "order"),
    [
        (HEALTHY, "HT CQ DQ SJ DA D9 CA CT HA HK ST S9"),
        (f"{RESERVED}, declare spades", "HT CQ DQ SJ ST S9 CA CT HA HK DA D9"),
        (f"{RESERVED}, declare queens", "CQ DQ CA CT HA HT HK ST SJ S9 DA D9"),
        (f"{RESERVED}, declare jacks", "SJ CA CT CQ HA HT HK ST S9 DA DQ D9"),
        (f"{RESERVED}, declare notrump", "CA CT CQ HA HT HK ST SJ S9 DA DQ D9"),
    ],
)
def test_each_game_has_its_order(calls, order):
    match = play(dealt("doppelkopf", "S9 D9 HK ST CT SJ DQ CQ HT HA CA DA"), calls)
    assert " ".join(card.face for card in panel(match, 0, "hand").nodes) == order


def test_the_first_of_two_equal_cards_wins():
    match = play(dealt("doppelkopf", "D9", "HT", "HT", "CQ"), f"{HEALTHY}, D9, HT, HT, CQ")
    assert match.on_turn == [1]


@pytest.mark.parametrize(("said", "last"), [("", 11), ("re", 10), ("re no90", 9), ("re no90 no60 no30", 7)])
def test_each_announcement_may_come_one_card_later(said, last):
    match = announce(normal(), said)
    while match.state.hands[0].size >= last:
        assert match.game.optional_moves(match.position.view(0), 0)
        play_cards(match, 1)
    assert not match.game.optional_moves(match.position.view(0), 0)


@pytest.mark.parametrize(("said", "last"), [("re", 10), ("re no90 no60", 8)])
def test_a_reply_may_come_one_card_later_but_bears_no_denial(said, last):
    def at(cards):
        return play_cards(announce(normal(), said), 4 * (12 - cards))

    assert "kontra" not in at(last - 1).moves(1)
    replied = play(at(last), "1: kontra")
    assert "no90" not in replied.moves(1)
    assert all("only replied" in refusal(replied, f"{seat}: no90") for seat in (1, 3))


def test_a_late_announcement_out_of_turn_is_told_that_it_is_late():
    match = play_cards(normal(), 8)
    seat = match.state.after(match.on_turn[0])
    assert "cannot announce anything more" in refusal(match, f"{seat}: kontra")
    assert "not your turn" in refusal(match, f"{seat}: {match.state.hands[seat].cards[0]}")


def test_a_reply_with_eleven_cards_is_in_time_and_bears_a_denial():
    match = play(play_cards(announce(normal(), "re"), 4), "1: kontra")
    assert match.state.hands[1].size == 11 and "no90" in match.moves(1)


@pytest.mark.parametrize(
    ("solo", "words"),
    [
        ("diamonds", "Trumps, from the top: ten of hearts, queens, jacks, diamonds."),
        ("hearts", "Trumps, from the top: ten of hearts, queens, jacks, hearts."),
        ("jacks", "Trumps, from the top: jacks."),
        ("notrump", "There are no trumps."),
    ],
)
def test_the_trumps_are_named_during_play(solo, words):
    match = play(dealt("doppelkopf"), f"reservation, healthy, healthy, healthy, declare {solo}")
    assert Phrasebook.of(type(match.game)).say(node(match, 1, "advice").text) == words


def test_a_reservation_can_be_withdrawn():
    match = play(dealt("doppelkopf"), "reservation, reservation, healthy, healthy, healthy")
    assert "declare ?" in str(match.history(1)[-1])
    assert play(Match.replay(match.record()), "declare jacks").state.declarer == 1
    state = play(match, "healthy").state
    assert (state.phase, state.kind, state.declarer) == ("play", "normal", None)
    assert "healthy" not in dealt("doppelkopf", compulsory_solo=True).moves(0)


def test_one_announces_only_ones_own_party_and_may_build_on_the_partner():
    match = normal()
    assert "“Kontra”" in refusal(match, "1: re")
    assert play(match, "re").moves(2) == ["no90"]


def test_parties_stay_secret_until_play_shows_them():
    def shown(match, viewer):
        say = Phrasebook.of(type(match.game)).say
        words = {node.id: say(node.text) for node in panel(match, viewer, "felt").nodes if "nick" in node.id}
        return [words[f"nick{seat}"].partition(" · ")[2] for seat in range(4)]

    match = normal()
    assert shown(match, None) == ["", "", "", ""] and shown(match, 1) == ["", "Kontra", "", ""]
    play(match, "CQ")
    assert shown(match, 1) == ["Re", "Kontra", "", ""] and shown(match, 2) == [
        "Re",
        "Kontra",
        "Re",
        "Kontra",
    ]


def test_solo_beats_poverty_beats_wedding_and_the_loser_stays_secret():
    def declared(*wishes):
        match = dealt("doppelkopf", "CQ CQ", POOR, poverty=True)
        play(match, ", ".join(["reservation"] * len(wishes) + ["healthy"] * (4 - len(wishes))))
        return play(match, ", ".join(f"declare {wish}" for wish in wishes))

    assert declared("wedding", "poverty").state.kind == "poverty"
    assert declared("jacks", "poverty", "queens").state.declarer == 0
    match = declared("wedding", "poverty", "queens")
    assert (match.state.declarer, match.on_turn) == (2, [0])
    assert "wedding" not in str((match.view(3), match.history(3), match.events(3)))


def test_wedding_and_poverty_need_their_cards():
    match = play(dealt("doppelkopf", "CQ D9 DK DA", "CQ", poverty=True), RESERVED)
    assert "both queens" in refusal(match, "declare wedding")
    assert "three trumps" in refusal(match, "declare poverty")


def wedding():
    hands = ("CQ CQ HT HT SQ D9", "HQ DK DK DT", "DJ DJ DT DA", "HJ HJ SJ SJ")
    return play(dealt("doppelkopf", *hands), f"{RESERVED}, declare wedding")


def test_the_first_other_winner_joins_the_wedding_and_the_deadlines_shift():
    match = play(wedding(), "HT, DK, DJ, HJ")
    assert "parties are settled" in refusal(match, "re")
    play(match, "D9, HQ, DJ, HJ")
    assert match.state.partner == 1 and "re" in match.moves(1) and match.moves(2) == ["kontra"]
    assert "re" not in play_cards(match, 1).moves(1)


def test_a_wedding_without_a_partner_after_three_tricks_is_a_solo():
    match = play(wedding(), "HT, DK, DJ, HJ, HT, DK, DJ, HJ, CQ, DT, DT, SJ")
    assert "re" in match.moves(0)
    mine, *others = play_out(match).outcome.scores
    assert mine and others == [-mine / 3] * 3


def poverty():
    return play(dealt("doppelkopf", POOR, "", "HT CA CT", poverty=True), f"{RESERVED}, declare poverty")


def test_poverty_offers_all_trumps_and_makes_the_taker_re():
    match = poverty()
    assert "all your trumps" in refusal(match, "offer D9 C9 C9")
    play(match, "offer D9 DK C9, pass, take, return HT CA CT")
    assert match.events(3)[-1].args == {"seat": 2, "count": 1}
    assert "HT" not in str((match.history(3), match.events(3)))
    assert [hand["size"] for hand in match.view(0)["hands"]] == [12] * 4 and "HT" in match.moves(0)
    assert [match.moves(seat) for seat in (1, 2, 3)] == [["kontra"], ["re"], ["kontra"]]


def test_poverty_without_a_taker_is_passed_in():
    assert play(poverty(), "offer D9 DK C9, pass, pass, pass").outcome.scores == (0, 0, 0, 0)


def test_a_compulsory_solo_goes_first_and_leads():
    match = dealt("doppelkopf", compulsory_solo=True, deals=8)
    match.state = replace(match.state, entries=(Entry(None, {}, (0,)),))
    play(match, "reservation, healthy, reservation, healthy, declare queens, declare jacks")
    assert match.state.kind == "jacks" and match.on_turn == [2]


@pytest.mark.parametrize("seats", [4, 5])
def test_everyone_is_made_to_play_a_compulsory_solo(seats):
    match = dealt("doppelkopf", compulsory_solo=True, deals=seats + 1, seats=seats)
    while not match.outcome:
        play(match, match.moves(match.on_turn[0])[0])
    assert match.state.soloists == tuple(range(seats))


def test_a_bot_declares_a_wedding_and_a_sure_solo():
    assert (
        bot_move(play(dealt("doppelkopf", "CQ CQ D9 DK DJ C9 CK S9 SK H9 HK ST"), RESERVED))
        == "declare wedding"
    )
    assert bot_move(dealt("doppelkopf", "HT HT CQ SQ SQ HQ CJ SA ST SK CA HA")) == "reservation"
