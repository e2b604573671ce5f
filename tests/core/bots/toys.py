"""Small games whose right moves can be worked out by hand."""

from msgspec import Struct
from msgspec.structs import replace

from spieltisch import Choose, Game, Options, Outcome, Pattern, Secret, t
from spieltisch.kits.tuples import put


class Count(Struct, frozen=True):
    left: int
    turn: int = 0
    winner: int | None = None


class Toy(Game[Count, Options]):
    id = "toy"
    seats = (2, 2)
    start = 0

    def setup(self, ctx):
        return Count(self.start)

    def outcome(self, state):
        return None if state.left else Outcome.won_by(state.winner, self.seat_count)

    def scene(self, view, viewer):
        raise NotImplementedError


class Nim(Toy):
    """Take one to three; the last wins. Of two players, one who leaves a multiple of four wins."""

    seats = (2, 3)
    start = 10

    def moves(self, view, seat):
        return [str(count) for count in (1, 2, 3) if count <= view.left]

    def apply(self, state, seat, move, ctx):
        return Count(state.left - int(move[0]), (seat + 1) % self.seat_count, seat)


class Gamble(Toy):
    """One bet on a die: `low` wins on 1 to 4, `five` on a 5, and `high` on 5 or 6."""

    seats = (1, 2)
    start = 1
    bets = {"five": (5,), "high": (5, 6), "low": (1, 2, 3, 4)}

    def moves(self, view, seat):
        return list(self.bets)

    def apply(self, state, seat, move, ctx):
        return Count(0, winner=0 if ctx.roll() in self.bets[move[0]] else 1 if self.seat_count > 1 else None)


class Stairs(Toy):
    """Three times `up` keeps the turn and wins. Stopping before loses."""

    start = 3

    def moves(self, view, seat):
        return ["stop", "up"]

    def apply(self, state, seat, move, ctx):
        return Count(state.left - 1, seat, seat) if move == ("up",) else Count(0, winner=1 - seat)


class Pair(Toy):
    """Name two digits, but not the 1. Only 3 with 4 wins."""

    start = 1

    def moves(self, view, seat):
        def check(move):
            return t("no") if "1" in move else None

        return [Pattern(Choose(tuple("1234"), 2, 2), check=check, example="2 3")]

    def apply(self, state, seat, move, ctx):
        return Count(0, winner=int(move != ("3", "4")))


class Laps(Struct, frozen=True):
    done: tuple[int, ...]
    rest_until: int | None = None


class Race(Toy, Game[Laps, Options]):
    """All run at once, and the first to six wins. After each move, all rest until an alarm."""

    def setup(self, ctx):
        return Laps((0, 0))

    def on_turn(self, state):
        return (0, 1) if state.rest_until is None else ()

    def moves(self, view, seat):
        return ["0", "1", "2"]

    def apply(self, state, seat, move, ctx):
        return Laps(put(state.done, seat, state.done[seat] + int(move[0])), ctx.now + 60_000)

    def alarm(self, state):
        return state.rest_until

    def wake(self, state, ctx):
        return replace(state, rest_until=None)

    def outcome(self, state):
        return Outcome.by_scores(state.done) if max(state.done) >= 6 else None


class Fist(Struct, frozen=True):
    marble: Secret[str]


class Fists(Struct, frozen=True):
    fists: tuple[Fist | None, ...]
    turn: int = 0
    winner: int | None = None


class Guess(Toy, Game[Fists, Options]):
    """Name the colour of a hidden marble. Three of the four in the bag are red."""

    bag = ("red", "red", "red", "blue")

    def setup(self, ctx):
        return Fists((Fist(Secret(ctx.pick(self.bag))),))

    def moves(self, view, seat):
        return ["blue", "red"]

    def apply(self, state, seat, move, ctx):
        return replace(state, winner=int(move[0] != state.fists[0].marble.value))

    def outcome(self, state):
        return None if state.winner is None else Outcome.won_by(state.winner, 2)


class GuessWithRedeal(Guess):
    def redeal(self, view, seat, events, rng):
        return Fists((Fist(Secret(rng.choice(self.bag))),))


def evaluated(game):
    """The same game for the search that uses `evaluate`, with one that knows nothing."""
    return type(game.__name__, (game,), {"evaluate": lambda self, state, seat: 0.5})
