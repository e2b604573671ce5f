"""Hangman: a room guesses a word together, letter by letter."""

from spieltisch import Move, Viewer, hookimpl, t
from spieltisch.scene import Bar, Board, Caption, Input, Mark, Node, Scene, Tile
from spieltisch_games.hangman.rules import LETTERS, WORD_LENGTH, Rules, State, spaced

PER_ROW = 9


class Hangman(Rules):
    id = "hangman"
    seats = (1, 200)
    room = True
    minutes = 5
    aliases = {"galgen": {"language": "de"}}
    words = {"k": {"consonants_first": True}, "de": {"language": "de"}, "en": {"language": "en"}}

    def shorthand(self, view: State, seat: int, move: Move) -> Move | None:
        if len(move) > 1:
            return None
        return ("guess" if view.shown else "set", *move) if len(move[0]) > 1 else None

    def scene(self, view: State, viewer: Viewer) -> Scene:
        if not view.shown:
            field = Input("word", t("label.set", least=WORD_LENGTH.least), token="set")
            return Scene((Bar("tools", (field,)),), t("status.choosing"))
        nodes: list[Node] = [
            Caption("shown", spaced(view.shown), min(0.7, 8 / len(view.shown)), w=PER_ROW, h=1.6)
        ]
        for index, letter in enumerate(LETTERS):
            y, x = divmod(index, PER_ROW)
            mark: Mark | None = (
                None if letter not in view.tried else "good" if letter in view.shown else "struck"
            )
            label = t("label.letter", letter=letter.upper())
            nodes.append(
                Tile(letter, letter.upper(), x=x, y=y + 1.8, mark=mark, token=letter, key=letter, label=label)
            )
        tools = Bar("tools", (Input("word", t("label.guess"), token="guess"),))
        status = t("status.guessing", word=spaced(view.shown))
        return Scene((Board("sheet", tuple(nodes), width=PER_ROW, height=5), tools), status)


@hookimpl
def spieltisch_games() -> list[type[Hangman]]:
    return [Hangman]
