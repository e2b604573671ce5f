"""A game's leaderboards: its ratings, and the feats of lone players."""

from spieltisch.api.text import Text, t
from spieltisch.packs import dailies
from spieltisch.protocol import requests
from spieltisch.protocol.lobby import Leaderboard, Standing
from spieltisch.registry import Registry
from spieltisch.server.accounts.people import Link
from spieltisch.server.routing import answers
from spieltisch.store import Store, Transaction
from spieltisch.texts import texts_of

BOARD_SIZE = 20


class Standings:
    def __init__(self, store: Store, registry: Registry) -> None:
        self._store = store
        self._registry = registry

    @answers(requests.Leaderboards)
    async def boards(self, link: Link, request: requests.Leaderboards) -> list[Leaderboard]:
        viewer, game = link.person, self._registry.find_game(request.game)[0]
        texts, today = texts_of(game, "en"), dailies.today()

        def title(board: str) -> Text:
            own = board.removeprefix(f"{today} ")
            kind, _, number = own.partition(" ")
            words = t(f"board.{kind}" if f"board.{kind}" in texts else f"level.{kind}", number=number)
            return words if own == board else t("board.daily", board=words)

        def read(tx: Transaction) -> list[Leaderboard]:
            own = tx.ratings.own(game.id, viewer.id)
            mine = Standing(viewer.nick, *own, provisional=not own[1]) if own else None
            top = _placed(tx.ratings.top(game.id, BOARD_SIZE))
            boards = [Leaderboard("rating", t("board.rating"), "rating", top, mine)]
            for board, unit in sorted(tx.feats.boards(game.id, today), key=lambda found: _in_order(found[0])):
                sign = 1 if unit == "ms" else -1
                top = _placed(
                    [(nick, sign * cost, 0) for nick, cost in tx.feats.top(game.id, board, BOARD_SIZE)]
                )
                best = tx.feats.own(game.id, board, viewer.id)
                mine = Standing(viewer.nick, sign * best[0], best[1]) if best else None
                boards.append(Leaderboard(board, title(board), unit, top, mine))
            return [board for board in boards if board.top or board.own]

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
