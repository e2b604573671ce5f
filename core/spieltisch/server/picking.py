"""A move that is only begun: typed token by token, or shown to the table as a piece that is picked up."""

from spieltisch.api.errors import IllegalMove
from spieltisch.api.moves import Move
from spieltisch.protocol.replies import Picked
from spieltisch.referee.inputs import Input
from spieltisch.referee.position import Position
from spieltisch.server import seating
from spieltisch.server.people import Person
from spieltisch.server.table import Table


def _begins_a_move(position: Position, seat: int, tokens: Move) -> bool:
    typed, count = [token.lower() for token in tokens], len(tokens)
    return any(
        len(move) > count and [token.lower() for token in move[:count]] == typed
        for move in position.offers(seat).plain
    )


def show(table: Table, person: Person, tokens: Move) -> None:
    """Tell the table what the seat on turn has picked up, in a game that shows this."""
    position, seat = table.running.position, seating.own_seat(table, person)
    if position.game.open_picks and seat in position.on_turn and _begins_a_move(position, seat, tokens):
        for other in table.present.values():
            if other is not person:
                other.send(Picked(tuple(map(str.lower, tokens))))


async def type_move(table: Table, person: Person, typed: Move) -> None:
    """Make a typed move. Tokens that only begin one wait for the next line; typed again, they are dropped."""
    host, seat = table.running, seating.own_seat(table, person)
    if host.paused:
        raise IllegalMove("paused")
    prompt = host.position.ledger.prompts[seat]
    at, begun = table.begun.pop(seat, (prompt, ()))
    begun = begun if at == prompt else ()

    def keep(tokens: Move) -> None:
        table.begun[seat] = prompt, tokens
        show(table, person, tokens)
        person.notify("picked" if tokens else "put_down", move=" ".join(tokens))

    if begun == typed:
        return keep(())
    if begun and _begins_a_move(host.position, seat, begun + typed):
        return keep(begun + typed)
    refusals = []
    for move in dict.fromkeys((begun + typed, typed)):
        try:
            return await host.submit(Input("move", seat, move))
        except IllegalMove as refusal:
            refusals.append(refusal)
    if _begins_a_move(host.position, seat, typed):
        return keep(typed)
    table.begun[seat] = prompt, begun
    raise refusals[0]
