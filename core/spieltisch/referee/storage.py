"""The stored forms of a match, secrets included. None of this may reach a viewer."""

from typing import Any, TypeVar, get_args, get_origin

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from spieltisch.api.context import Event
from spieltisch.api.errors import SpieltischError
from spieltisch.api.game import AnyGame
from spieltisch.api.secret import Secret
from spieltisch.api.text import Text
from spieltisch.referee.inputs import Input
from spieltisch.referee.position import Ledger, Position
from spieltisch.referee.referee import Logged, Transition

T = TypeVar("T")

SNAPSHOT_FORMAT = 1


class OtherRules(SpieltischError):
    """A stored match cannot go on under the rules that are installed."""


class Snapshot(Struct, frozen=True):
    format: int
    version: int
    ledger: Ledger
    state: Any


class StoredInput(Struct, frozen=True, omit_defaults=True):
    """An input with what it told, so that log and history outlast a change of the rules."""

    input: Input
    move_id: str | None = None
    logged: Any = ()
    events: Any = ()


def _store_secret(value: object) -> object:
    if not isinstance(value, Secret):
        raise TypeError(f"a {type(value).__name__} cannot be stored")
    stored = {"secret": value.value, "to": None if value.audience is None else sorted(value.audience)}
    return {**stored, "private": True} if value.private else stored


def _load_secret(kind: type, stored: Any) -> object:
    if (get_origin(kind) or kind) is not Secret:
        raise NotImplementedError(f"a {kind} cannot be restored")
    (inner,) = get_args(kind) or (Any,)
    return Secret(_typed(stored["secret"], inner), stored["to"], private=stored.get("private", False))


def _typed(data: Any, kind: type[T]) -> T:
    return msgspec.convert(data, kind, dec_hook=_load_secret, str_keys=True)


pack = msgspec.msgpack.Encoder(enc_hook=_store_secret).encode


def snapshot_of(position: Position) -> Snapshot:
    return Snapshot(SNAPSHOT_FORMAT, position.game.version, position.ledger, position.state)


def as_data(value: object) -> Any:
    """Lists, dicts and scalars, with each secret as `{"secret": value, "to": seats}`."""
    return msgspec.msgpack.decode(pack(value))


def restore(game: AnyGame, data: Any) -> tuple[Position, Input | None]:
    """The position of a snapshot. If the game migrated it, also the input that records this."""
    snapshot = msgspec.convert(data, Snapshot)
    if snapshot.format > SNAPSHOT_FORMAT:
        raise OtherRules("it was stored by a newer Spieltisch")
    state = snapshot.state
    if snapshot.version != game.version:
        state = game.migrate(state, snapshot.version) if snapshot.version < game.version else None
        if state is None:
            raise OtherRules(
                f"it was played by version {snapshot.version} of {game.id}, and {game.version} is installed"
            )
        state = as_data(state)
    try:
        state = _typed(state, game.state_type)
    except (msgspec.ValidationError, KeyError, TypeError) as error:
        raise OtherRules(f"its state does not fit version {game.version} of {game.id}: {error}") from error
    if snapshot.version == game.version:
        return Position(game, state, snapshot.ledger), None
    ledger = snapshot.ledger
    position = Position(
        game, state, replace(ledger, inputs=ledger.inputs + 1, outcome=ledger.outcome or game.outcome(state))
    )
    return position, Input("migrate", at=ledger.now, data=as_data(snapshot_of(position)))


def entry_of(transition: Transition, move_id: str | None = None) -> StoredInput:
    events = [(event.text, event.fleeting) for event in transition.events]
    return StoredInput(transition.input, move_id, transition.logged or (), events or ())


def told_by(entry: StoredInput) -> tuple[Logged, list[Event]]:
    """The move for the history and the events of an entry that was read back."""
    events = []
    for stored, fleeting in entry.events:
        secret = _rewrap(stored)
        events.append(Event(secret.holding(Text(*secret.value)), fleeting))
    return tuple(_rewrap(entry.logged)), events


def _rewrap(data: Any) -> Any:
    if isinstance(data, list):
        return [_rewrap(item) for item in data]
    if isinstance(data, dict):
        if data.keys() - {"private"} == {"secret", "to"}:
            return Secret(_rewrap(data["secret"]), data["to"], private=data.get("private", False))
        return {key: _rewrap(item) for key, item in data.items()}
    return data
