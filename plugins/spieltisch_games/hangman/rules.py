"""The rules of hangman. Seat 0 is whoever began it, and the others join with their first guess."""

from collections.abc import Iterator
from string import ascii_lowercase
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from spieltisch import Context, Game, Move, Offer, Options, Outcome, Pattern, Secret, Text, Word, t
from spieltisch_games.hangman.words import word_list

LETTERS = ascii_lowercase
VOWELS = "aeiou"
BLANK = "_"
WORD_LENGTH = Word(6, 40)
IDLE_MS = 5 * 60 * 1000
STARTER = 0


class Style(Options, frozen=True):
    language: Literal["en", "de"] = "en"
    consonants_first: bool = False


class State(Struct, frozen=True):
    seats: int
    word: Secret[str] = Secret("")
    shown: str = ""
    """The word with a blank for each letter that is still to be found. Empty until there is a word."""
    tried: str = ""
    vowels_open: bool = True
    setter: int | None = None
    gone: tuple[int, ...] = ()
    moved_at: int = 0
    winner: int | None = None
    ending: Literal["solved", "ended", "forgotten"] | None = None


def spaced(word: str) -> str:
    return " ".join(word.upper())


def _only_letters(move: Move) -> Text | None:
    return None if move[1].isascii() and move[1].isalpha() else t("refusal.letters")


class Rules(Game[State, Style]):
    def setup(self, ctx: Context) -> State:
        return State(self.seat_count)

    def on_turn(self, state: State) -> list[int]:
        if not state.shown:
            return [STARTER]
        return [seat for seat in range(state.seats) if seat != state.setter and seat not in state.gone]

    def moves(self, view: State, seat: int) -> Iterator[Offer]:
        if not view.shown:
            yield "random"
            yield Pattern("set", WORD_LENGTH, check=_only_letters, example="set gallows")
            return
        yield from (c for c in LETTERS if c not in view.tried and (view.vowels_open or c not in VOWELS))
        length = Word(len(view.shown), len(view.shown))
        yield Pattern("guess", length, check=_only_letters, example=("guess", view.shown.replace(BLANK, "x")))

    def optional_moves(self, view: State, seat: int) -> list[Offer]:
        return ["end"] if seat == STARTER and view.shown else []

    def why_not(self, view: State, seat: int, move: Move) -> Text:
        if not view.shown:
            return t("refusal.short", least=WORD_LENGTH.least, most=WORD_LENGTH.most)
        if move == ("guess", "end"):
            return t("refusal.end")
        if seat == view.setter:
            return t("refusal.setter")
        if len(move) == 1 and move[0].lower() in tuple(LETTERS):
            return t(
                "refusal.tried" if move[0].lower() in view.tried else "refusal.vowel", letter=move[0].upper()
            )
        return t("refusal.length", count=len(view.shown))

    def apply(self, state: State, seat: int, move: Move, ctx: Context) -> State:
        state = replace(state, moved_at=ctx.now)
        match move:
            case ("random",):
                return self._begin(
                    state, ctx.pick(word_list(self.options.language, WORD_LENGTH.least)), None, ctx
                )
            case ("set", word):
                ctx.log_as("set", Secret(word, seat, private=True))
                return self._begin(state, word.lower(), seat, ctx)
            case ("end",):
                return self._end(state, "ended")
            case ("guess", word) if word.lower() == state.word.value:
                return self._end(replace(state, winner=seat), "solved")
            case ("guess", word):
                ctx.say("wrong", seat=seat, word=word.upper())
                return state
        return self._try_letter(state, seat, move[0], ctx)

    def _begin(self, state: State, word: str, setter: int | None, ctx: Context) -> State:
        ctx.say(
            "begun" if setter is None else "set",
            seat=STARTER,
            count=len(word),
            word=spaced(BLANK * len(word)),
        )
        state = self._reveal(replace(state, word=Secret(word), setter=setter))
        if not state.vowels_open:
            ctx.say("consonants_first")
        return state

    def _reveal(self, state: State) -> State:
        word = state.word.value
        shown = "".join(letter if letter in state.tried else BLANK for letter in word)
        vowels_open = not self.options.consonants_first or set(word) <= set(state.tried + VOWELS)
        return replace(state, shown=shown, vowels_open=vowels_open)

    def _try_letter(self, state: State, seat: int, letter: str, ctx: Context) -> State:
        after = self._reveal(replace(state, tried=state.tried + letter))
        told = {"seat": seat, "letter": letter.upper(), "word": spaced(after.shown)}
        if letter in after.shown:
            ctx.say("hit", **told)
        else:
            ctx.say("miss", **told, missed=spaced("".join(sorted(set(after.tried) - set(after.shown)))))
        if BLANK not in after.shown:
            return self._end(replace(after, winner=seat), "solved")
        if after.vowels_open and not state.vowels_open:
            ctx.say("vowels")
        return after

    def _end(self, state: State, ending: Literal["solved", "ended", "forgotten"]) -> State:
        return replace(state, shown=state.word.value, ending=ending)

    def outcome(self, state: State) -> Outcome | None:
        if state.ending is None:
            return None
        reason = t(f"outcome.{state.ending}", seat=state.winner or STARTER, word=state.shown.upper() or None)
        return Outcome.won_by(state.winner, state.seats, reason)

    def join(self, state: State, seat: int, ctx: Context) -> State:
        return replace(state, seats=seat + 1)

    def leave(self, state: State, seat: int, ctx: Context) -> State:
        state = replace(state, gone=(*state.gone, seat))
        return self._end(state, "ended") if seat == STARTER else state

    def alarm(self, state: State) -> int:
        return state.moved_at + IDLE_MS

    def wake(self, state: State, ctx: Context) -> State:
        return self._end(state, "forgotten")
