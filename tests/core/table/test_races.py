"""What the runner does for races and drafts: bots off turn, bots' notes, late optional moves, and lag."""

import pytest
from msgspec import Struct
from msgspec.structs import replace

from spieltisch import Game, IllegalMove, Match, Options, Outcome
from spieltisch.arena import Contest, play_match
from spieltisch.bots import decide
from spieltisch.table.audience import Recipient
from spieltisch.table.clock import Clock, TimeControl
from spieltisch.table.commands import Answer, Play, Stored, Wake
from spieltisch.table.effects import AskBot, Commit, WakeAt
from spieltisch.table.runner import Runner
from spieltisch.table.transcript import Transcript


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


class Table:
    """Drives a runner whose store and bots answer at once."""

    def __init__(self, game, bots=None):
        position, clock = Match.new(game).position, Clock(TimeControl())
        self.runner = Runner(position, Transcript(), clock, b"key", 0, bots=bots or {}, react=None)
        self.now = self.wake_at = 0

    @property
    def state(self):
        return self.runner.position.state

    def tell(self, command):
        commands = [command]
        while commands:
            for effect in self.runner.handle(commands.pop(0), self.now):
                match effect:
                    case Commit():
                        commands.append(Stored(effect))
                    case WakeAt(now):
                        self.wake_at = now
                    case AskBot(game, seat, view, events, level, seed):
                        commands.append(Answer(effect, decide(game, seat, view, events, level, seed)))

    def run_until(self, end):
        while self.wake_at is not None and self.wake_at <= end:
            self.now, self.wake_at = max(self.now, self.wake_at), None
            self.tell(Wake())

    def send(self, seat, prompt, move, lag=0):
        self.tell(Play(Recipient("view", (seat,), seat), None, prompt, (move,), lag))


@pytest.mark.parametrize(("game", "rung"), [(Ringing, ((1, 1500, 0),)), (Silent, ())])
def test_a_bot_reacts_once_at_the_moment_that_its_game_declares(game, rung):
    table = Table(game, {1: "normal"})
    table.run_until(60_000)
    assert table.state.rung == rung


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
    table = Table(Silent, {0: "normal"})
    table.run_until(800)
    assert table.state == Bell(turn=1, notes=notes)


def test_an_optional_move_outlasts_the_passing_of_the_turn_and_a_due_one_does_not():
    table = Table(Silent)
    table.send(0, 0, "pass")
    with pytest.raises(IllegalMove, match="Late"):
        table.send(1, 0, "pass")
    table.send(1, 0, "ring")
    assert len(table.state.rung) == 1


def test_a_note_outlasts_the_passing_of_the_turn():
    table = Table(Silent)
    table.send(0, 0, "pass")
    table.send(1, 0, "jot")
    assert table.state.notes == 1


@pytest.mark.parametrize("move", ["ring", "jot"])
@pytest.mark.parametrize("prompt", [-1, 0, 5])
def test_an_optional_move_or_a_note_is_late_after_its_seat_has_moved(prompt, move):
    table = Table(Silent)
    table.send(1, 0, "ring")
    with pytest.raises(IllegalMove, match="Late"):
        table.send(1, prompt, move)


@pytest.mark.parametrize(("lag", "credit"), [(80, 80), (5000, 200), (-5, 0)])
def test_the_credit_for_lag_is_bounded_by_the_game(lag, credit):
    table = Table(Silent)
    table.send(1, 0, "ring", lag)
    assert table.state.rung[0][2] == credit
