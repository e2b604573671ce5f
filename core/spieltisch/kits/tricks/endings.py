"""Ending a deal before its last card: giving up, claiming the rest, and playing out what is forced."""

import random
from collections.abc import Iterable, Sequence
from functools import partial
from typing import ClassVar, Final

from msgspec.structs import replace

from spieltisch.api.context import Context
from spieltisch.api.moves import Move, Offer
from spieltisch.api.text import Text, t
from spieltisch.kits.cards import guess_hidden
from spieltisch.kits.tricks.certainty import ducks_the_rest, takes_the_rest
from spieltisch.kits.tricks.deal import PLAY, Deal, Result, Trick, line
from spieltisch.kits.tricks.order import eyes
from spieltisch.kits.tricks.rules import D, DealsT, TrickGame
from spieltisch.kits.tuples import without

CONCEDE: Final = "concede"
CLAIM: Final = "claim"
CONTINUE: Final = "continue"
FINISH: Final = "finish"
ENDINGS = (CONCEDE, CLAIM, CONTINUE, FINISH)

FORCED_TRICK_SECONDS = 0.5

_WORDS = {word: t(f"tricks.say.{word}") for word in (CONCEDE, CLAIM, CONTINUE)}


def has_said(view: Deal, seat: int, word: str) -> bool:
    return view.said.get(seat) == _WORDS[word]


