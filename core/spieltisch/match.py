"""A match without a server, for tests, scripts and experiments."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self

from spieltisch.api.context import ChanceResult
from spieltisch.api.errors import IllegalMove, Refusal, SpieltischError
from spieltisch.api.game import AnyGame, Want
from spieltisch.api.moves import Offers, tokens
from spieltisch.api.options import read_options
from spieltisch.api.outcome import Outcome
from spieltisch.api.text import Text
from spieltisch.bots import decide
from spieltisch.generator import Generator, Puzzle
from spieltisch.referee import referee
from spieltisch.referee.chance import KEY_BYTES, FixedChance, KeyedChance, key_from_seed
from spieltisch.referee.chronicle import Chronicle, Played
from spieltisch.referee.inputs import Header, Input
from spieltisch.referee.masking import plain
from spieltisch.referee.position import Position
from spieltisch.referee.record import RECORD_FORMAT, Record, replay
from spieltisch.registry import BOT_LEVELS, installed
from spieltisch.scene import Scene
from spieltisch.texts import Phrasebook


class Match:
    """One match of one game. Seats count from 0, and a viewer of None is a spectator."""

    position: Position
    last: referee.Transition
    """What the latest input did, with its events and steps."""

    def __init__(self, header: Header, key: bytes, fixed: Iterable[ChanceResult] = ()) -> None:
        self.header = header
        self.inputs: list[Input] = []
        self.chronicle = Chronicle()
        self.now = 0
        """Match time in milliseconds. Only `wait` moves it."""
        self._key = key
        self._fixed = list(fixed)

    @classmethod
    def new(
        cls,
        game: str | type[AnyGame],
        seats: int | None = None,
        options: Mapping[str, Any] | None = None,
        seed: int | str | None = None,
        *,
        fixed: Iterable[ChanceResult] = (),
        puzzles: Sequence[Puzzle] | None = None,
    ) -> Self:
        """Set up a game, given by id, alias or class, for its least number of seats unless told.

        Chance takes the `fixed` results in order and then follows the seed, which is random if None.
        Without `puzzles`, a puzzle game draws from its generator's starter pack.
        """
        game, preset = installed().find_game(game) if isinstance(game, str) else (game, {})
        try:
            chosen = read_options(game.options_type, {**preset, **(options or {})})
            instance = referee.seat_game(game, chosen, game.seats[0] if seats is None else seats)
        except Refusal as refusal:
            raise refusal.worded(Phrasebook.of(game).say) from None
        key = secrets.token_bytes(KEY_BYTES) if seed is None else key_from_seed(seed)
        if puzzles is None:
            want = instance.wants()
            puzzles = starter_puzzles(installed().generator(want.kind), want, key) if want else ()
        match = cls(referee.header_of(instance, puzzles), key, fixed)
        chance = FixedChance(match._fixed, KeyedChance(key, 0))
        match._take(referee.begin(instance, match.header, chance))
        match._fixed = list(chance.left)
        return match

    @classmethod
    def replay(cls, record: Record | str, game: type[AnyGame] | None = None) -> Self:
        """The match of a record, or of a record's JSON, after its last input."""
        record = Record.from_json(record) if isinstance(record, str) else record
        match = cls(record.header, secrets.token_bytes(KEY_BYTES))
        for transition in replay(game or installed().find_game(record.header.game)[0], record):
            match._take(transition)
        match.inputs = list(record.inputs)
        return match

    @property
    def game(self) -> AnyGame:
        return self.position.game

    @property
    def seats(self) -> int:
        return self.position.seats

    @property
    def state(self) -> Any:
        """The game's own state, with every secret. Setting it lets a test begin from any position."""
        return self.position.state

    @state.setter
    def state(self, state: Any) -> None:
        self.position = Position(self.game, state, self.position.ledger)

    @property
    def on_turn(self) -> list[int]:
        return list(self.position.on_turn)

    @property
    def outcome(self) -> Outcome | None:
        return self.position.outcome

    def offers(self, seat: int) -> Offers:
        """The seat's plain moves, and its patterns."""
        return self.position.offers(self._known(seat))

    def moves(self, seat: int) -> list[str]:
        """The listed moves as text. A pattern is listed by one instance."""
        return [" ".join(move) for move in self.offers(seat).listed()]

    def notes(self, seat: int) -> list[str]:
        return [" ".join(move) for move in self.position.notes(self._known(seat)).listed()]

    def view(self, seat: int | None) -> Any:
        """The state as plain data, with None for each value that the viewer may not know."""
        return plain(self.position.view(self._viewer(seat)))

    def scene(self, seat: int | None) -> Scene:
        return self.position.scene(self._viewer(seat))

    def events(self, seat: int | None) -> list[Text]:
        """The viewer's log."""
        return self.chronicle.told(self._viewer(seat), self.seats, fleeting=False)

    def history(self, seat: int | None) -> list[Played]:
        return self.chronicle.history(self._viewer(seat), self.seats)

    def _known(self, seat: int) -> int:
        """Taken for a spectator's, a wrong seat would pass any test of secrecy."""
        if seat not in range(self.seats):
            raise ValueError(f"there is no seat {seat!r}; this match has the seats 0 to {self.seats - 1}")
        return seat

    def _viewer(self, seat: int | None) -> int | None:
        return None if seat is None else self._known(seat)

    def record(self) -> Record:
        return Record(RECORD_FORMAT, self.header, tuple(self.inputs), self.outcome)

    def play(self, seat: int, move: str | Iterable[str]) -> None:
        """Make a move or a note, and ring an alarm that is then due. `IllegalMove` changes nothing."""
        self.submit(Input("move", seat, tokens(move), self.now))
        while (
            not self.outcome and (question := self.game.question(self.state)) and (want := self.game.wants())
        ):
            answer = installed().generator(want.kind).hint(question.puzzle, question.position)
            self.submit(Input("hint", at=self.now, data=plain(answer)))
        self.wait(0)

    def suggest(self, seat: int, level: str = "strong") -> str:
        """The move that a bot would make, from that seat's view. It is not played."""
        if self._known(seat) not in self.on_turn:
            raise IllegalMove("over" if self.outcome else "not_your_turn")
        plugin = None if level in BOT_LEVELS else installed().bots.get(level)
        if plugin and not plugin.plays(type(self.game)):
            raise SpieltischError(f"the bot {level} does not play {self.game.id}")
        events, seed = self.chronicle.told(seat, self.seats), self._key + b"%d" % len(self.inputs)
        return " ".join(decide(self.game, seat, self.position.view(seat), events, level, seed, plugin=plugin))

    def timeout(self, seat: int) -> None:
        self.submit(Input("timeout", seat, at=self.now))
        self.wait(0)

    def leave(self, seat: int) -> None:
        self.submit(Input("leave", seat, at=self.now))

    def join(self) -> int:
        """Add a seat to a room game, and return it."""
        self.submit(Input("join", at=self.now))
        return self.seats - 1

    def tick(self, *held: Sequence[str]) -> None:
        """One tick of a real-time game, with the tokens that each seat holds down."""
        self.now += 1000 // max(self.game.tick_rate, 1)
        self.submit(Input("tick", at=self.now, data=[list(tokens(keys)) for keys in held] or None))

    def wait(self, seconds: float) -> None:
        """Let match time pass, and wake the game at each of its alarms."""
        until = self.now + round(seconds * 1000)
        while not self.outcome and (alarm := self.game.alarm(self.state)) is not None and alarm <= until:
            self.submit(Input("wake", at=max(alarm, self.now)))
        self.now = until

    def submit(self, given: Input) -> None:
        """Apply any input."""
        chance = FixedChance(self._fixed, KeyedChance(self._key, self.position.ledger.inputs))
        try:
            transition = referee.advance(self.position, given, chance)
        except IllegalMove as refusal:
            raise refusal.worded(Phrasebook.of(type(self.game)).say) from None
        self._fixed = list(chance.left)
        self._take(transition)

    def _take(self, transition: referee.Transition) -> None:
        self.last = transition
        self.position = transition.position
        self.now = max(self.now, transition.input.at)
        self.inputs.append(transition.input)
        self.chronicle.add(transition.input, transition.logged, transition.events)


def starter_puzzles(generator: Generator[Any], want: Want, key: bytes) -> list[Puzzle]:
    """The puzzles for one match from the generator's starter pack, chosen by the key."""
    options = read_options(generator.options_type, want.options)
    of_level = [puzzle for puzzle in generator.starter() if puzzle["level"] == want.level]
    if want.number is not None:
        if not 1 <= want.number <= len(of_level):
            raise Refusal("no_puzzle", message=f"{want.kind} has {len(of_level)} {want.level} levels")
        return [of_level[want.number - 1]]
    fitting = [puzzle for puzzle in of_level if generator.fits(puzzle, options)]
    start = KeyedChance(key, "puzzle").below(max(len(fitting), 1))
    served = generator.serve(iter(fitting[start:] + fitting[:start]))
    if served is None:
        raise Refusal(
            "no_puzzle", message=f"the starter pack of {want.kind} has no {want.level} puzzle that fits"
        )
    return served
