"""XSkat's computer players, seated at our table.

XSkat has no protocol for that. So its unchanged source is built as a library, and is driven through its own
functions and variables, as its window would drive it. The names in quotes are XSkat's.
"""

import ctypes
import os
import subprocess
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.bots import judges
from benchmarks.wire import BenchmarkError
from spieltisch import Match, Move
from spieltisch.kits.matadors import BIDS, NULL, Contract
from spieltisch.kits.tricks import eyes

SOURCE = "XSKAT_SOURCE"
FILES = ("skat", "ramsch", "null", "bitmaps", "xio", "xdial", "irc", "text")
CARDS = [suit + rank for suit in "DHSC" for rank in "ATKQJ987"]
GAMES = ("diamonds", "hearts", "spades", "clubs", "grand", NULL)
"""By "trumpf", which is -1 for null."""
OPENS_ONLY = 17
"""The limit of a player who says 18 but does not hold it."""


@cache
def _library() -> ctypes.CDLL:
    folder = Path(os.environ.get(SOURCE, "xskat-4.0"))
    if not (folder / "skat.c").exists():
        raise BenchmarkError(
            f"its judge is missing; run: apt-get source xskat, and set {SOURCE} to that folder"
        )
    with TemporaryDirectory() as scratch:
        built = Path(scratch, "xskat.so")
        settings = ['-DDEFAULT_LANGUAGE="english"', '-DDEFAULT_IRC_SERVER=""']
        sources = [folder / f"{name}.c" for name in FILES]
        compiler = [judges.program("cc", "gcc libx11-dev"), "-w", "-std=gnu89", "-shared", "-fPIC"]
        subprocess.run([*compiler, *settings, *sources, "-lX11", "-o", built], check=True)
        library = ctypes.CDLL(str(built))
    library.init_text()
    return library


def scores_of_program(seed: int) -> list[int]:
    """The tournament scores when Debian's own program plays the deal in all three seats."""
    with TemporaryDirectory() as home:
        played = subprocess.run(
            [judges.program("xskat", "xskat"), "-auto", "1", "-tlist", "-start", "3", "-game", "-"],
            input=f"random_seed {seed} 0\n",
            env={"HOME": home},
            capture_output=True,
            text=True,
            check=True,
        )
    return [*map(int, played.stdout.split())]


class XSkat:
    """One deal, which XSkat shuffles from the seed. It plays any seats, and follows the others' moves."""

    def __init__(self, seed: int) -> None:
        self._code = code = _library()
        self._cards = self._array("cards", 32)
        self._declared: Contract | None = None
        self._followed, self._has_thought = 0, False
        # No window and no pauses, as under -auto.
        self._set(numsp=0, numgames=2, dlhintseen=1, geber=1)
        code.setrnd(self._array("seed", 1), ctypes.c_long(seed))
        code.do_geben()
        code.do_spielen()
        self.match = Match.new("skat", 3, {"deals": 1}, fixed=[[CARDS[card] for card in self._cards]])
        self._limits = list(self._array("maxrw", 3))

    def __call__(self, match: Match, seat: int) -> Move | str:
        state = match.state
        if state.phase == "bid":
            limit = self._limits[seat]
            return state.auction.up_to(limit + (limit == OPENS_ONLY and not state.auction.answer_due), BIDS)
        if state.phase == "play":
            return self._card()
        contract = self._declared or self._declare()
        if state.phase == "take" and not contract.hand:
            return "take"
        return (
            ("discard", *(CARDS[card] for card in self._cards[30:]))
            if state.phase == "discard"
            else contract.move
        )

    def _declare(self) -> Contract:
        self._end_bidding()
        self._code.do_handspiel()
        announced = "ouvert" if self._get("ouveang") else None
        self._declared = Contract(GAMES[self._get("trumpf")], bool(self._get("handsp")), announced)
        return self._declared

    def _end_bidding(self) -> None:
        auction = self.match.state.auction
        self._set(
            spieler=auction.winner, reizp=sum(bid < auction.bid for bid in self._array("reizw", len(BIDS)))
        )

    def _hear_contract(self) -> None:
        """Of our declarer, as if a person had declared it."""
        state = self.match.state
        self._declared = contract = state.contract
        self._end_bidding()
        self._code.save_skat(0)
        first = 10 * state.declarer
        self._cards[first : first + 10] = [*map(CARDS.index, state.held(state.declarer))]
        self._cards[30:] = [*map(CARDS.index, state.skat.cards)]
        self._code.save_skat(1)
        self._set(trumpf=-1 if contract.game == NULL else GAMES.index(contract.game), handsp=contract.hand)
        self._set(schnang=contract.promises("schneider"), schwang=contract.promises("schwarz"))
        self._set(ouveang=contract.ouvert, stsum=eyes(state.skat.cards), vmh=0)
        self._code.do_angesagt()

    def _card(self) -> str:
        if not self._declared:
            self._hear_contract()
        for seat, card in self.match.state.plays()[self._followed :]:
            if not self._has_thought:
                self._think()
            self._code.drop_card(self._cards[:].index(CARDS.index(card)), seat)
            self._code.do_next()
            self._followed, self._has_thought = self._followed + 1, False
        return self._think()

    def _think(self) -> str:
        """With people in all seats and no short cuts, XSkat chooses the next card, and does not play it."""
        self._set(numsp=3, ndichtw=1)
        self._code.do_spielen()
        self._set(numsp=0)
        self._has_thought = True
        return CARDS[self._cards[self._get("hintcard")]]

    def _array(self, name: str, size: int) -> Any:
        return (ctypes.c_int * size).in_dll(self._code, name)

    def _get(self, name: str) -> int:
        return ctypes.c_int.in_dll(self._code, name).value

    def _set(self, **values: int) -> None:
        for name, value in values.items():
            ctypes.c_int.in_dll(self._code, name).value = value
