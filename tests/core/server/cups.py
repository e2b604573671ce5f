"""What the tests of tournaments on a server share."""

import csv
import io
from dataclasses import dataclass

from msgspec import Struct
from msgspec.structs import replace

from spieltisch import Game, Options, Outcome, Secret
from spieltisch.kits.tuples import put
from spieltisch.scene import Scene
from spieltisch.texts import Phrasebook
from tests.core.server.harness import PASSWORD, until

NICKS = ["ada", "bob", "cy", "di", "ed", "flo", "gus"]


class Bids(Struct, frozen=True):
    hands: tuple[Secret[str], ...]
    scores: tuple[int, ...]
    moves: int = 0


class Boast(Game[Bids, Options]):
    """Each seat gets a secret card, and then names its own score, twice round the table."""

    id = "boast"
    seats = (2, 4)

    def setup(self, ctx):
        cards = [piece.face.value for piece in ctx.shuffle([f"c{number}" for number in range(99)])]
        return Bids(
            tuple(Secret(cards[seat], seat) for seat in range(self.seat_count)), (0,) * self.seat_count
        )

    def on_turn(self, state):
        return state.moves % self.seat_count

    def moves(self, view, seat):
        return list("0123456789")

    def timeout_move(self, view, seat):
        return "0"

    def bot(self, sight):
        return "0"

    def apply(self, state, seat, move, ctx):
        return replace(state, scores=put(state.scores, seat, int(move[0])), moves=state.moves + 1)

    def standing(self, state):
        return Outcome.by_scores(state.scores)

    def outcome(self, state):
        return self.standing(state) if state.moves == 2 * self.seat_count else None

    def scene(self, view, viewer):
        return Scene(())


@dataclass
class Cup:
    """A tournament that Olga organises, with its players by nick."""

    server: object
    olga: object
    people: dict

    @classmethod
    async def of(cls, server, players, format="round_robin", game="boast", **terms):
        olga = await server.guest("olga", password=PASSWORD, register=True)
        await olga.create_tournament(game, format, **{"break_seconds": None, **terms})
        cup = cls(server, olga, {})
        for nick in NICKS[:players]:
            await cup.join(nick)
        return cup

    @property
    def run(self):
        return self.olga.followed

    @property
    def info(self):
        return self.run.info

    async def join(self, nick):
        client = self.people[nick] = self.people.get(nick) or await self.server.guest(nick)
        await (await client.tournament(self.run.id)).join()

    async def settle(self):
        """Until the server has done all that the tournament is due for."""
        await until(lambda: not self.server.parts.director._attended)
        await self.server.settle()
        await self.run.refresh()

    async def jump(self, seconds):
        await self.server.jump(seconds)
        await self.server.parts.keep_time()
        await self.settle()

    async def restart(self, down=0):
        clients, tournament = {"olga": self.olga, **self.people}, self.run.id
        await self.server.start(Boast, down=down)
        for nick, client in clients.items():
            clients[nick] = await self.server.guest(token=client.token)
            await clients[nick].tournament(tournament)
        self.olga, self.people = clients.pop("olga"), clients

    async def start(self):
        await self.run.start_round()
        await self.settle()

    def tables(self):
        return [[seat.nick for seat in one.seats] for one in self.info.pairings if one.state == "playing"]

    async def play(self, nicks, score=NICKS.index, moves=2):
        """By default, the later in the alphabet wins."""
        for nick in nicks * moves:
            if client := self.people.get(nick):
                await client.table.my_turn()
                await client.table.play(str(score(nick)))
        await self.settle()

    async def play_round(self):
        await self.start()
        for nicks in self.tables():
            await self.play(nicks)

    def standings(self):
        nicks = {player.number: player.nick for player in self.info.players}
        return {nicks[place.player]: place.figures[0] for place in self.info.standings}

    def notes(self):
        return [Phrasebook.of(None).say(note.text) for note in self.info.notes]


def rows(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


def heard(client):
    return [Phrasebook.of(None).say(line.text) for line in client.lines if line.kind == "notice"]
