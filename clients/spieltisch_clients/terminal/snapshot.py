"""Prints a game in mid-play as the terminal client draws it, without a server."""

import random
import sys
from typing import Annotated, Any

import msgspec
import typer
from rich.console import Console
from rich.text import Text as Styled

from spieltisch import Match
from spieltisch.api.errors import SpieltischError
from spieltisch.api.options import split_pairs
from spieltisch.cli.flags import OptionPairs
from spieltisch.protocol.replies import wire_offers
from spieltisch_clients.terminal.drawing.canvas import BOLD, PLAIN, Canvas, stack
from spieltisch_clients.terminal.drawing.letters import shorten
from spieltisch_clients.terminal.drawing.look import Look, Wording
from spieltisch_clients.terminal.drawing.strips import button, label
from spieltisch_clients.terminal.drawing.table import NamePlate, TableFrame, draw_table
from spieltisch_clients.terminal.window import CHROME_ROWS

_EFFECTS = {"faint": "dim", "italics": "italic", "standout": "reverse", "strikethrough": "strike"}


def as_sent(value: object) -> Any:
    return msgspec.msgpack.decode(msgspec.msgpack.encode(value))


def play_at_random(match: Match, moves: int, rng: random.Random) -> None:
    for _ in range(moves):
        if match.outcome:
            return
        if match.game.tick_rate:
            match.tick()
        elif match.on_turn:
            match.play(match.on_turn[0], match.position.offers(match.on_turn[0]).sample(rng))
        else:
            match.wait(1)


def look_at(match: Match, seat: int, language: str = "en") -> Look:
    look = Look(Wording.local(language, type(match.game)), now=match.now)
    offers = (
        ()
        if match.outcome
        else (*wire_offers(match.position.offers(seat)), *wire_offers(match.position.notes(seat)))
    )
    look.selection.show(as_sent(match.scene(seat)), as_sent(offers))
    return look


def draw_match(
    match: Match, seat: int, look: Look, columns: int, rows: int, cursor: str | None = None
) -> Canvas:
    words, scene = look.words, as_sent(match.scene(seat))
    around = TableFrame(
        [
            NamePlate(words.say(["seat", {"number": s + 1}]), on_turn=s in match.on_turn)
            for s in range(match.seats)
        ],
        [(words.say(event), PLAIN) for event in match.events(seat)],
        [
            button(f"spare {token}", words.first(f"token.{token}", otherwise=token), lambda: None)
            for token in look.selection.spare_tokens
        ],
        cursor,
    )
    status = label(shorten(words.say(scene.get("status")), columns), BOLD)
    return stack((draw_table(scene, look, around, columns, rows - CHROME_ROWS), status))


def styled(canvas: Canvas) -> Styled:
    text = Styled(no_wrap=True)
    for row in canvas.runs():
        for run, style in row:
            names = [_EFFECTS.get(effect, effect) for effect in style.effects.split()]
            names += [f"color({style.colour})"] * (style.colour is not None)
            names += [f"on color({style.ground})"] * (style.ground is not None)
            text.append(run, " ".join(names))
        text.append("\n")
    return text


def snapshot(
    game: str,
    seats: int | None = None,
    moves: Annotated[int, typer.Option(help="Random moves, or ticks, before the picture.")] = 12,
    option: OptionPairs = None,
    seed: int = 1,
    columns: Annotated[int, typer.Option(min=40, max=400)] = 80,
    rows: Annotated[int, typer.Option(min=12, max=200)] = 24,
    language: str = "en",
) -> None:
    """Print GAME as the seat on turn sees it."""
    try:
        match = Match.new(game, seats, split_pairs(option or ()), seed)
    except SpieltischError as error:
        sys.exit(f"error: {error}")
    play_at_random(match, moves, random.Random(seed))
    seat = match.on_turn[0] if match.on_turn else 0
    look = look_at(match, seat, language)
    Console(width=columns).print(styled(draw_match(match, seat, look, columns, rows)), end="")


if __name__ == "__main__":
    typer.run(snapshot)
