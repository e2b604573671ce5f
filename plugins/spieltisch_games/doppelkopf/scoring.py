"""The points of a deal, by the tournament rules of the German Doppelkopf association."""

from collections.abc import Iterator

from spieltisch import Text, t
from spieltisch.kits.tricks import Entry, Line, Result, eyes, line, settle, signed
from spieltisch_games.doppelkopf.parties import known_parties
from spieltisch_games.doppelkopf.state import CHARLIE, DENIALS, FOX, SOLOS, State

HALF, STEP, DOPPELKOPF = 120, 30, 40
RE, KONTRA = True, False

Point = tuple[bool, int, Text]
"""For which party, how many, and what for."""


class Count:
    """The two parties at the end of a deal."""

    def __init__(self, state: State, given_up: bool) -> None:
        """The eyes of a solo that was given up are not counted."""
        self.state = state
        self.given_up = given_up
        self.party = known_parties(state)
        self.seats = {re: [seat for seat in state.players if self.party[seat] == re] for re in (RE, KONTRA)}
        self.eyes = {re: state.eyes_of(seats) for re, seats in self.seats.items()}
        self.solo = len(self.seats[RE]) == 1
        self.winner = KONTRA if given_up else next((re for re in (RE, KONTRA) if self._wins(re)), None)

    def _under(self, re: bool, level: int) -> bool:
        """Whether the party has under 90, 60 or 30 eyes, or no trick."""
        if level == len(DENIALS):
            return not self.state.taken(self.seats[re])
        return self.eyes[re] < HALF - STEP * level

    def _wins(self, re: bool) -> bool:
        own, theirs = self.state.level(re), self.state.level(not re)
        if own > 0:
            return self._under(not re, own)
        if theirs > 0:
            return not self._under(re, theirs)
        tie_goes_to = RE if self.state.level(KONTRA) > self.state.level(RE) else KONTRA
        return self.eyes[re] > HALF or (self.eyes[re] == HALF and re == tie_goes_to)

    def game_points(self) -> Iterator[Point]:
        """Where both miss their denials nobody has won, and what was announced counts for nothing."""
        winner, levels = self.winner, [] if self.given_up else list(enumerate(DENIALS, 1))
        if winner is not None:
            yield winner, 1, t("line.won")
        for re in (RE, KONTRA) if winner is None else (winner,):
            yield from ((re, 1, t(f"line.{word}")) for level, word in levels if self._under(not re, level))
        if winner is not None:
            for said in self.state.announcements:
                key = "line.denied" if said.level else "line.announced"
                yield winner, 1 if said.level else 2, t(key, word=said.word, party=name(said.re))
        for re in (RE, KONTRA):
            for level, word in levels[: max(self.state.level(not re), 0)]:
                if self.eyes[re] >= (needed := HALF - STEP * (level - 1)):
                    yield re, 1, t("line.against", eyes=needed, word=word)

    def extra_points(self) -> Iterator[Point]:
        if self.solo:
            return
        if self.winner is KONTRA:
            yield KONTRA, 1, t("line.old_ladies")
        for trick in self.state.tricks:
            assert trick.winner is not None
            taker = self.party[trick.winner]
            if eyes(trick.cards) >= DOPPELKOPF:
                yield taker, 1, t("line.doppelkopf", seat=trick.winner)
            for seat, card in trick.laid():
                if card == FOX and self.party[seat] != taker:
                    yield taker, 1, t("line.fox", seat=trick.winner)
                if trick is self.state.tricks[-1] and (seat, card) == (trick.winner, CHARLIE):
                    yield taker, 1, t("line.charlie", seat=seat)


def name(re: bool) -> str:
    return "re" if re else "kontra"


def reckon(state: State, *, given_up: bool = False) -> Result:
    count = Count(state, given_up)
    points = [*count.game_points(), *count.extra_points()]
    for_re = sum(worth if re else -worth for re, worth, _ in points)
    # The lines count for the winners, so that a point of the other party stands with a minus.
    side = for_re >= 0 if count.winner is None else count.winner
    lines = [
        line("line.party", party=name(re), seat=count.seats[re], eyes=count.eyes[re])
        for re in (side, not side)
        if not given_up
    ]
    lines += [Line((words,), signed(worth if re == side else -worth)) for re, worth, words in points]
    lines.append(line("line.total", signed(for_re if side else -for_re), party=name(side)))
    if count.solo:
        lines.append(line("line.solo", signed(3 * for_re), seat=count.seats[RE][0]))

    title = "silent" if count.solo and state.kind == "normal" else state.kind
    soloist = (state.declarer,) if state.kind in SOLOS and state.declarer is not None else ()
    carry = tuple(sorted({*state.soloists, *soloist}))
    entry = Entry(t(f"kind.{title}"), settle(state.players, count.seats[RE], for_re), carry)
    key = "verdict.nobody" if count.winner is None else "verdict.won"
    return Result(
        entry, t(key, party=name(side), eyes=count.eyes[side], others=count.eyes[not side]), tuple(lines)
    )
