"""The packs that a server offers. Each leads to the player's next puzzle."""

from collections.abc import Callable, Iterable
from functools import partial

from spieltisch.protocol.lobby import OfferedPack
from spieltisch_clients.terminal.drawing.canvas import Canvas
from spieltisch_clients.terminal.drawing.strips import paragraph
from spieltisch_clients.terminal.games import GameDirectory
from spieltisch_clients.terminal.page import GAP, Page, buttons, entry
from spieltisch_clients.terminal.window import Window


class PacksPage(Page):
    def __init__(
        self, window: Window, games: GameDirectory, packs: list[OfferedPack], play: Callable[[str], None]
    ) -> None:
        super().__init__(games.words("keys.packs"), partial(window.open, window.page))
        self._games, self._packs, self._play = games, packs, play
        if packs:
            self.cursor.id = f"pack {packs[0].name}"

    def heading(self) -> str:
        return self._games.words("packs")

    def parts(self, columns: int) -> Iterable[Canvas]:
        words = self._games.words
        for pack in self._packs:
            yield entry(
                f"pack {pack.name}",
                f"{pack.name} · {self._games.title_of(pack.game)}",
                columns,
                partial(self._play, pack.name),
                "buttons",
                ending=words("packs.solved", solved=pack.solved, size=pack.size),
            )
        if not self._packs:
            yield paragraph(words("packs.empty"), columns)
        yield from (GAP, buttons(columns, (words("back"), self.back)))
