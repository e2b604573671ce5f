"""What the tests of the puzzle games share."""

from functools import cache

import pytest
from msgspec.structs import replace

from spieltisch import IllegalMove
from spieltisch.conformance.scenes import nodes_of
from spieltisch.packs.choosing import choose, ids_of
from spieltisch.packs.starters import load_starter
from spieltisch.protocol.replies import wire_offers
from spieltisch.referee.masking import plain
from spieltisch.registry import installed
from spieltisch.texts import Phrasebook


@cache
def starter(kind):
    return list(installed().generator(kind).starter())


def play(match, *moves, seat=0):
    for move in moves:
        match.play(seat, move)


def refusal(match, move, seat=0):
    with pytest.raises(IllegalMove) as refused:
        match.play(seat, move)
    return refused.value.reason.key


def nodes(match, seat=0):
    return {node.id: node for node in nodes_of(match.scene(seat))}


def say(match, words, language="en"):
    return Phrasebook.of(type(match.game), language).say(words)


def feat(match):
    return match.game.feat(match.state)


def all_that_reaches(match, seat):
    """Everything that a frame can carry to this viewer, also after a reconnect."""
    position = match.position
    offers = () if seat is None else (wire_offers(position.offers(seat)), wire_offers(position.notes(seat)))
    history = [str(move) for move in match.history(seat)]
    told = match.chronicle.told(seat, match.seats)
    return plain((match.view(seat), match.scene(seat), offers, history, told))


def load_unpublished(tx, generator):
    """Stands in for `load_starter`, so that a server without a generator has puzzles that are ranked."""
    load_starter(tx, generator)
    tx.packs.save(replace(tx.packs.get(f"starter:{generator.kind}"), origin="imported"))


def deal(tx, generator, want, people):
    """As the start of a match does."""
    tx.deals.remember(ids_of(chosen := choose(tx, generator, want, people)), people)
    return chosen
