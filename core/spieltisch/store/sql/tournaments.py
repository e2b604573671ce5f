import time
from typing import Any

from msgspec.msgpack import Decoder, decode, encode
from msgspec.structs import replace

from spieltisch.store.people import FORGOTTEN
from spieltisch.store.sql.queries import Queries, Several
from spieltisch.store.tournaments import Excerpt, Listed, TournamentStore
from spieltisch.tournament.state import Pairing, Player, Tournament

_PAIRING = Decoder(Pairing)
_OWN = """tournaments.id IN (SELECT id FROM tournaments WHERE organiser = ?1
    UNION SELECT tournament FROM tournament_players WHERE person = ?1)"""


class SqlTournaments(Queries, TournamentStore):
    def load(self, tournament_id: str, excerpt: Excerpt | None = None) -> Tournament | None:
        row = self._row("SELECT tournament, organiser, due FROM tournaments WHERE id = ?", tournament_id)
        if row is None:
            return None
        pairings = self._pairings(tournament_id, excerpt)
        one_table = excerpt is not None and excerpt.table is not None
        seated = [player for one in pairings for player in one.players] if one_table else None
        return replace(
            decode(row[0], type=Tournament),
            organiser=row[1],
            due=row[2],
            players=self._players(tournament_id, seated),
            pairings=pairings,
        )

    def _pairings(self, tournament_id: str, excerpt: Excerpt | None) -> tuple[Pairing, ...]:
        keys = [key for key in excerpt or () if key is not None]
        which = ("", "AND round = ?", "AND round = ? AND number = ?")[len(keys)]
        query = f"SELECT pairing FROM pairings WHERE tournament = ? {which} ORDER BY round, number"
        return tuple(map(_PAIRING.decode, self._column(query, tournament_id, *keys)))

    def _players(self, tournament_id: str, numbers: list[int] | None) -> tuple[Player, ...]:
        which, keys = ("", []) if numbers is None else ("AND number = ANY(?)", [Several(numbers)])
        query = f"""SELECT number, person, coalesce(nick, bot_nick), bot, out, banned FROM tournament_players
            LEFT JOIN people ON people.id = person WHERE tournament = ? {which} ORDER BY number"""
        return tuple(_player(*found) for found in self._run(query, tournament_id, *keys))

    def save(self, tournament: Tournament, before: Tournament | None = None) -> None:
        self._run(
            """INSERT INTO tournaments
            (id, organiser, phase, listed, starts, due, sealed_round, changed, tournament)
            VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9) ON CONFLICT (id) DO UPDATE SET
            (organiser, phase, listed, starts, due, sealed_round, changed, tournament)
            = (?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)""",
            *(tournament.id, tournament.organiser, tournament.phase, tournament.terms.listed),
            *(
                tournament.starts,
                tournament.due,
                tournament.round if tournament.sealed else None,
                time.time(),
            ),
            encode(replace(tournament, organiser=None, due=None, players=(), pairings=())),
        )
        players, pairings = (set(before.players), set(before.pairings)) if before else (set(), set())
        if changed := Several(one.number for one in players.difference(tournament.players)):
            delete = "DELETE FROM tournament_players WHERE tournament = ? AND number = ANY(?)"
            self._run(delete, tournament.id, changed)
        self._put(
            "INSERT INTO tournament_players VALUES {}",
            [
                (tournament.id, one.number, one.person, one.bot, one.nick if one.bot else None, one.out)
                for one in tournament.players
                if one not in players
            ],
        )
        self._put(
            """INSERT INTO pairings VALUES {} ON CONFLICT (tournament, round, number)
            DO UPDATE SET match = excluded.match, pairing = excluded.pairing""",
            [
                (tournament.id, one.round, one.number, one.match, encode(one))
                for one in tournament.pairings
                if one not in pairings
            ],
        )

    def delete(self, tournament_id: str) -> None:
        self._run("DELETE FROM tournaments WHERE id = ?", tournament_id)

    def due(self, uptime: int, at: float) -> list[str]:
        query = "SELECT id FROM tournaments WHERE due <= ? UNION SELECT id FROM tournaments WHERE starts <= ?"
        return self._column(query, uptime, at)

    def of_person(self, person: int, most: int) -> list[Listed]:
        return self._listing(_OWN, person, most)

    def listed(self, person: int, most: int) -> list[Listed]:
        return self._listing(f"listed AND NOT {_OWN}", person, most)

    def _listing(self, which: str, person: int, most: int) -> list[Listed]:
        in_it = "FROM tournament_players WHERE tournament_players.tournament = tournaments.id AND out IS NULL"
        query = f"""SELECT tournament, organiser,
                coalesce((SELECT nick FROM people WHERE id = organiser), ''),
                (SELECT count(person) + count(bot) {in_it}), EXISTS (SELECT 1 {in_it} AND person = ?1)
            FROM tournaments WHERE {which} ORDER BY phase != 'over' DESC, rowid DESC LIMIT ?2"""
        return [
            Listed(replace(decode(blob, type=Tournament), organiser=organiser), nick, players, bool(playing))
            for blob, organiser, nick, players, playing in self._run(query, person, most)
        ]

    def unfinished_of(self, organiser: int) -> list[str]:
        query = "SELECT id FROM tournaments WHERE organiser = ? AND phase != 'over' ORDER BY rowid DESC"
        return self._column(query, organiser)

    def sealed_matches(self) -> set[int]:
        query = """SELECT match FROM tournaments CROSS JOIN pairings WHERE pairings.tournament = id
            AND round = sealed_round AND sealed_round IS NOT NULL AND match IS NOT NULL"""
        return set(self._column(query))

    def delete_unstarted(self, seconds: float) -> None:
        delete = "DELETE FROM tournaments WHERE phase = 'open' AND starts IS NULL AND changed < ?"
        self._run(delete, time.time() - seconds)


def _player(
    number: int, person: int | None, nick: str | None, bot: str | None, out: Any, banned: int
) -> Player:
    if nick is None:
        return Player(number, FORGOTTEN, out=out or "left")
    return Player(number, nick, person, bot, "removed" if banned else out)
