"""What the runner does for races and drafts: bots off turn, bots' notes, late optional moves, and lag."""

import pytest
from msgspec import Struct
from msgspec.structs import replace

from spieltisch import Game, IllegalMove, Options, Outcome
from spieltisch.arena import Contest, play_match
from spieltisch.table.audience import Recipient
from spieltisch.table.commands import MakeMove
from tests.core.table.simulation import Simulation


class Bell(Struct, frozen=True):
    turn: int = 0
    notes: int = 0
    rung: tuple[tuple[int, int, int], ...] = ()
    """Seat, moment and lag."""


class Silent(Game[Bell, Options]):
    id = "bell"
    seats = (2, 2)
    lag_credit = 200
    draft = 0

    def setup(self, ctx):
        return Bell()

    def moves(self, view, seat):
        return ["pass"]

    def optional_moves(self, view, seat):
        return ["ring"]

    def notes(self, view, seat):
        return ["jot"]

    def apply_note(self, state, seat, move, ctx):
        return replace(state, notes=state.notes + 1)

    def apply(self, state, seat, move, ctx):
        if move == ("ring",):
            return replace(state, rung=(*state.rung, (seat, ctx.now, ctx.lag)))
        return replace(state, turn=1 - seat)

    def outcome(self, state):
        return None

    def scene(self, view, viewer):
        raise NotImplementedError

    def bot(self, sight):
        if sight.view.turn != sight.seat:
            return "ring"
        return "jot" if sight.view.notes < self.draft else "pass"


class Ringing(Silent):
    def bot_reaction(self, view, seat, level):
        return 1500


def send(table, seat, prompt, move, lag=0):
    table.do(MakeMove(Recipient("view", (seat,), seat), None, prompt, (move,), lag))


@pytest.mark.parametrize(("game", "rung"), [(Ringing, ((1, 1500, 0),)), (Silent, ())])
def test_a_bot_reacts_once_at_the_moment_that_its_game_declares(game, rung):
    table = Simulation(game, bots={1: "normal"})
    table.wait(60)
    assert table.position.state.rung == rung


@pytest.mark.parametrize(("alarm", "winner"), [(2000, 1), (1000, 0)])
def test_the_arena_lets_the_quickest_bot_react_unless_an_alarm_comes_first(alarm, winner):
    class Duel(Silent):
        def on_turn(self, state):
            return ()

        def bot(self, sight):
            return "ring"

        def bot_reaction(self, view, seat, level):
            return {"easy": 1800, "strong": 1200}[level]

        def alarm(self, state):
            return alarm

        def wake(self, state, ctx):
            return replace(state, rung=((0, ctx.now, 0),))

        def outcome(self, state):
            return Outcome.won_by(state.rung[0][0], 2) if state.rung else None

    assert play_match(Contest(Duel, ("easy", "strong")), 0).ranks[winner] == 1


@pytest.mark.parametrize(("draft", "notes"), [(3, 3), (10**6, 200)])
def test_a_bot_drafts_within_one_pause_and_not_for_ever(monkeypatch, draft, notes):
    monkeypatch.setattr(Silent, "draft", draft)
    table = Simulation(Silent, bots={0: "normal"})
    table.wait(0.8)
    assert table.position.state == Bell(turn=1, notes=notes)


def test_an_optional_move_outlasts_the_passing_of_the_turn_and_a_due_one_does_not():
    table = Simulation(Silent)
    send(table, 0, 0, "pass")
    with pytest.raises(IllegalMove, match="Late"):
        send(table, 1, 0, "pass")
    send(table, 1, 0, "ring")
    assert len(table.position.state.rung) == 1


def test_a_note_outlasts_the_passing_of_the_turn():
    table = Simulation(Silent)
    send(table, 0, 0, "pass")
    send(table, 1, 0, "jot")
    assert table.position.state.notes == 1


@pytest.mark.parametrize("move", ["ring", "jot"])
@pytest.mark.parametrize("prompt", [-1, 0, 5])
def test_an_optional_move_or_a_note_is_late_after_its_seat_has_moved(prompt, move):
    table = Simulation(Silent)
    send(table, 1, 0, "ring")
    with pytest.raises(IllegalMove, match="Late"):
        send(table, 1, prompt, move)


@pytest.mark.parametrize(("lag", "credit"), [(80, 80), (5000, 200), (-5, 0)])
def test_the_credit_for_lag_is_bounded_by_the_game(lag, credit):
    table = Simulation(Silent)
    send(table, 1, 0, "ring", lag)
    assert table.position.state.rung[0][2] == credit
