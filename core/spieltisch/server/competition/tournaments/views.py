"""What people are told of a tournament."""

from collections.abc import Sequence

from msgspec.structs import replace

from spieltisch.api.text import t
from spieltisch.protocol.tournaments import (
    NoteInfo,
    PairingInfo,
    PairingSeat,
    Participation,
    PlayerInfo,
    TournamentInfo,
)
from spieltisch.server.accounts.people import Person
from spieltisch.server.tables.table import Table
from spieltisch.store.people import FORGOTTEN
from spieltisch.tournament import knockout, rounds
from spieltisch.tournament.standings import standings
from spieltisch.tournament.state import FILLER, Pairing, Player, Tournament, filler_nick


class Overview:
    """All that follows from a stored tournament. Making one adds up its standings."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self.standings = standings(tournament)
        filler = Player(FILLER, "Bot", bot=tournament.terms.filler or "normal")
        self.players = {player.number: player for player in (filler, *tournament.players)}
        self._by_person = {player.person: player.number for player in tournament.players}
        playing = (pairing for pairing in tournament.pairings if pairing.state == "playing")
        self._tables = {player: one.table for one in playing for player in one.players}
        self._timeless = self._timeless_info()

    def info(self, organiser: str, uptime: int, at: int) -> TournamentInfo:
        ends = self.tournament.ends
        due = self.tournament.starts if ends is None else at + round((ends - uptime) / 1000)
        return replace(self._timeless, organiser=organiser, now=at, due=due)

    def _timeless_info(self) -> TournamentInfo:
        tournament = self.tournament
        beaten = knockout.beaten(tournament) if tournament.terms.format == "knockout" else set()
        obstacle = rounds.obstacle(tournament) if tournament.phase in ("open", "break") else None
        return TournamentInfo(
            id=tournament.id,
            terms=tournament.terms,
            phase=tournament.phase,
            organiser="",
            now=0,
            players=tuple(
                PlayerInfo(one.number, one.nick, one.bot, "beaten" if one.number in beaten else one.out)
                for one in tournament.players
            ),
            round=tournament.round,
            rounds=tournament.rounds,
            pairings=self.pairings(tournament.round),
            figures=self.standings.figures,
            lowest_wins=self.standings.lowest_wins,
            standings=self.standings.places,
            sealed=tournament.sealed,
            apart=tournament.apart,
            notes=self.notes(),
            obstacle=obstacle.reason if obstacle else None,
        )

    def notes(self) -> tuple[NoteInfo, ...]:
        return tuple(
            NoteInfo(note.at, t(f"tournament.note.{note.key}", nicks=self._nicks(note.players), **note.args))
            for note in self.tournament.notes
        )

    def _nicks(self, players: Sequence[int]) -> list[str]:
        return [self.players[number].nick if number in self.players else FORGOTTEN for number in players]

    def pairings(self, round: int) -> tuple[PairingInfo, ...]:
        return tuple(map(self.pairing, self.tournament.pairings_of(round)))

    def pairing(self, pairing: Pairing) -> PairingInfo:
        tournament = self.tournament
        current = pairing.round == tournament.round and tournament.terms.format != "evening"
        hidden = current and tournament.sealed
        result = None if hidden else pairing.result

        def seat_info(seat: int, player: Player) -> PairingSeat:
            earned = self.standings.earned.get((pairing.round, pairing.number, seat))
            nick = filler_nick(seat) if player.number == FILLER else player.nick
            info = PairingSeat(nick, player.number or None, player.bot, earned=earned)
            if result is None:
                return info
            return replace(
                info, score=result.scores[seat], rank=result.ranks[seat], forfeit=seat in result.forfeits
            )

        return PairingInfo(
            round=pairing.round,
            number=0 if pairing.state == "bye" else pairing.number,
            seats=tuple(seat_info(seat, self.players[one]) for seat, one in enumerate(pairing.players)),
            state=pairing.state,
            game=pairing.game or tournament.terms.game,
            table=pairing.table if current and not hidden and pairing.state != "waiting" else None,
            replays=pairing.replays,
            corrected=pairing.corrected,
        )

    def evening_table(self, table: Table) -> PairingInfo:
        """Its last result while that is on the table, and else who sits there."""
        row, number = table.row, table.row.tournament.number if table.row.tournament else 0
        played = [pairing for pairing in self.tournament.pairings if pairing.number == number]
        people = [chair.person for chair in row.seats]
        if played and played[-1].match == row.match and people == [chair.person for chair in row.players]:
            return replace(self.pairing(played[-1]), table=row.id)
        playing = table.phase in ("playing", "set_aside")
        seats = tuple(
            PairingSeat(chair.nick, self._by_person.get(chair.person or -1), chair.bot, forfeit=chair.vacant)
            for chair in (row.players if playing else row.seats)
        )
        return PairingInfo(
            len(played) + 1, number, seats, "playing" if playing else "waiting", row.game, row.id
        )

    def participation(self, person: Person | None) -> Participation:
        if person is None:
            return Participation()
        number = self._by_person.get(person.id)
        plays_on = number is not None and not self.players[number].out
        organising = person.role == "operator" or person.id == self.tournament.organiser
        table = self._tables.get(number) if number and plays_on else None
        return Participation(number, table, organising, presiding=organising and number is None)


def with_running_scores(info: PairingInfo, scores: Sequence[int | float] | None) -> PairingInfo:
    if scores is None or len(scores) != len(info.seats):
        return info
    seats = (replace(seat, score=score) for seat, score in zip(info.seats, scores, strict=True))
    return replace(info, seats=tuple(seats))
