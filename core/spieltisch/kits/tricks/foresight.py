"""The `strong` bot's look ahead: the deal is solved with open hands, for many guesses at the unseen cards."""

import random
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Protocol

from spieltisch.api.appraisal import Appraisal, Worth
from spieltisch.api.moves import Move
from spieltisch.api.sight import Sight
from spieltisch.compiling import CompiledCode
from spieltisch.kits.tricks.goal import Goal
from spieltisch.kits.tricks.knowledge import Knowledge
from spieltisch.kits.tricks.rules import D

SOLVER = CompiledCode("spieltisch.kits.tricks")

REVIEW_EFFORT = 4
MISTAKE = 0.12
"""The least loss in the chance of winning the deal that a review marks."""


class Outlook(Protocol):
    """How the guessed deals end for the seat's party. A card is the one that the seat plays next."""

    def points(self, card: str | None = None, goal: Goal | None = None) -> float:
        """On average: the attackers' points, or for a defender their opposite. The goal may be a new one."""

    def chance(self, card: str | None = None) -> float:
        """Of winning."""

    def error(self, card: str, other: str) -> float:
        """The standard error of the difference between two cards' chances."""

    def best(self, habit: str) -> str:
        """The card that brings most. It is the habit, unless another is better by more than noise."""


def can_foresee(sight: Sight[Any]) -> bool:
    return sight.level == "strong" and SOLVER.is_ready(sight)


def foresee(
    known: Knowledge, sight: Sight[Any], cards: Sequence[str] = (), effort: float = 1
) -> Outlook | None:
    """The outlook after each of the cards or, without any, as the deal stands.

    None unless the bot `can_foresee`, or if no deal fits. An effort of 1 takes some hundredths of a second.
    """
    if not can_foresee(sight):
        return None
    from spieltisch.kits.tricks.compiled import outlook

    return outlook(known, sight, cards, effort)


def reconsider(known: Knowledge, sight: Sight[Any], habit: str) -> str:
    """The solver's card if the bot can foresee, and else the one that its rules of thumb chose."""
    ahead = foresee(known, sight, known.legal) if len(known.legal) > 1 else None
    return ahead.best(habit) if ahead else habit


def imagine(sight: Sight[D], view: D, draw: int = 0) -> Sight[D]:
    """The sight of a deal that might be played, for bidding.

    Its chance depends only on the seat's hand and the `draw`. So contracts are compared on the same guessed
    deals, and a bot does not change its mind between two bids.
    """
    hand = sorted(sight.view.hands[sight.seat].cards)
    return replace(sight, view=view, rng=random.Random(f"{hand} {draw}"))


def appraise_card(known: Knowledge, sight: Sight[Any], played: Move) -> Appraisal | None:
    """For `Game.appraise`: what each card does for the chance of winning the deal."""
    if played[0] not in known.legal or not (ahead := foresee(known, sight, known.legal, REVIEW_EFFORT)):
        return None
    worths = {
        card: Worth(((card,),), chance := ahead.chance(card), chance, ahead.error(card, played[0]))
        for card in known.legal
    }
    return Appraisal(worths[played[0]], [*worths.values()], "chance", MISTAKE)