class EarlyEndGame(TrickGame[D, DealsT]):
    """A trick-taking game whose deals need not be played to the last card."""

    words_last = True
    trick_count: ClassVar[int | None] = None
    """The tricks of a deal, if there are more than cards in a hand."""

    # What a game may change.

    def lone_player(self, view: D) -> int | None:
        """Who is known to all to play alone. Only then can the deal be conceded or claimed."""
        return None

    def reckon_given_up(self, state: D) -> Result:
        """The plain loss of a lone player who concedes before the second trick."""
        raise NotImplementedError(f"{self.id} has a lone player but no reckon_given_up")

    def is_null(self, view: D) -> bool:
        """Whether the lone player has to take no trick."""
        return False

    def counts_only_eyes(self, view: D) -> bool:
        """Whether all want eyes, and it does not matter which cards fall together."""
        return False

    def put_aside(self, view: D) -> Sequence[str]:
        """The cards that the viewer knows to be out of play."""
        return ()

    def reckoner(self, view: D) -> int:
        return view.turn if (lone := self.lone_player(view)) is None else lone

    # What is offered.

    def optional_moves(self, view: D, seat: int) -> Iterable[Offer]:
        return self.endings(view, seat)

    def endings(self, view: D, seat: int) -> list[str]:
        if view.phase != PLAY or seat not in view.players:
            return []
        return self._words(view, seat) + [FINISH] * self._is_forced(view, seat)

    def _words(self, view: D, seat: int) -> list[str]:
        lone = self.lone_player(view)
        if lone is None or seat not in view.players:
            return []
        words = [CONCEDE, CLAIM] if seat == lone else [CONCEDE]
        if not view.said:
            return words
        words = [word for word in words if not has_said(view, seat, word)]
        return words + [CONTINUE] * self.is_asked(view, seat)

    def is_asked(self, view: D, seat: int) -> bool:
        """Whether a defender has yet to answer a claim, or a partner who gives up."""
        if view.phase != PLAY or seat in view.said or seat not in view.players:
            return False
        return bool(view.said) and self.lone_player(view) not in (None, seat)

    def _is_forced(self, view: D, seat: int) -> bool:
        if len(view.tricks) == (self.trick_count or self.hand_size) - 1:
            return True
        if view.turn != seat or view.trick.cards or not self.counts_only_eyes(view):
            return False
        return takes_the_rest(view, self.order(view), seat, self._in_play(view))

    def _in_play(self, view: D) -> Iterable[str]:
        return without(self.pack, self.put_aside(view))

    def to_confirm(self, view: D, seat: int) -> Iterable[str]:
        words = self._words(view, seat) if view.phase == PLAY else ()
        return [word for word in words if word != CONTINUE]

    def why_not(self, view: D, seat: int, move: Move) -> Text | None:
        word = " ".join(move).lower()
        if word not in ENDINGS:
            return super().why_not(view, seat, move)
        return t(
            "tricks.refusal.said"
            if word in _WORDS and has_said(view, seat, word)
            else f"tricks.refusal.{word}"
        )

    def why_wait(self, view: D, seat: int, move: Move) -> Text | None:
        return (self.why_not if move[0].lower() in ENDINGS else super().why_wait)(view, seat, move)

    # What it does.

    def apply(self, state: D, seat: int, move: Move, ctx: Context) -> D:
        word = move[0]
        if word not in ENDINGS:
            if word in self.pack and self.is_asked(state, seat):
                state = replace(state, said={**state.said, seat: _WORDS[CONTINUE]})
            return super().apply(state, seat, move, ctx)
        if word == FINISH:
            return self._play_out(state, seat, ctx)
        if word == CLAIM:
            # A claim is a new question, also for those who have answered a partner.
            said = {other: words for other, words in state.said.items() if words != _WORDS[CONTINUE]}
            state = self.lay_open(replace(state, said=said), seat)
        state = self.speak(state, seat, _WORDS[word], ctx)
        lone = self.lone_player(state)
        assert lone is not None
        party = [other for other in state.players if (other == lone) == (seat == lone)]
        if not all(has_said(state, other, CONCEDE) for other in party):
            return state
        return self.end_deal(
            state, self.reckoned(state, partial(self._reckon_conceded, party, lone), ctx), ctx
        )

    def _reckon_conceded(self, party: list[int], lone: int, state: D) -> Result:
        if party == [lone] and len(state.plays()) <= len(state.players):
            return replace(self.reckon_given_up(state), verdict=t("tricks.given_up", seat=lone))
        others = [seat for seat in state.players if seat not in party]
        takers = party if self.is_null(state) else others
        result = self.reckon(_with_rest_taken(self._with_hands_filled(state), takers[0]))
        reason = line("tricks.rest_to", seat=takers)
        return replace(result, lines=(reason, *result.lines))

    def _with_hands_filled(self, view: D) -> D:
        """Between peers the lone player reckons. It makes no difference which opponent holds which card."""
        if all(hand.faces.known for hand in view.hands):
            return view
        left = without(tuple(self._in_play(view)), (card for _, card in view.plays()))
        return replace(view, hands=guess_hidden(view.hands, left, random.Random(0)))

    def _play_out(self, state: D, seat: int, ctx: Context) -> D:
        ctx.say("tricks.finished", seat=seat)
        scored = len(state.entries)
        while len(state.entries) == scored:
            if state.tricks:
                # Sorted, or their order would tell peers which cards came last.
                hands = ctx.reveal(tuple(hand.reworked(sorted) for hand in state.hands))
                card = self._forced_card(state := replace(state, hands=hands))
            else:
                # The first trick may end a Tout, and then the other cards are never shown.
                card = ctx.ask(state.turn, self._forced_card, state)
            state = self._play(state, state.turn, card, ctx, FORCED_TRICK_SECONDS)
        return state

    def _forced_card(self, view: D) -> str:
        cards = self.playable(view, view.turn)
        return self.order(view).lowest(cards) if view.trick.cards else cards[0]

    # Bots.

    def answer(self, view: D, seat: int) -> str | None:
        """A defending bot gives up only to a claim that cannot fail. Else it says that it plays on."""
        lone = self.lone_player(view) if view.phase == PLAY and view.said else None
        if lone is None or seat == lone or seat not in view.players or has_said(view, seat, CONCEDE):
            return None
        holds = ducks_the_rest if self.is_null(view) else takes_the_rest
        short = 2 * view.eyes_of(without(view.players, [lone])) < eyes(self.pack) or self.is_null(view)
        if has_said(view, lone, CLAIM) and short and holds(view, self.order(view), lone, self._in_play(view)):
            return CONCEDE
        return CONTINUE if self.is_asked(view, seat) else None

    def bot_reaction(self, view: D, seat: int, level: str) -> int | None:
        """A bot gets one try for each moment, so each occasion has its own. All of them have passed."""
        if not self.answer(view, seat):
            return None
        claimed = any(has_said(view, other, CLAIM) for other in view.players)
        return 2 * (len(view.entries) * len(self.pack) + len(view.plays())) + claimed


def _with_rest_taken(state: D, taker: int) -> D:
    """The deal as if that seat had taken the trick on the table and all that were to come."""
    trick = state.trick
    laid = dict(trick.laid())
    hands = ((*([laid[seat]] if seat in laid else []), *state.hands[seat].cards) for seat in trick.seats)
    rest = (Trick(trick.seats, cards, taker) for cards in zip(*hands, strict=True))
    emptied = tuple(hand.holding(()) for hand in state.hands)
    return replace(state, tricks=(*state.tricks, *rest), trick=Trick(trick.seats), hands=emptied)
