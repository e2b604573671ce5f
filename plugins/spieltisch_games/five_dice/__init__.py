"""Five dice: three throws a turn, and thirteen rows to fill."""

from spieltisch import Appraisal, Move, Sight, Viewer, hookimpl
from spieltisch.kits.dice import reroll, typed_reroll
from spieltisch.scene import Scene
from spieltisch_games.five_dice import bot
from spieltisch_games.five_dice.rules import Rules, State
from spieltisch_games.five_dice.scene import SHORT_ROWS, draw
from spieltisch_games.five_dice.scoring import ROWS

CHAT_RULES: dict[str, str | bool] = {"further": "hundred", "marks": "throw", "confirm_strike": True}
ROW_NAMES = dict(zip(SHORT_ROWS + ROWS, ROWS * 2, strict=True))


class FiveDice(Rules):
    id = "five-dice"
    seats = (1, 8)
    category = "dice"
    minutes = 20
    peers = "dealt"
    aliases = {"xürfel": CHAT_RULES, "xuerfel": CHAT_RULES}
    words = {str(count): {"columns": count} for count in range(1, 7)}

    def scene(self, view: State, viewer: Viewer) -> Scene:
        return draw(self, view, viewer.seat)

    def shorthand(self, view: State, seat: int, move: Move) -> Move | None:
        player = view.players[seat]
        if move in (("s",), ("strike",)):
            return self.entry(player.picked.value, 0) if player.picked.value else ("strike",)
        if move[0] in ROW_NAMES:
            column = () if self.options.columns == 1 and move[1:] == ("1",) else move[1:]
            name = (ROW_NAMES[move[0]], *column)
            empty = (box := self.box(name)) and self.prospects(player).get(box) == 0
            return ("pick", *name) if empty and self.options.confirm_strike else name
        throw = reroll(self.in_cup(player)) if move == ("roll",) else typed_reroll(move, player.dice)
        return ("roll",) if throw and not player.throws else throw

    def bot(self, sight: Sight[State]) -> Move:
        return bot.choose(self, sight)

    def appraise(self, sight: Sight[State], played: Move) -> Appraisal | None:
        return bot.appraise(self, sight, played)

    def bot_pace(self, view: State, seat: int, level: str) -> float:
        return 1.6 if view.players[seat].throws else 0.7


@hookimpl
def spieltisch_games() -> list[type[FiveDice]]:
    return [FiveDice]
