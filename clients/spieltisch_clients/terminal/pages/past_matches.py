"""The matches that one has finished, the latest first. Each leads to its replay."""

from collections.abc import Iterable
from datetime import datetime
from functools import partial

from babel.dates import format_date

from spieltisch.languages import locale_of
from spieltisch.protocol.lobby import PastMatch
from spieltisch_clients import Client
from spieltisch_clients.terminal.actions import Actions
from spieltisch_clients.terminal.drawing.canvas import Canvas
from spieltisch_clients.terminal.drawing.strips import paragraph
from spieltisch_clients.terminal.games import GameDirectory
from spieltisch_clients.terminal.page import GAP, Page, buttons, entry
from spieltisch_clients.terminal.pages.replay import ReplayPage
from spieltisch_clients.terminal.results import result_of
from spieltisch_clients.terminal.window import Window


class PastMatchesPage(Page):
    def __init__(self, window: Window, client: Client, games: GameDirectory, actions: Actions) -> None:
        super().__init__(games.words("keys.past_matches"), partial(window.open, window.page))
        self._window, self._client, self._games, self._actions = window, client, games, actions
        self._matches: list[PastMatch] = []
        self._more = False

    async def load_more(self) -> None:
        found = await self._client.past_matches(self._matches[-1].id if self._matches else None)
        self._matches += found
        self._more = bool(found and await self._client.past_matches(found[-1].id))
        if found:
            self.cursor.id = f"match {found[0].id}"

    def heading(self) -> str:
        return self._games.words("past_matches")

    def parts(self, columns: int) -> Iterable[Canvas]:
        words = self._games.words
        yield from (self._line(match, columns) for match in self._matches)
        if not self._matches:
            yield paragraph(words("past_matches.empty"), columns)
        earlier = [(words("earlier"), partial(self._actions.do, self.load_more))] * self._more
        yield from (GAP, buttons(columns, *earlier, (words("back"), self.back)))

    def _line(self, match: PastMatch, room: int) -> Canvas:
        words = self._games.wording(None, match.players)
        day = format_date(datetime.fromtimestamp(match.ended), "medium", locale_of(words.language) or "en")
        others = ", ".join(nick for seat, nick in enumerate(match.players) if seat != match.seat)
        return entry(
            f"match {match.id}",
            " · ".join(filter(None, (day, self._games.title_of(match.game), others))),
            room,
            partial(self._actions.do, partial(self._replay, match)),
            "buttons",
            ending=words("gone") if match.left else result_of(match.outcome.ranks, match.seat, words),
        )

    async def _replay(self, match: PastMatch) -> None:
        page = ReplayPage(self._window, self._client, self._games, self._actions, match)
        await self._games.fetch_texts(match.game)
        await page.load_more()
        if self._window.page is self:
            self._window.open(page)
