import pytest
from msgspec import Struct

from spieltisch import Game, Options, Secret
from spieltisch.peers.chain.documents import Garbled, read
from spieltisch.peers.chain.views import SeatView, transition_of, write_view
from spieltisch.referee.inputs import Input
from spieltisch.referee.position import Ledger, Position
from spieltisch.referee.referee import Transition
from spieltisch.table.clock import Clock, TimeControl


class Bags(Struct, frozen=True):
    open: frozenset[int]
    hidden: dict[int, Secret[frozenset[int]]]
    turn: int = 0


class Bagging(Game[Bags, Options]):
    id, seats = "bagging", (2, 2)
    setup = moves = apply = outcome = scene = None


GAME = Bagging(Options(), 2)


def shown(numbers, seat=0):
    state = Bags(frozenset(numbers), {other: Secret(frozenset(numbers), other) for other in (0, 1)})
    position = Position(GAME, state, Ledger((0, 0)))
    return write_view(Transition(position, Input("setup"), [], [], ()), seat, Clock(TimeControl()))


def test_the_order_of_a_set_does_not_change_what_is_signed():
    assert list(frozenset([0, 8])) != list(frozenset([8, 0]))
    assert shown([0, 8]) == shown([8, 0])


def test_a_guest_gets_a_view_of_the_games_own_type():
    view = transition_of(read(shown([0, 8]), SeatView), GAME).position.view(0)
    assert (view.open, view.hidden[0].value) == ({0, 8}, {0, 8})
    assert (view.hidden[1].known, view.hidden[1].audience) == (False, {1})


def test_a_view_of_another_type_is_refused():
    with pytest.raises(Garbled, match="not one of bagging"):
        transition_of(read(shown(["a"]), SeatView), GAME)
