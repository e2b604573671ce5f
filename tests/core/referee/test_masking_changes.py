"""A mask that builds on the one before gives the views that a new one would."""

import random

from msgspec import Struct
from msgspec.structs import replace

from spieltisch import EVERYONE, NOBODY, Secret
from spieltisch.referee.masking import Mask, plain


class Pair(Struct, frozen=True):
    left: object
    right: object


def grown(rng, depth=3):
    kind = rng.randrange(7 if depth else 2)
    if kind == 0:
        return rng.choice([None, rng.randrange(100)])
    if kind == 1:
        audience = rng.choice([NOBODY, EVERYONE, 0, 1, (0, 1)])
        return Secret(grown(rng, max(0, depth - 1)) if depth else rng.randrange(100), audience)
    parts = [grown(rng, depth - 1) for _ in range(rng.randrange(4))]
    return [tuple(parts), tuple(parts), parts, dict(enumerate(parts)), Pair(*[*parts, 0, 0][:2])][kind - 2]


def changed(rng, value):
    if isinstance(value, Pair):
        return replace(value, **{(side := rng.choice(["left", "right"])): changed(rng, getattr(value, side))})
    if isinstance(value, tuple) and value and rng.random() < 0.9:
        at = rng.randrange(len(value))
        middle = rng.choice([(), (changed(rng, value[at]),), (value[at], grown(rng, 2))])
        return (*value[:at], *middle, *value[at + 1 :])
    return grown(rng)


def test_views_do_not_depend_on_the_states_before():
    rng = random.Random(1)
    for _ in range(60):
        earlier = Mask(state := Pair(grown(rng), grown(rng)))
        for _ in range(15):
            earlier, seats = Mask(state := changed(rng, state), earlier), rng.choice([2, 3])
            for seat in (0, 1, None):
                assert plain(earlier.for_seat(seat, seats)) == plain(Mask(state).for_seat(seat, seats))


def test_a_part_that_has_stayed_keeps_its_view():
    before = Mask(state := Pair((Secret("HA", 0),), Secret("S7", 1)))
    after = Mask(replace(state, right=Secret("S8", 1)), before)
    assert after.for_seat(1, 2).left is before.for_seat(1, 2).left


def test_a_secret_that_was_put_into_the_states_own_list_is_found():
    before = Mask(state := Pair([], 0))
    state.left.append(Secret("HA", 0))
    assert not Mask(replace(state, right=1), before).for_seat(1, 2).left[0].known
