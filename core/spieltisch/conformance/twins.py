"""Compares what reaches a viewer in two matches that differ only in what the viewer may not know."""

import random
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from spieltisch.api.context import Guesswork
from spieltisch.api.moves import Move, Offers
from spieltisch.conformance.faults import Fault, who
from spieltisch.conformance.rules import answer_to
from spieltisch.conformance.scenes import nodes_of
from spieltisch.conformance.values import Strings, renamed
from spieltisch.referee.chance import FixedChance
from spieltisch.referee.chronicle import heard, spelled
from spieltisch.referee.inputs import Header, Input
from spieltisch.referee.masking import map_secrets, mask
from spieltisch.referee.position import Position
from spieltisch.referee.referee import Transition, advance, begin

HOW_TO_SHOW = "If the rules show it, say so by its audience: `shown_to(…)` or `Secret(value, EVERYONE)`"


def forms(offers: Offers) -> list[object]:
    return [*offers.plain, *((pattern.parts, pattern.example) for pattern in offers.patterns)]


def sight(position: Position, viewer: int | None, typed: list[Move]) -> dict[str, Any]:
    """All that a position gives a viewer, worked out afresh, by channel."""
    position = Position(position.game, position.state, position.ledger)
    scene = position.scene(viewer)
    seen = {
        "view": position.view(viewer),
        "scene": scene,
        "node ids": [node.id for node in nodes_of(scene)],
        "seats on turn": position.on_turn,
    }
    if viewer is not None:
        seen["offered moves"] = forms(position.offers(viewer)), forms(position.notes(viewer))
        seen["refusals"] = [answer_to(position, viewer, move) for move in typed]
    return seen


def told(transition: Transition, viewer: int | None) -> dict[str, Any]:
    """What an input tells a viewer beside the new scene, by channel."""
    seats = transition.position.seats
    return {
        "view": transition.position.view(viewer),
        "seats on turn": transition.position.on_turn,
        "steps": mask(transition.steps, viewer, seats),
        "events": list(heard(transition.events, viewer, seats)),
        "history": spelled(transition.logged, viewer, seats),
    }


def differences(one: dict[str, Any], other: dict[str, Any]) -> str:
    return ", ".join(channel for channel in one if one[channel] != other[channel])


def redo(before: Position | None, like: Position, header: Header, given: Input) -> Transition:
    """The recorded input once more, or the setup."""
    chance = FixedChance(given.chance, Guesswork(random.Random(0)))
    return advance(before, given, chance) if before else begin(like.game, header, chance)


def check_side_channels(
    position: Position, header: Header, viewer: int | None, typed: list[Move], rng: random.Random
) -> None:
    """The viewer must not notice that hidden values change places, or that the game serves another match."""
    seen, game, seats = sight(position, viewer, typed), position.game, position.seats
    hidden = sorted(set(Strings(position.state, viewer, seats).hidden))
    names = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))
    twin_seen = seen
    # The exchange may make a state that the rules cannot reach, and the game need not cope with that.
    with suppress(Exception):
        state = map_secrets(position.state, lambda s: s if s.is_for(viewer, seats) else renamed(s, names))
        game.outcome(state)
        twin = Position(game, state, position.ledger)
        if twin.on_turn == position.on_turn:
            twin_seen = sight(twin, viewer, typed)
        for seat in twin.on_turn[:1]:
            advance(twin, Input("move", seat, twin.offers(seat).sample(rng)), Guesswork(rng))
    begin(game, header, Guesswork(rng))
    if channels := differences(seen, twin_seen) or differences(seen, sight(position, viewer, typed)):
        raise Fault(
            "secrecy",
            f"one and the same view gives {who(viewer)} different {channels}. The game keeps something "
            "on `self` or in a module, or draws its own chance",
            "side channel",
        )


def _strings(transition: Transition, viewer: int | None) -> tuple[Strings, Strings]:
    """Of the new state, and of what was told on the way there."""
    seats = transition.position.seats
    events = [
        event.text if event.fleeting or event.text.audience is not None else event.text.value
        for event in transition.events
    ]
    steps = [step.state for step in transition.steps]
    return Strings(transition.position.state, viewer, seats), Strings((events, steps), viewer, seats)


def check_shuffle(
    real: Transition, again: Callable[[Input], Transition], viewer: int | None, rng: random.Random, tries: int
) -> None:
    """Two pieces of the input's last shuffle change places. If both stay hidden, nothing else may change."""
    results = real.input.chance
    last, order = max((index, result) for index, result in enumerate(results) if isinstance(result, list))
    state, passing = _strings(real, viewer)
    hidden = set(state.hidden)
    places = [place for place, name in enumerate(order) if name in hidden]
    if len(places) < 2:
        return
    named = {*state.public, *passing.public}
    suspects = [place for place in places if order[place] in named] or places
    for attempt in range(tries):
        one, other = rng.choice(places if attempt % 2 else suspects), rng.choice(places)
        swapped = list(order)
        swapped[one], swapped[other] = order[other], order[one]
        twin = again(replace(real.input, chance=(*results[:last], swapped, *results[last + 1 :])))
        twin_state, twin_passing = _strings(twin, viewer)
        unseen = (
            twin_state.hidden != state.hidden
            and sorted(twin_state.hidden) == sorted(state.hidden)
            and (twin_state.granted, twin_passing.granted) == (state.granted, passing.granted)
        )
        if not unseen or twin.position.outcome or not differences(told(real, viewer), told(twin, viewer)):
            continue
        typed: list[Move] = [(order[one],), (order[other],)]
        channels = differences(*(told(t, viewer) | sight(t.position, viewer, typed) for t in (real, twin)))
        raise Fault(
            "secrecy",
            f"{order[one]} and {order[other]} are hidden from {who(viewer)}, but exchanging them in the "
            f"shuffle changes that viewer's {channels}. {HOW_TO_SHOW}. If the rules tell something about "
            "a deal's hidden pieces, set `telling_deal = True`",
            "shuffle",
        )
