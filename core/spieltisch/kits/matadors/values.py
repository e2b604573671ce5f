"""What a contract is worth: its base, times its matadors and levels."""

from collections.abc import Collection

from msgspec import Struct

from spieltisch.api.text import Text, t
from spieltisch.kits.cards import SUIT_NAMES
from spieltisch.kits.tricks import Line, Order, line, of_rank, of_suit

GRAND = "grand"
NULL = "null"
BASES = {"clubs": 12, "spades": 11, "hearts": 10, "diamonds": 9, GRAND: 24}
GAMES = (*BASES, NULL)
ANNOUNCEMENTS = ("schneider", "schwarz", "ouvert")
"""In a suit game or a grand, each implies those before it."""

_RANKS = "ATKQJ987"
ORDERS = {
    **{name: Order(_RANKS, of_rank("J") + of_suit(suit, _RANKS)) for suit, name in SUIT_NAMES.items()},
    GRAND: Order(_RANKS, of_rank("J")),
    NULL: Order("AKQJT987"),
}
_NULL_VALUES = {(False, False): 23, (True, False): 35, (False, True): 46, (True, True): 59}
_LEVELS = 7
"""Game, hand, Schneider and Schwarz each made and announced, and ouvert."""

BIDS = tuple(
    sorted(
        {base * n for game, base in BASES.items() for n in range(2, len(ORDERS[game].trumps) + _LEVELS + 1)}
        | set(_NULL_VALUES.values())
    )
)
SCHNEIDER = 30


class Contract(Struct, frozen=True):
    game: str
    hand: bool = False
    announced: str | None = None
    """The highest announcement. For a null game that can only be `ouvert`."""

    @classmethod
    def read(cls, words: Collection[str]) -> "Contract":
        """From the tokens of a `declare` move."""
        game = next(game for game in GAMES if game in words)
        return cls(game, "hand" in words, next((word for word in ANNOUNCEMENTS[::-1] if word in words), None))

    @property
    def move(self) -> tuple[str, ...]:
        return tuple(filter(None, ("declare", self.game, "hand" if self.hand else None, self.announced)))

    @property
    def ouvert(self) -> bool:
        return self.announced == "ouvert"

    @property
    def order(self) -> Order:
        return ORDERS[self.game]

    @property
    def words(self) -> list[Text]:
        extras = (t(f"matadors.{word}") for word in self.move[2:])
        return [t(f"matadors.game.{self.game}"), *extras]

    def promises(self, announcement: str) -> bool:
        return self.announced in ANNOUNCEMENTS[ANNOUNCEMENTS.index(announcement) :]

    def count(
        self, cards: Collection[str], schneider: bool = False, schwarz: bool = False
    ) -> tuple[int, Line]:
        """The value, and how it is counted aloud. `cards` are the declarer's, with those put aside."""
        if self.game == NULL:
            value = _NULL_VALUES[self.hand, self.ouvert]
            return value, Line(tuple(self.words), str(value))
        levels = {
            "game": True,
            "hand": self.hand,
            "schneider": schneider or self.promises("schneider"),
            "schneider_announced": self.promises("schneider"),
            "schwarz": schwarz or self.promises("schwarz"),
            "schwarz_announced": self.promises("schwarz"),
            "ouvert": self.ouvert,
        }
        held, matadors = self.order.run(cards)
        reached = [level for level, counts in levels.items() if counts]
        parts = (
            t(f"matadors.game.{self.game}"),
            t("matadors.with" if held else "matadors.without", number=matadors),
            *(
                t(f"matadors.level.{level}", number=number)
                for number, level in enumerate(reached, matadors + 1)
            ),
        )
        value = BASES[self.game] * (matadors + len(reached))
        return value, Line(parts, str(value))

    def value(self, cards: Collection[str]) -> int:
        """What it is worth before a card is played."""
        return self.count(cards)[0]

    def covering(self, bid: int) -> int:
        """The least multiple of the base value that reaches the bid."""
        return -(-bid // BASES[self.game]) * BASES[self.game]


class Reckoning(Struct, frozen=True):
    won: bool
    value: int
    """Before a lost game is doubled."""
    verdict: Text
    lines: tuple[Line, ...]


def reckon(
    contract: Contract, seat: int, cards: Collection[str], *, eyes: int, tricks: int, conceded: int, bid: int
) -> Reckoning:
    """The declarer took `eyes` in `tricks` tricks, and the other side took `conceded` tricks."""
    if contract.game == NULL:
        value, counted = contract.count(cards)
        verdict = t("matadors.verdict.null_lost" if tricks else "matadors.verdict.null_won", seat=seat)
        return Reckoning(not tricks, value, verdict, (counted,))

    value, counted = contract.count(cards, min(eyes, 120 - eyes) <= SCHNEIDER, not (tricks and conceded))
    lines, won = [counted], eyes > 60
    if contract.promises("schwarz") and conceded:
        won = False
        lines.append(line("matadors.missed_schwarz"))
    elif contract.promises("schneider") and 120 - eyes > SCHNEIDER:
        won = False
        lines.append(line("matadors.missed_schneider"))
    verdict_key = "won" if won else "lost"
    if value < bid:
        won, value, verdict_key = False, contract.covering(bid), "overbid"
        lines.append(_overbid(contract, bid))
    verdict = t(f"matadors.verdict.{verdict_key}", seat=seat, eyes=eyes, others=120 - eyes)
    return Reckoning(won, value, verdict, tuple(lines))


def reckon_lost(contract: Contract, cards: Collection[str], verdict: Text, *, bid: int) -> Reckoning:
    """A game that is lost before its eyes are counted has its plain value, with what was announced."""
    value, counted = contract.count(cards)
    if value >= bid:
        return Reckoning(False, value, verdict, (counted,))
    return Reckoning(False, contract.covering(bid), verdict, (counted, _overbid(contract, bid)))


def _overbid(contract: Contract, bid: int) -> Line:
    value, base = contract.covering(bid), BASES[contract.game]
    return line("matadors.overbid", value, bid=bid, times=value // base, base=base)
