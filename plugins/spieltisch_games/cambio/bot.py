"""A bot that keeps some cards in mind, gets rid of its worst, and knocks when it seems to be lowest."""

from spieltisch import Move, Sight
from spieltisch.kits.cards import rank_of
from spieltisch.kits.glimpses import recall
from spieltisch_games.cambio.state import State, owner, points_of

UNSEEN = 6.1
"""What a card counts on average."""
MEMORY = {"easy": 4, "normal": 9, "strong": None}
"""How many of the cards that it saw last a bot remembers. Each card that it draws is one of them."""


class Mind:
    def __init__(self, sight: Sight[State]) -> None:
        self.sight, self.view, self.seat = sight, sight.view, sight.seat
        faces = recall(sight.events, MEMORY[sight.level] or 60)
        self.known = {
            place: faces[card.id] for place, card in self.view.cards(*self.view.present) if card.id in faces
        }
        self.own = self.view.places(self.seat)
        self.rivals = [seat for seat in self.view.present if seat != self.seat]

    def worth(self, place: str) -> float:
        return points_of(self.known[place]) if place in self.known else UNSEEN

    def total(self, seat: int) -> float:
        return sum(map(self.worth, self.view.places(seat)))

    def choose(self) -> str | Move:
        view = self.view
        if view.task == "snap" or (view.race and view.turn != self.seat):
            return self._snap()
        worst = max(self.own, key=self.worth)
        match view.task:
            case "draw" if ("knock",) in self.sight.moves and (self._is_ahead() or not view.can_draw):
                return "knock"
            case "place":
                return self._place(worst)
            case "give":
                return worst if self.worth(worst) > 0 or len(self.own) == 1 else "skip"
            case "power":
                return self._use_power(worst)
            case "queen" if ("swap",) in self.sight.moves:
                mine, theirs = sorted(view.chosen, key=lambda place: place not in self.own)
                return "swap" if self.worth(theirs) < self.worth(mine) else "done"
        return self.sight.moves[0]

    def _snap(self) -> Move:
        rank = rank_of(self.view.discards[-1].face)
        sure = [
            move
            for move in self.sight.moves
            if move[0] == "snap" and move[2] in self.known and rank_of(self.known[move[2]]) == rank
        ]
        own = [move for move in sure if owner(move[2]) == self.seat and self.worth(move[2]) >= 0]
        others = [move for move in sure if owner(move[2]) != self.seat and self.sight.level != "easy"]
        return next(iter(own + others), ())

    def _is_ahead(self) -> bool:
        events = self.sight.events
        dealt = max((index for index, event in enumerate(events) if event.key == "event.dealt"), default=0)
        turns = sum(event.key == "event.drew" for event in events[dealt:])
        mine = self.total(self.seat)
        if self.sight.level != "strong":
            return mine <= (9 if self.sight.level == "easy" else 5) + max(turns - 4, 0) * 2
        # The others have been getting rid of their high cards too.
        unseen = 2 + (UNSEEN - 2) * 0.8**turns
        theirs = min(
            sum(self.worth(place) if place in self.known else unseen for place in self.view.places(seat))
            for seat in self.rivals
        )
        return mine + 4 + min(len(self.rivals), 4) - max(turns - 10, 0) * 2 <= theirs

    def _place(self, worst: str) -> str:
        assert self.view.drawn
        face = self.view.drawn.face.value
        if self.sight.level == "strong":
            # Discarding the twin of a known card gets rid of both.
            twins = [
                own for own in self.own if own in self.known and rank_of(self.known[own]) == rank_of(face)
            ]
            if twins and self.worth(twins[0]) >= max(self.worth(worst) - points_of(face), 1):
                return "discard"
            unknown = [place for place in self.own if place not in self.known]
            if unknown and self.worth(worst) < 9 and points_of(face) < 7:
                return unknown[0]
        return worst if points_of(face) < self.worth(worst) else "discard"

    def _use_power(self, worst: str) -> str | Move:
        view, rng = self.view, self.sight.rng
        if view.power in ("own", "other"):
            unknown = [move for move in self.sight.moves[1:] if move[0] not in self.known]
            return rng.choice(unknown) if unknown else "skip"
        theirs = view.places(*(seat for seat in self.rivals if seat != view.knocker))
        if not theirs or self.sight.level == "easy":
            return "skip"
        best = min(rng.sample(theirs, len(theirs)), key=self.worth)
        return (worst, best) if view.power == "queen" or self.worth(best) < self.worth(worst) else "skip"
