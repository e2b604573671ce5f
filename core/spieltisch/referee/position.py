"""A match at one moment, and what each viewer gets of it."""

from typing import Any

from msgspec import Struct

from spieltisch.api.game import AnyGame, Game, Viewer
from spieltisch.api.moves import Offers
from spieltisch.api.outcome import Outcome
from spieltisch.referee.masking import Mask
from spieltisch.scene import Scene

NO_OFFERS = Offers()


class Ledger(Struct, frozen=True, omit_defaults=True):
    """What the referee keeps beside the game's state."""

    prompts: tuple[int, ...]
    """By seat: it rises when the seat has moved, and when it comes on turn or off."""
    inputs: int = 0
    pieces: int = 0
    now: int = 0
    gone: tuple[int, ...] = ()
    idle_turns: int = 0
    outcome: Outcome | None = None
    asked: dict[str, int] | None = None
    """Only in a duplicate match: how often the game has asked for each kind of chance."""


def seats_on_turn(game: AnyGame, state: Any) -> tuple[int, ...]:
    seats = game.on_turn(state)
    return (seats,) if isinstance(seats, int) else tuple(sorted(seats))


def offers_for(game: AnyGame, view: Any, seat: int, on_turn: bool) -> Offers:
    optional = game.optional_moves(view, seat)
    if on_turn:
        return Offers((*game.moves(view, seat), *optional))
    return Offers(optional) if optional else NO_OFFERS


class Views:
    """One state as its viewers see it. Each view and scene is made once, and shared where it is the same."""

    __slots__ = ("_earlier", "_mask", "_scenes", "_shared", "_views", "game", "seats", "state")

    def __init__(self, game: AnyGame, state: Any, seats: int, beside: "Views | None" = None) -> None:
        """What its state shares with the one `beside` it need not be masked again."""
        self.game = game
        self.state = state
        self.seats = seats
        self._earlier: Mask[Any] | None = (beside._mask or beside._earlier) if beside else None
        self._mask: Mask[Any] | None = None
        self._views: dict[int | None, Any] = {}
        self._scenes: dict[int | None, Scene] = {}
        self._shared: tuple[Any, Scene] | None = None

    def view(self, seat: int | None) -> Any:
        if seat not in self._views:
            if self._mask is None:
                self._mask, self._earlier = Mask(self.state, self._earlier), None
            self._views[seat] = self._mask.for_seat(seat, self.seats)
        return self._views[seat]

    def scene(self, seat: int | None) -> Scene:
        if (scene := self._scenes.get(seat)) is None:
            view = self.view(seat)
            if self._shared and self._shared[0] is view:
                return self._shared[1]
            viewer = Viewer(seat, self._waited_for)
            scene = self._scenes[seat] = self.game.scene(view, viewer)
            if not viewer.asked:
                self._shared = view, scene
        return scene

    def _waited_for(self) -> tuple[int, ...]:
        return () if self.game.outcome(self.state) else seats_on_turn(self.game, self.state)


class Position(Views):
    """It never changes, so a host can hold on to the old one until the new one is stored."""

    __slots__ = ("_offers", "ledger", "on_turn", "outcome")

    def __init__(
        self,
        game: AnyGame,
        state: Any,
        ledger: Ledger,
        on_turn: tuple[int, ...] | None = None,
        before: Views | None = None,
    ) -> None:
        Views.__init__(self, game, state, len(ledger.prompts), before)
        self.ledger = ledger
        self.outcome = ledger.outcome
        self._offers: dict[int, Offers] = {}
        if on_turn is None:
            on_turn = () if ledger.outcome else seats_on_turn(game, state)
        self.on_turn = on_turn

    def _waited_for(self) -> tuple[int, ...]:
        return self.on_turn

    def plays(self, seat: int) -> bool:
        return self.outcome is None and 0 <= seat < self.seats and seat not in self.ledger.gone

    def offers(self, seat: int) -> Offers:
        if (offers := self._offers.get(seat)) is None:
            on_turn = seat in self.on_turn
            if (not on_turn and type(self.game).optional_moves is Game.optional_moves) or not self.plays(
                seat
            ):
                return NO_OFFERS
            offers = self._offers[seat] = offers_for(self.game, self.view(seat), seat, on_turn)
        return offers

    def optional(self, seat: int) -> Offers:
        return Offers(self.game.optional_moves(self.view(seat), seat)) if self.plays(seat) else NO_OFFERS

    def reaction(self, seat: int, level: str) -> int | None:
        """When a bot in that seat is to be asked for an optional move."""
        if type(self.game).bot_reaction is Game.bot_reaction or not self.optional(seat):
            return None
        return self.game.bot_reaction(self.view(seat), seat, level)

    def notes(self, seat: int) -> Offers:
        if type(self.game).notes is Game.notes or not self.plays(seat):
            return NO_OFFERS
        return Offers(self.game.notes(self.view(seat), seat))
