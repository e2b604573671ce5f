"""Spieltisch: the API for writing games, and `Match` for playing them without a server.

Scenes are in `spieltisch.scene`, shared rules in `spieltisch.kits`, generators in `spieltisch.generator`.
"""

from spieltisch.api.appraisal import Appraisal, Worth
from spieltisch.api.bot import Bot
from spieltisch.api.context import Context, Piece
from spieltisch.api.errors import IllegalMove, Refusal, SpieltischError
from spieltisch.api.game import AWAY, Game, Question, Viewer, Want
from spieltisch.api.moves import Choose, Move, Offer, Offers, Pattern, Phrase, Word
from spieltisch.api.news import MatchNews, Participant
from spieltisch.api.options import Options
from spieltisch.api.outcome import Feat, Outcome, ranked
from spieltisch.api.roles import SeatRole
from spieltisch.api.secret import EVERYONE, NOBODY, Secret
from spieltisch.api.sight import Sight
from spieltisch.api.text import Text, t
from spieltisch.hooks import hookimpl
from spieltisch.match import Match
from spieltisch.referee.chronicle import Played
from spieltisch.referee.record import Record

__all__ = [
    "AWAY",
    "EVERYONE",
    "NOBODY",
    "Appraisal",
    "Bot",
    "Choose",
    "Context",
    "Feat",
    "Game",
    "IllegalMove",
    "Match",
    "MatchNews",
    "Move",
    "Offer",
    "Offers",
    "Options",
    "Outcome",
    "Participant",
    "Pattern",
    "Phrase",
    "Piece",
    "Played",
    "Question",
    "Record",
    "Refusal",
    "SeatRole",
    "Secret",
    "Sight",
    "SpieltischError",
    "Text",
    "Viewer",
    "Want",
    "Word",
    "Worth",
    "hookimpl",
    "ranked",
    "t",
]
