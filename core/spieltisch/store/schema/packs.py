"""The tables of packs and their puzzles."""

from sqlite_utils import Migrations

migrations = Migrations("spieltisch.packs")
