"""Trying moves out: the rules without a referee, and an account of the work."""

import random
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from spieltisch.api.context import Context, Guesswork, Piece
from spieltisch.api.game import AnyGame, Game
from spieltisch.api.moves import Move, Offers, tokens
from spieltisch.api.outcome import Outcome
from spieltisch.api.secret import Audience, Secret
from spieltisch.bots.worth import worth_of

LONGEST_PLAYOUT = 400
PATTERN_SAMPLES = 12
_MOST_ALARMS = 100
_FIRST_PIECE = 1 << 30
"""Above the id of any piece that is on the table."""


class Prices(NamedTuple):
    """What each call into a game is charged, in nominal microseconds."""

    step: float = 0
    moves: float = 0
    evaluate: float = 0
    playout_move: float = 0


class QuietContext(Context):
    """A context that drops what is told, and only notes which chance was asked for."""

    __slots__ = ("luck", "rng", "shuffled")

    def __init__(self, rng: random.Random) -> None:
        super().__init__(Guesswork(rng), pieces=_FIRST_PIECE)
        self.rng = rng
        self.shuffled = False
        self.luck: list[float] = []
        """Numbers below 1 that decide the next rolls and picks, so that moves can meet the same luck."""

    def _below(self, bound: int) -> int:
        self.chance.append(result := int((self.luck.pop() if self.luck else self.rng.random()) * bound))
        return result

    def roll(self, sides: int = 6) -> int:
        return self._below(sides) + 1

    def pick(self, names: Sequence[str]) -> str:
        return names[self._below(len(names))]

    def shuffle(self, names: Iterable[str]) -> tuple[Piece, ...]:
        self.shuffled = True
        self.chance.append(self.pieces)
        order = sorted(names, key=lambda _: self.rng.random())
        first, self.pieces = self.pieces, self.pieces + len(order) + 1
        return tuple(Piece(number, Secret(name)) for number, name in enumerate(order, first))

    def say(self, key: str, /, **args: Any) -> None:
        pass

    def whisper(self, to: Audience, key: str, /, **args: Any) -> None:
        pass

    def flash(self, to: Audience, key: str, /, **args: Any) -> None:
        pass

    def show(self, state: object, seconds: float) -> None:
        pass


class MeteredGame:
    """One search's access to a game. Every call is charged to `work`."""

    def __init__(
        self, game: AnyGame, rng: random.Random, prices: Prices, work: float, out_of_time: Callable[[], bool]
    ) -> None:
        self.game = game
        self.rng = rng
        self.prices = prices
        self.work = work
        self.out_of_time = out_of_time
        self.ctx = QuietContext(rng)
        self._keeps_time = type(game).alarm is not Game.alarm

    def spent(self) -> bool:
        return self.work <= 0 or self.out_of_time()

    def step(self, state: Any, seat: int, move: Move) -> tuple[Any, Outcome | None]:
        """The next state in which someone is waited for. `ctx.chance` has the chance that it took."""
        game, ctx = self.game, self.ctx
        self.work -= self.prices.step
        ctx.chance.clear()
        state = game.apply(state, seat, move, ctx)
        outcome = game.outcome(state)
        if self._keeps_time:
            for _ in range(_MOST_ALARMS):
                if outcome or self.mover(state, seat) is not None or (alarm := game.alarm(state)) is None:
                    break
                ctx.now = max(ctx.now, alarm)
                state = game.wake(state, ctx)
                outcome = game.outcome(state)
        return state, outcome

    def mover(self, state: Any, last: int) -> int | None:
        """Who moves next. Seats that are waited for at once take turns."""
        seats = self.game.on_turn(state)
        if isinstance(seats, int):
            return seats
        return min(seats, key=lambda seat: (seat - last - 1) % self.game.seat_count, default=None)

    def moves(self, state: Any, seat: int) -> list[Move]:
        self.work -= self.prices.moves
        return self.spread(Offers(self.game.moves(state, seat)))

    def spread(self, offers: Offers, samples: int = PATTERN_SAMPLES) -> list[Move]:
        """The listed moves, and some more instances of each pattern."""
        if not offers.patterns:
            return offers.plain
        drawn = [pattern.sample(self.rng) for pattern in offers.patterns for _ in range(samples)]
        return list(dict.fromkeys(offers.listed() + drawn))

    def evaluate(self, state: Any, seat: int) -> float | None:
        self.work -= self.prices.evaluate
        worth = self.game.evaluate(state, seat)
        return None if worth is None else min(max(worth, 0), 1)

    def habit(self, state: Any, seat: int) -> Move:
        """The game's own move for playouts, or the empty one."""
        if self.game.playouts == "random":
            return ()
        return tokens(self.game.timeout_move(state, seat) or ())

    def playout_move(self, state: Any, seat: int) -> Move:
        self.work -= self.prices.playout_move
        if move := self.habit(state, seat):
            return move
        offered = [*self.game.moves(state, seat)]
        if not offered:
            return ()
        offer = offered[int(self.rng.random() * len(offered))]
        if isinstance(offer, tuple):
            return offer
        return tuple(offer.split()) if isinstance(offer, str) else offer.sample(self.rng)

    def playout(
        self, state: Any, last: int, steps: int = LONGEST_PLAYOUT, scores: tuple[float, ...] | None = None
    ) -> tuple[Any, Outcome | None]:
        """Play on for some steps. With `scores`, stop at a new deal that has changed them."""
        ctx = self.ctx
        for _ in range(steps):
            if ctx.shuffled and scores is not None:
                ctx.shuffled = False
                if self.game.standing(state).scores != scores:
                    break
            seat = self.mover(state, last)
            if seat is None or self.out_of_time() or not (move := self.playout_move(state, seat)):
                break
            state, outcome = self.step(state, seat, move)
            if outcome:
                return state, outcome
            last = seat
        return state, None

    def worth(self, state: Any, outcome: Outcome | None, seat: int) -> float:
        """From 0 to 1. Whatever `evaluate` says lies between a loss and a win."""
        if outcome and self.game.seat_count > 1:
            return worth_of(outcome, seat)
        estimate = self.evaluate(state, seat)
        if outcome:
            return worth_of(outcome, seat, estimate)
        return 0.11 + 0.78 * (worth_of(self.game.standing(state), seat) if estimate is None else estimate)
