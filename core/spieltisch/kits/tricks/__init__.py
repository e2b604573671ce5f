"""Trick-taking games: card orders, the play of a deal, the list, the table and what their bots share.

A game derives its state from `Deal` and its rules from `TrickGame`. It says how a contract is found, which
`Order` that gives, and what the played deal is worth. `TrickTable` draws it, and `card_to_win` plays it.
The deals of an `EarlyEndGame` can also be conceded, claimed and played out at once.
"""

from spieltisch.kits.tricks.clues import Clue
from spieltisch.kits.tricks.deal import Deal, Entry, Line, Result, Trick, line, settle, signed
from spieltisch.kits.tricks.endings import EarlyEndGame
from spieltisch.kits.tricks.foresight import Outlook, appraise_card, can_foresee, foresee, imagine, reconsider
from spieltisch.kits.tricks.goal import Goal
from spieltisch.kits.tricks.knowledge import Hands, Knowledge
from spieltisch.kits.tricks.order import TRUMP, Order, eyes, of_rank, of_suit
from spieltisch.kits.tricks.places import in_rows
from spieltisch.kits.tricks.rules import DealCount, Deals, TrickGame
from spieltisch.kits.tricks.table import TrickTable
from spieltisch.kits.tricks.tactics import card_to_duck, card_to_win

__all__ = [
    "TRUMP",
    "Clue",
    "Deal",
    "DealCount",
    "Deals",
    "EarlyEndGame",
    "Entry",
    "Goal",
    "Hands",
    "Knowledge",
    "Line",
    "Order",
    "Outlook",
    "Result",
    "Trick",
    "TrickGame",
    "TrickTable",
    "appraise_card",
    "can_foresee",
    "card_to_duck",
    "card_to_win",
    "eyes",
    "foresee",
    "imagine",
    "in_rows",
    "line",
    "of_rank",
    "of_suit",
    "reconsider",
    "settle",
    "signed",
]
