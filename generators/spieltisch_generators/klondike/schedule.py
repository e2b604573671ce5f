"""A game of Klondike as a CP-SAT schedule, for a given deal or for one that is still partly open.

Each card has a time at which it leaves its place and one at which it goes home. In between it is parked on
one host. The model never moves a parked card to another host, so a deal without a schedule may be winnable.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import IntVar, LinearExpr

from spieltisch_generators import cpsat
from spieltisch_generators.klondike.cards import (
    ACE,
    COLUMNS,
    DEPTH,
    FACE_UP,
    HOME,
    KING,
    RANKS,
    STOCK,
    Move,
    parents,
)

HORIZON = 104
ROUNDS = 6
"""Through the stock, in draw three. More rounds admit few more deals, and cost time."""
CARDS = range(52)


class MoveOrderModel:
    def __init__(self, deck: Sequence[int], loose: Sequence[int] = ()) -> None:
        """The cards on the `loose` places may be dealt to any of those places."""
        self._model = model = cp_model.CpModel()
        self._deck = deck
        self._leaves = [model.new_int_var(1, HORIZON, "") for _ in CARDS]
        self._home = [model.new_int_var(1, HORIZON, "") for _ in CARDS]
        self._vacated = [self._leaves[card] for card in deck]
        self._shows: dict[int, LinearExpr | int] = {}
        self._dealt = {(deck[source], place): model.new_bool_var("") for source in loose for place in loose}
        self._on_card: dict[tuple[int, int], IntVar] = {}
        self._on_column: dict[tuple[int, int], IntVar] = {}
        self._deal(loose)
        self._park()

    def _deal(self, loose: Sequence[int]) -> None:
        """When each place is vacated, and from when each card shows, so that it can be a host."""
        model, deck = self._model, self._deck
        for place in loose:
            self._vacated[place] = model.new_int_var(1, HORIZON, "")
            self._shows[deck[place]] = model.new_int_var(0, HORIZON, "")
            model.add_exactly_one(self._dealt[deck[place], other] for other in loose)
            model.add_exactly_one(self._dealt[deck[other], place] for other in loose)
        for column in COLUMNS:
            for under, over in pairwise(column):
                model.add(self._vacated[over] < self._vacated[under])
        shown = [0 if p in FACE_UP else self._vacated[p if p in STOCK else p + 1] for p in range(len(deck))]
        for place, card in enumerate(deck):
            self._shows.setdefault(card, shown[place])
        for (card, place), dealt in self._dealt.items():
            model.add(self._leaves[card] == self._vacated[place]).only_enforce_if(dealt)
            model.add(self._shows[card] == shown[place]).only_enforce_if(dealt)

    def _park(self) -> None:
        model, leaves, home = self._model, self._leaves, self._home
        for card in CARDS:
            if card % RANKS != ACE:
                model.add(home[card - 1] < home[card])
            model.add(leaves[card] <= home[card])
            ways = [model.new_bool_var("")]
            model.add(leaves[card] == home[card]).only_enforce_if(ways[0])
            for host in parents(card) if card % RANKS != ACE else ():
                ways.append(self._on_card.setdefault((card, host), model.new_bool_var("")))
                model.add(self._shows[host] < leaves[card]).only_enforce_if(ways[-1])
                model.add(home[card] < home[host]).only_enforce_if(ways[-1])
            for number, column in enumerate(COLUMNS if card % RANKS == KING else ()):
                ways.append(self._on_column.setdefault((card, number), model.new_bool_var("")))
                model.add(self._vacated[column[0]] < leaves[card]).only_enforce_if(ways[-1])
            model.add_exactly_one(ways)
        for parked in (self._on_card, self._on_column):
            guests: dict[int, list[int]] = {}
            for card, host in parked:
                guests.setdefault(host, []).append(card)
            for host, cards in guests.items():
                for a, b in combinations(cards, 2):
                    both, a_first = [parked[a, host], parked[b, host]], model.new_bool_var("")
                    model.add(home[a] < leaves[b]).only_enforce_if([*both, a_first])
                    model.add(home[b] < leaves[a]).only_enforce_if([*both, ~a_first])

    def draw_three(self) -> None:
        """Allow a card to be taken from the stock only when drawing in threes can bring it to the top.

        Each card is taken in one round through the stock. A draw must turn it up in that round, or else it
        is uncovered: a later card is taken before it in the same round, and so is all between the two.
        """
        model = self._model
        times = [self._vacated[place] for place in STOCK]
        places = range(len(times))
        rounds = [model.new_int_var(0, ROUNDS - 1, "") for _ in places]
        uncovered = []
        for card in places:
            uncovered.append(model.new_bool_var(""))
            overtaken: list[IntVar] = []
            covers: list[IntVar] = []
            for later in places[card + 1 :]:
                overtakes, same_round = model.new_bool_var(""), model.new_bool_var("")
                model.add(times[later] < times[card]).only_enforce_if(overtakes)
                model.add(times[card] < times[later]).only_enforce_if(~overtakes)
                model.add(rounds[card] <= rounds[later]).only_enforce_if(~overtakes)
                model.add(rounds[later] < rounds[card]).only_enforce_if([overtakes, ~same_round])
                model.add(rounds[later] == rounds[card]).only_enforce_if(same_round)
                overtaken.append(overtakes)
                covers.append(same_round)
                model.add_bool_and(overtaken).only_enforce_if(same_round)
            model.add_bool_or([~uncovered[card], *covers])
        for number in range(ROUNDS):
            remains = [model.new_bool_var("") for _ in places]
            for card in places:
                model.add(rounds[card] >= number).only_enforce_if(remains[card])
                model.add(rounds[card] < number).only_enforce_if(~remains[card])
            for card, turned_up in enumerate(self._turned_up(remains)):
                model.add(rounds[card] != number).only_enforce_if(
                    [~uncovered[card], *(~way for way in turned_up)]
                )

    def _turned_up(self, remains: list[IntVar]) -> Iterator[tuple[IntVar, IntVar]]:
        """For each card, the two reasons why a draw may end on it: it is a third card, or the last."""
        model = self._model
        count = [model.new_bool_var("") for _ in range(3)]
        model.add_bool_and([count[0], ~count[1], ~count[2]])
        for card, there in enumerate(remains):
            last = model.new_bool_var("")
            model.add_bool_and([~later for later in remains[card + 1 :]]).only_enforce_if(last)
            yield count[2], last
            before, count = count, [model.new_bool_var("") for _ in range(3)]
            model.add_exactly_one(count)
            for rest in range(3):
                model.add_bool_or([~before[rest], there, count[rest]])
                model.add_bool_or([~before[rest], ~there, count[(rest + 1) % 3]])

    def bury_aces(self, depth: int) -> None:
        """The aces must be loose."""
        for (card, place), dealt in self._dealt.items():
            if card % RANKS == ACE and DEPTH.get(place, 0) < depth:
                self._model.add_bool_or([~dealt])

    def open_with(self, moves: int) -> None:
        """The open cards must be loose."""
        model = self._model
        shown = {card: model.new_bool_var("") for card, _ in self._dealt}
        playable = [model.new_bool_var("") for _ in shown]
        for card, plays in zip(shown, playable, strict=True):
            model.add(shown[card] == LinearExpr.sum([self._dealt[card, place] for place in FACE_UP]))
            model.add_implication(plays, shown[card])
            if card % RANKS != ACE:
                model.add_bool_or([~plays, *(shown[host] for host in parents(card) if host in shown)])
        model.add(LinearExpr.sum(playable) >= moves)

    def solve(self, limit: float) -> tuple[list[int], list[Move]] | None:
        """The deck and a plan that wins it, unless there is no schedule or none is found within the limit."""
        try:
            solution = cpsat.solve(
                self._model, limit, use_sat_inprocessing=False, new_linear_propagation=False
            )
        except cpsat.Undecided:
            return None
        if solution is None:
            return None
        placed = {place: card for (card, place), dealt in self._dealt.items() if solution.value(dealt)}
        deck = [placed.get(place, card) for place, card in enumerate(self._deck)]
        return deck, self._plan(solution, deck)

    def _plan(self, solution: cp_model.CpSolver, deck: list[int]) -> list[Move]:
        hosts = {card: host for (card, host), way in self._on_card.items() if solution.value(way)}
        kings = {card: column for (card, column), way in self._on_column.items() if solution.value(way)}
        events = [(solution.value(self._leaves[card]), False, card) for card in (*hosts, *kings)]
        events += [(solution.value(self._home[card]), True, card) for card in CARDS]
        lies_in = {deck[place]: number for number, column in enumerate(COLUMNS) for place in column}
        carries: dict[int, int] = {}
        plan = []
        for _, homeward, card in sorted(events):
            if homeward:
                plan.append((card, HOME))
                continue
            target = kings[card] if card in kings else lies_in[hosts[card]]
            plan.append((card, target))
            if card in hosts:
                carries[hosts[card]] = card
            rider: int | None = card
            while rider is not None:
                lies_in[rider] = target
                rider = carries.get(rider)
        return plan
