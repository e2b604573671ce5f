"""A bot that improves its hand, and closes when somebody else is likely to be worse off."""

from collections.abc import Sequence
from itertools import takewhile

from spieltisch import Move, Sight
from spieltisch.kits.cards import deck, rank_of, suit_of
from spieltisch.kits.turns import next_seat
from spieltisch_games.schwimmen.rules import BEST, Rules, State, exchanged

OVERLOOKED = 0.3
"""How often `easy` does not notice a card in the middle."""


def choose(game: Rules, sight: Sight[State]) -> Move:
    view, level = sight.view, sight.level
    hand = view.hands[sight.seat].cards
    now = game.points(hand)
    if view.phase == "choose":
        return ("keep",) if now >= (15 if level == "easy" else 17) else ("change",)
    middle = view.middle.cards
    after: dict[Move, tuple[Sequence[str], Sequence[str]]] = {("pass",): (hand, middle)}
    for taken in middle:
        if level == "easy" and sight.rng.random() < OVERLOOKED:
            continue
        for given in hand:
            after[taken, given] = exchanged(hand, given, taken), exchanged(middle, taken, given)
    if level != "easy":
        after["all",] = middle, hand
    best = max(after, key=lambda move: game.points(after[move][0]))
    reach = game.points(after[best][0])
    if reach == BEST:
        return best
    laps = view.turns // len(view.afloat)
    # Closing would leave a better middle to the next player.
    safe = level == "easy" or game.points(middle) <= now
    if safe and game.may_close(view) and now >= _enough(level, laps, len(view.afloat)):
        return ("close",)
    if reach == now and ("renew",) in sight.moves:
        return ("renew",)
    if level != "strong" or view.closer is not None:
        return best
    neighbour = _known_cards(sight, next_seat(sight.seat, game.seat_count, view.out))
    unseen = [card for card in deck() if card not in (*hand, *middle, *view.aside, *neighbour)]
    return max(
        after,
        key=lambda move: _promise(game, after[move][0], unseen) - _gift(game, neighbour, after[move][1]),
    )


def _enough(level: str, laps: int, players: int) -> float:
    """The points with which to close. It takes less against many, and less in a round that drags on."""
    if level == "strong":
        return min(22 + 2 * laps, 28) - min(players - 2, 4) - max(laps - 5, 0)
    return (30 if level == "easy" else 28) - max(laps - 4, 0)


def _promise(game: Rules, hand: Sequence[str], unseen: Sequence[str]) -> float:
    """The hand's points, and something for each card that would make it a good one."""
    now = game.points(hand)
    gains = (max(game.points(exchanged(hand, own, card)) for own in hand) - now for card in unseen)
    return now + 0.07 * sum(gain for gain in gains if gain > 0)


def _known_cards(sight: Sight[State], seat: int) -> list[str]:
    """What that seat has taken from the middle in this round and not given back."""
    held: list[str] = []
    for event in reversed(list(takewhile(lambda event: event.key != "event.dealt", reversed(sight.events)))):
        if "taken" in event.args and event.args["seat"] == seat:
            held = [card for card in held if card not in event.args["given"]] + list(event.args["taken"])
    return held


def _gift(game: Rules, known: Sequence[str], middle: Sequence[str]) -> float:
    """How much this middle would help the next player."""
    suits = {suit_of(card) for card in known[-1:]}
    ranks = {rank_of(card) for card in known if sum(rank_of(card) == rank_of(other) for other in known) > 1}
    wanted = any(suit_of(card) in suits or rank_of(card) in ranks for card in middle)
    return 1.5 * wanted + 0.4 * max(game.points(middle) - 21, 0)
