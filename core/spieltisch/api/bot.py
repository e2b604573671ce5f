"""The class that a bot plugin derives from."""

from typing import Any, ClassVar

from spieltisch.api.game import Game
from spieltisch.api.moves import Move
from spieltisch.api.sight import Sight


class Bot:
    """A player that a plugin adds, for one game or for many."""

    name: ClassVar[str]

    def plays(self, game: type[Game[Any, Any]]) -> bool:
        return True

    def choose(self, game: Game[Any, Any], sight: Sight[Any]) -> str | Move:
        raise NotImplementedError
