"""Sets up deals of the trick-taking games, and ends them with the eyes that a test asks for."""

import random

import pytest
from msgspec.structs import replace

from spieltisch import IllegalMove, Match
from spieltisch.bots import decide
from spieltisch.kits.tricks import Trick, eyes
from spieltisch.kits.tuples import without
from spieltisch.registry import installed
from spieltisch.texts import Phrasebook


def stacked(pack, *packets):
    """The pack in dealing order. A packet is its size and the cards that it must hold."""
    spare = list(without(pack, " ".join(cards for _, cards in packets).split()))
    random.Random(0).shuffle(spare)
    order = []
    for size, cards in packets:
        order += cards.split()
        order += [spare.pop(0) for _ in range(size - len(cards.split()))]
    return order + spare


def dealt(name, *hands, rest="", seats=None, **options):
    """One deal, unless told otherwise. Hands that are short are filled up with any cards."""
    game = installed().find_game(name)[0]
    hands = [*hands, *[""] * (game.seats[0] - len(hands))]
    order = stacked(game.pack, *((game.hand_size, hand) for hand in hands), (len(rest.split()), rest))
    return Match.new(name, seats, {"deals": 1, **options}, seed=1, fixed=[order])


def play(match, moves):
    """Moves with commas between, each by the seat on turn unless it begins with a seat, as in `2: re`."""
    for move in filter(None, moves.split(", ")):
        seat, _, move = move.rpartition(": ")
        match.play(int(seat) if seat else match.on_turn[0], move)
    return match


def play_cards(match, count):
    for _ in range(count):
        (seat,) = match.on_turn
        match.play(seat, match.game.playable(match.state, seat)[0])
    return match


def refusal(match, move):
    with pytest.raises(IllegalMove) as refused:
        play(match, move)
    return str(refused.value)


def ending(match, party, made, *, tricks=None, accept=lambda state: True):
    """The deal's state once the party has taken exactly these eyes in tricks. Suits are not followed.

    Unless `tricks` says how many the party takes, each side takes at least one.
    """
    state, rng = match.state, random.Random(0)
    hands = [getattr(state, "cards_of", state.held)(seat) for seat in state.players]
    others = [seat for seat in state.players if seat not in party]
    wanted = range(1, len(hands[0])) if tricks is None else [tricks]
    for _ in range(5000):
        rounds = list(zip(*(_shuffled(hand, rng) for hand in hands), strict=True))
        ways = {(0, 0): ()}
        for number, cards in enumerate(rounds):
            worth = eyes(cards)
            ways |= {(got + worth, n + 1): (*way, number) for (got, n), way in ways.items() if got <= made}
        for way in (ways[made, count] for count in wanted if (made, count) in ways):
            taken = tuple(
                Trick(state.players, cards, rng.choice(party if number in way else others))
                for number, cards in enumerate(rounds)
            )
            ended = replace(
                state,
                tricks=taken,
                trick=Trick(state.players),
                hands=tuple(h.holding(()) for h in state.hands),
            )
            if accept(ended):
                return ended
    raise AssertionError(f"these hands cannot make {made} eyes")


def _shuffled(hand, rng):
    """The poorest card stays first, so that there is a trick without eyes wherever the hands allow one."""
    first, *rest = sorted(hand, key=lambda card: eyes([card]))
    return [first, *rng.sample(rest, len(rest))]


def scores(match, state):
    points = match.game.reckon(state).entry.points
    return [points.get(seat, 0) for seat in range(match.seats)]


def explained(match, state, language="en"):
    say = Phrasebook.of(type(match.game), language).say
    lines = match.game.reckon(state).lines
    return [f"{say(line.words)}: {line.figure}" if line.figure else say(line.words) for line in lines]


def bot_move(match, level="normal", seed=0):
    (seat,) = match.on_turn
    return " ".join(decide(match.game, seat, match.position.view(seat), (), level, seed))


def play_out(match, level="normal"):
    while not match.outcome:
        play(match, bot_move(match, level, len(match.inputs)))
    return match


def panel(match, seat, name):
    return next((panel for panel in match.scene(seat).panels if panel.id == name), None)


def node(match, seat, name):
    return next((node for node in panel(match, seat, "felt").nodes if node.id == name), None)
