import pytest
from msgspec.structs import replace

from spieltisch import IllegalMove, Match
from spieltisch.arena import Contest, play_matches
from spieltisch.kits.cards import ALL_RANKS, Cards, deck
from spieltisch.kits.tuples import without
from spieltisch.referee.inputs import Input
from spieltisch.testing import check_game
from spieltisch_games.cambio import Cambio
from spieltisch_games.cambio.state import points_of

LAYOUTS = "C2 C3 C4 C5  S2 S6 SK HK  D2 D3 DA DQ"


def dealt(stock="", layouts=LAYOUTS, **options):
    cards = f"{layouts} {stock}".split()
    order = [*cards, *without(deck(ALL_RANKS), cards)]
    return Match.new("cambio", len(layouts.split()) // 4, options, 1, fixed=[order])


def table(stock="", *moves, **how):
    match = dealt(stock, **how)
    for seat in range(match.seats):
        match.play(seat, "look")
        match.play(seat, "done")
    return play(match, *moves)


def play(match, *moves):
    for move in moves:
        while not match.on_turn:
            match.wait(0.25)
        match.play(match.on_turn[0], move)
    return match


def layout(match, seat):
    return " ".join(card.face.value if card else "-" for card in match.state.layouts[seat])


def seen(match, seat):
    return [face for one in match.view(seat)["glimpses"] if (face := one["piece"]["face"])]


def snap(match, seat, place, after=0.0, lag=0):
    match.wait(after)
    match.submit(Input("move", seat, ("snap", place), match.now, lag=lag))


def every_card_is_there(game, state):
    pieces = [card for cards in (*state.layouts, [state.drawn]) for card in cards if card]
    faces = [
        *(card.face.value for card in pieces),
        *(card.face for card in state.discards),
        *state.stock.cards,
    ]
    assert sorted(faces) == sorted(game.deck)


def test_what_the_cards_count():
    cards = ["X", "SA", "H2", "D9", "CT", "HJ", "DQ", "CK", "SK", "HK", "DK"]
    assert list(map(points_of, cards)) == [0, 1, 2, 9, 10, 10, 10, 10, 10, -1, -1]


@pytest.mark.parametrize(("seats", "jokers", "cards"), [(8, False, 52), (9, False, 104), (2, True, 54)])
def test_the_size_of_the_deck(seats, jokers, cards):
    assert Match.new("cambio", seats, {"jokers": jokers}).state.stock.size == cards - 4 * seats


@pytest.mark.parametrize("end", [lambda match: match.play(0, "done"), lambda match: match.wait(8)])
def test_the_lower_two_are_seen_once_and_then_are_nowhere(end):
    match = dealt()
    match.play(0, "look")
    assert (seen(match, 0), seen(match, 1)) == (["C4", "C5"], [])
    end(match)
    assert "C4" not in str((match.view(0), match.scene(0), match.events(0), match.history(0)))
    assert match.moves(0) == []


def test_only_the_drawer_sees_the_card():
    match = table("H5", "draw")
    assert [match.view(seat)["drawn"]["face"] for seat in (0, 1, None)] == ["H5", None, None]


def test_a_card_that_goes_through_a_layout_has_no_power():
    match = table("H7", "draw", "a1", "draw", layouts="C8 C3 C4 C5 S2 S6 SK HK")
    assert (layout(match, 0), match.state.discards[-1].face, match.on_turn) == ("H7 C3 C4 C5", "C8", [1])


@pytest.mark.parametrize(
    ("card", "place", "face", "barred"),
    [("H7", "a2", "C3", "b2"), ("H8", "a1", "C2", "c1"), ("H9", "b2", "S6", "a2"), ("HT", "c4", "DQ", "a1")],
)
def test_a_look_at_one_card(card, place, face, barred):
    match = table(card, "draw", "discard")
    with pytest.raises(IllegalMove, match="You may look"):
        play(match, barred)
    play(match, place)
    assert (seen(match, 0), seen(match, 1)) == ([face], [])
    match.wait(8)
    assert (seen(match, 0), match.on_turn) == ([], [1])


def test_the_jack_swaps_unseen():
    match = table("HJ", "draw", "discard", "a1 b4")
    assert (layout(match, 0), layout(match, 1), seen(match, 0)) == ("HK C3 C4 C5", "S2 S6 SK C2", [])


@pytest.mark.parametrize(("choice", "first"), [("swap", "HK"), ("done", "C2")])
def test_the_queen_looks_at_two_and_may_swap(choice, first):
    match = table("HQ", "draw", "discard", "a1 b4")
    assert seen(match, 0) == ["C2", "HK"]
    assert (layout(play(match, choice), 0)[:2], seen(match, 0)) == (first, [])


def test_the_discarder_may_snap_too_and_keeps_a_card_less():
    match = table("H2", "draw", "discard")
    snap(match, 0, "a1")
    match.wait(0.25)
    assert (layout(match, 0), match.on_turn, match.moves(2)) == ("- C3 C4 C5", [1], [])


def test_snapping_anothers_card_lets_one_give_a_card():
    match = table("H6", "draw", "discard")
    snap(match, 2, "b2")
    play(match, "c4")
    assert (layout(match, 1), layout(match, 2), match.on_turn) == ("S2 DQ SK HK", "D2 D3 DA -", [1])


def test_a_wrong_card_is_shown_goes_back_and_costs_a_card():
    match = table("H2 H9", "draw", "discard")
    snap(match, 1, "b2")
    match.wait(0.25)
    assert (layout(match, 1), seen(match, None)) == ("S2 S6 SK HK H9", ["S6"])
    with pytest.raises(IllegalMove, match="one try"):
        snap(match, 1, "b1")
    assert "snap 1 c1" in match.moves(2)


@pytest.mark.parametrize(
    ("after", "lag", "winner"), [(0.1, 0, 1), (0.1, 150, 2), (0.24, 9000, 2), (0.2, 150, 1)]
)
def test_the_quickest_wins_with_a_credit_for_lag_and_the_slower_pays_nothing(after, lag, winner):
    match = table("H2", "draw", "discard")
    snap(match, 1, "b1", 1)
    snap(match, 2, "c1", after, lag)
    match.wait(0.25)
    assert [len(match.state.places(seat)) for seat in range(3)] == [4 - (seat == winner) for seat in range(3)]
    assert Match.replay(match.record().to_json()).state == match.state


def test_a_snap_that_names_an_earlier_discard_costs_nothing():
    match = table("H2 H3", "draw", "discard", "draw", "discard")
    with pytest.raises(IllegalMove, match="costs you nothing"):
        match.play(2, "snap 1 c1")


def test_play_pauses_after_a_discard_and_the_window_closes_after_five_seconds():
    match = table("H2", "draw", "discard")
    for seconds, on_turn, open_ in ((2.4, [], True), (0.1, [1], True), (2.5, [1], False)):
        match.wait(seconds)
        assert (match.on_turn, bool(match.moves(2))) == (on_turn, open_)


def test_the_knocker_is_frozen_and_nobody_else_knocks():
    match = table("HJ", "knock")
    assert match.moves(1) == ["draw"]
    play(match, "draw", "discard")
    assert match.moves(0) == []
    with pytest.raises(IllegalMove, match="frozen"):
        snap(match, 2, "a1")
    with pytest.raises(IllegalMove, match="frozen"):
        play(match, "b1 a1")


@pytest.mark.parametrize(("rival", "scores"), [("S5", (14, 14)), ("S4", (24, 13)), ("S6", (14, 15))])
def test_a_knocker_pays_ten_only_if_somebody_is_lower(rival, scores):
    match = table("H6", "knock", "draw", "discard", layouts=f"C2 C3 C4 C5 H2 H3 H4 {rival}", rounds=1)
    match.wait(3)
    assert match.outcome.scores == scores


def test_the_round_ends_with_a_players_last_card_and_the_next_seat_begins():
    match = table("H2", "draw", "discard")
    match.state = match.state.with_card("b2", None).with_card("b3", None).with_card("b4", None)
    snap(match, 1, "b1")
    match.wait(0.25)
    assert (match.state.rounds, match.state.turn, match.outcome) == (((14, 0, 16),), 1, None)


def test_an_empty_stock_is_refilled_from_all_but_the_top_discard():
    match = table("H2 H3", "draw", "discard", "draw", "discard")
    match.state = replace(match.state, stock=Cards.of())
    state = play(match, "draw").state
    assert (state.drawn.face.value, [card.face for card in state.discards]) == ("H2", ["H3"])


def test_with_nothing_to_draw_one_passes_or_knocks():
    match = table()
    match.state = replace(match.state, stock=Cards.of())
    assert match.moves(0) == ["pass", "knock"]


def test_timeouts_draw_and_discard():
    match = table("H2")
    match.timeout(0)
    match.timeout(0)
    assert (layout(match, 0), match.state.discards[-1].face) == ("C2 C3 C4 C5", "H2")


def test_the_round_is_dealt_anew_without_a_leaver():
    match = table("H2", "draw")
    match.leave(0)
    assert (match.on_turn, match.state.stock.size) == ([1, 2], 44)


def test_no_card_is_made_or_lost():
    check_game("cambio", 6, invariant=every_card_is_there, seconds=0.7)


def test_the_bots_finish_and_beat_a_random_one():
    (result,) = play_matches(Contest(Cambio, ("random", "easy", "normal", "strong"), {"rounds": 3}), 1)
    assert result.ranks[0] == 4


@pytest.mark.parametrize(
    ("card", "key", "points"), [("DK", "plain", "−1"), ("H8", "own", "8"), ("HQ", "queen", "10")]
)
def test_only_the_drawer_is_told_what_the_card_counts_and_can_do(card, key, points):
    match = table(card, "draw")
    status = match.scene(0).status
    assert (status.key, status.args) == (f"place.{key}", {"points": points})
    assert match.scene(1).status is None
