"""Finished matches: a person's list, replays, records, results and leaderboards."""

from itertools import islice

import msgspec
import trio
from msgspec.structs import replace
from sqlite_utils import Database

from spieltisch.api.errors import Refusal, SpieltischError
from spieltisch.api.outcome import Outcome
from spieltisch.api.text import Text, t
from spieltisch.protocol.lobby import Leaderboard, PastMatch, ReplayFrame, ReplayInfo, Standing
from spieltisch.protocol.requests import Results
from spieltisch.referee.chronicle import heard
from spieltisch.referee.inputs import Header
from spieltisch.referee.masking import encode
from spieltisch.referee.patch import difference
from spieltisch.referee.position import Views
from spieltisch.referee.record import RECORD_FORMAT, Record, replay
from spieltisch.registry import Registry
from spieltisch.server.nicks import nick_key
from spieltisch.server.people import Person
from spieltisch.store import dailies, feats, matches, people, ratings, results
from spieltisch.store.writer import Store
from spieltisch.texts import texts_of

PAGE = 30
BOARD_SIZE = 20
MOST_FRAMES = 3000
MOST_RESULTS = 20_000


class Archive:
    def __init__(self, store: Store, registry: Registry) -> None:
        self._store = store
        self._registry = registry
        self._replaying = trio.CapacityLimiter(1)

    async def past(self, person: Person, before: int | None) -> list[PastMatch]:
        return await self._store.read(lambda db: _past(db, person.id, before or 2**62, PAGE))

    async def _record(self, person: Person, match: int) -> tuple[PastMatch, Record]:
        """Only of a finished match, and only for those who played it: a record holds every secret."""

        def read(db: Database) -> tuple[PastMatch, Record]:
            found = _past(db, person.id, match + 1, 1)
            if not found or found[0].id != match:
                raise Refusal("no_record")
            stored = matches.load(db, match)
            header = replace(stored.header, players=found[0].players)
            return found[0], Record(
                RECORD_FORMAT, header, tuple(entry.input for entry in stored.entries), stored.outcome
            )

        return await self._store.read(read)

    async def record(self, person: Person, match: int) -> str:
        return (await self._record(person, match))[1].to_json()

    async def replay(self, person: Person, match: int) -> ReplayInfo:
        past, record = await self._record(person, match)
        try:
            return ReplayInfo(
                past, await trio.to_thread.run_sync(self._frames, record, past.seat, limiter=self._replaying)
            )
        except SpieltischError as error:
            raise Refusal("no_replay", message=str(error)) from error

    def _frames(self, record: Record, seat: int) -> tuple[ReplayFrame, ...]:
        """A frame for each step and each input, as that seat saw them. A very long match shows every n-th."""
        frames, shown, told = [], None, list[Text]()
        stride = len(record.inputs) // MOST_FRAMES + 1
        for number, transition in enumerate(replay(self._registry.find_game(record.header.game)[0], record)):
            position, given = transition.position, transition.input
            told += heard(transition.events, seat, position.seats)
            if (given.kind == "note" and given.seat != seat) or (number % stride and not position.outcome):
                continue
            steps = [
                Views(position.game, step.state, position.seats) for step in transition.steps if stride == 1
            ]
            tick = round(1000 * stride / rate) if (rate := position.game.tick_rate) else 0
            for views in (*steps, position):
                # Encoded at once: as objects, a long match's nodes would take many megabytes.
                patch = msgspec.Raw(encode(difference(shown, shown := views.scene(seat))))
                frames.append(ReplayFrame(patch, given.at, position.on_turn, tuple(told), tick))
                told = []
        return tuple(frames)

    async def results(self, asker: Person, wish: Results, *, anyones: bool) -> str:
        game = self._registry.find_game(wish.game)[0].id if wish.game else None

        def read(db: Database) -> str:
            player = None if anyones else asker.id
            if wish.player:
                row = people.by_nick(db, nick_key(wish.player))
                if not anyones and (row is None or row.id != asker.id):
                    raise Refusal("not_organiser")
                if row is None:
                    raise Refusal("unknown_nick", t("error.unknown_nick", nick=wish.player))
                player = row.id
            rows = list(islice(results.rows(db, player, game, wish.since, wish.until), MOST_RESULTS + 1))
            if len(rows) > MOST_RESULTS:
                raise Refusal("too_many_results", t("error.too_many_results", count=MOST_RESULTS))
            return "".join(results.csv_lines(rows))

        return await self._store.read(read)

    async def leaderboards(self, viewer: Person | None, name: str) -> list[Leaderboard]:
        game = self._registry.find_game(name)[0]
        texts, today = texts_of(game, "en"), dailies.today()

        def title(board: str) -> Text:
            own = board.removeprefix(f"{today} ")
            kind, _, number = own.partition(" ")
            words = t(f"board.{kind}" if f"board.{kind}" in texts else f"level.{kind}", number=number)
            return words if own == board else t("board.daily", board=words)

        def read(db: Database) -> list[Leaderboard]:
            boards = []
            if rated := ratings.top(db, game.id, BOARD_SIZE):
                own = ratings.own(db, game.id, viewer.id) if viewer else None
                boards.append(
                    Leaderboard(
                        "rating",
                        t("board.rating"),
                        "rating",
                        _placed(rated),
                        Standing(viewer.nick, *own) if viewer and own else None,
                    )
                )
            for board, unit in sorted(
                feats.boards(db, game.id, today), key=lambda found: _in_order(found[0])
            ):
                sign = 1 if unit == "ms" else -1
                top = _placed(
                    [(nick, sign * cost, 0) for nick, cost in feats.top(db, game.id, board, BOARD_SIZE)]
                )
                best = feats.own(db, game.id, board, viewer.id) if viewer else None
                mine = Standing(viewer.nick, sign * best[0], best[1]) if viewer and best else None
                boards.append(Leaderboard(board, title(board), unit, top, mine))
            return [board for board in boards if board.top]

        return await self._store.read(read)


def _in_order(board: str) -> list[tuple[int, str]]:
    """The day's boards first, levels from easy to hard, and numbers by their value."""
    levels = ("easy", "medium", "hard", "expert")
    return [
        (int(word) if word.isdigit() else levels.index(word) + 1 if word in levels else 0, word)
        for word in board.split()
    ]


def _placed(rows: list[tuple[str, int, int]]) -> tuple[Standing, ...]:
    values = [value for _, value, _ in rows]
    return tuple(Standing(nick, value, values.index(value) + 1, played) for nick, value, played in rows)


def _past(db: Database, person: int, before: int, count: int) -> list[PastMatch]:
    found = []
    for match, seat, stored_header, ended, outcome in results.of_person(db, person, before, count):
        header = msgspec.msgpack.decode(stored_header, type=Header)
        result = msgspec.msgpack.decode(outcome, type=Outcome)
        found.append(
            PastMatch(
                match, header.game, header.options, results.players(db, match), seat, int(ended), result
            )
        )
    return found
