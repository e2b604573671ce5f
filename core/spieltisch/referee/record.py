"""A match as a JSON document that replays without the key."""

from collections.abc import Iterator

import msgspec
from msgspec import Struct

from spieltisch.api.errors import SpieltischError
from spieltisch.api.game import AnyGame
from spieltisch.api.outcome import Outcome
from spieltisch.referee.chance import FixedChance, WrongChance
from spieltisch.referee.inputs import Header, Input
from spieltisch.referee.referee import Transition, advance, begin, game_of
from spieltisch.referee.storage import OtherRules, restore
from spieltisch.referee.undo import Undone, undo

RECORD_FORMAT = 1


class BadRecord(SpieltischError):
    """A record cannot be read, or does not replay."""


class Record(Struct, frozen=True):
    format: int
    header: Header
    inputs: tuple[Input, ...]
    outcome: Outcome | None = None
    proof: tuple[bytes, ...] = ()
    """Of a match between peers: its signed log."""

    def to_json(self) -> str:
        """One input a line, so that records can be read and compared."""
        header, outcome, *inputs = (
            msgspec.json.encode(part).decode() for part in (self.header, self.outcome, *self.inputs)
        )
        lines = ",\n".join(inputs)
        items = ",\n".join(msgspec.json.encode(item).decode() for item in self.proof)
        proof = f',"proof":[\n{items}\n]' if items else ""
        head = f'"format":{self.format},"header":{header},"outcome":{outcome}'
        return f'{{{head},"inputs":[\n{lines}\n]{proof}}}\n'

    @classmethod
    def from_json(cls, text: str) -> "Record":
        try:
            version = msgspec.json.decode(text, type=_Versioned).format
            if version > RECORD_FORMAT:
                raise BadRecord(f"the record has format {version}; upgrade Spieltisch to read it")
            return msgspec.json.decode(text, type=cls)
        except (msgspec.DecodeError, RecursionError) as error:
            raise BadRecord(f"this is not a record of a match: {error}") from None


class _Versioned(Struct):
    format: int


def replay(game_type: type[AnyGame], record: Record) -> Iterator[Transition]:
    """Every transition of the record, from the setup or else from its last migration."""
    header, inputs = record.header, record.inputs
    if not inputs or inputs[0].kind != "setup":
        raise BadRecord("the record does not begin with a setup")
    if not game_type.seats[0] <= header.seats <= game_type.seats[1]:
        raise BadRecord(f"{header.game} cannot be played with {header.seats} seats")
    game = game_of(game_type, header)
    first = max(number for number, given in enumerate(inputs) if number == 0 or given.kind == "migrate")
    if first == 0 and header.version != game.version:
        raise OtherRules(
            f"the record is of version {header.version} of {game.id}, and {game.version} is installed"
        )
    transition = None
    undone, earlier = _taken_back(inputs), {}
    for number, given in enumerate(inputs[first:], first):
        chance = FixedChance(given.chance)
        try:
            if transition and number in undone:
                earlier[number] = transition.position.state
            if transition and given.kind == "undo" and not transition.position.outcome:
                transition = undo(transition.position, given, earlier[Undone.of(given).first])
            elif transition:
                transition = advance(transition.position, given, chance)
            elif given.kind == "migrate":
                transition = Transition(restore(game, given.data)[0], given, [], [], ())
            else:
                transition = begin(game, header, chance)
            if chance.left:
                raise WrongChance("it has more chance results than the game asks for")
        except Exception as error:
            # A game trusts its puzzles, ticks and hints, and in a record these come from anyone.
            known = isinstance(error, SpieltischError | msgspec.ValidationError)
            cause = str(error) if known else f"the game cannot use its data ({error!r:.200})"
            what = " ".join((given.kind, *(given.move or ())))
            raise BadRecord(f"input {number} ({what!r}) does not replay: {cause}") from error
        yield transition


def _taken_back(inputs: tuple[Input, ...]) -> set[int]:
    """The numbers of the inputs before which a take-back goes on."""
    try:
        return {Undone.of(given).first for given in inputs if given.kind == "undo"}
    except msgspec.ValidationError as error:
        raise BadRecord(f"a take-back cannot be read: {error}") from None
