"""Match three: swap two neighbouring stones so that three of a kind line up."""

from spieltisch import Viewer, hookimpl
from spieltisch.scene import Scene
from spieltisch_games.match_three.rules import Rules, State
from spieltisch_games.match_three.scene import draw


class MatchThree(Rules):
    id = "match-three"
    minutes = 4

    def scene(self, view: State, viewer: Viewer) -> Scene:
        return draw(view, self.options.mode, playing=viewer.on_turn)


@hookimpl
def spieltisch_games() -> list[type[MatchThree]]:
    return [MatchThree]
