"""Nothing that a player gets to see holds the solution: no text, drawing, export or view of a game."""

import io
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

import msgspec

from spieltisch.api.game import AnyGame
from spieltisch.api.options import read_options
from spieltisch.generator import Generator, Puzzle
from spieltisch.generator_checks.samples import Samples, draw, in_pairs, leaves, solution_of
from spieltisch.match import Match
from spieltisch.referee.referee import seat_game

_FRAME = (300.0, 300.0)
_LAYOUT = re.compile(r"""[\s,|+'"\[\](){}─-╿]""")
_UNMISTAKABLE = 16
"""A solution of so many characters stands nowhere by chance."""


def faults(generator: Generator[Any], samples: Samples, games: Iterable[type[AnyGame]]) -> Iterator[str]:
    easiest = next(iter(samples.values()))
    pairs = in_pairs(easiest)
    for language in generator.languages:
        generator.show(easiest[0].puzzle, language, True)
        if _tells(generator, pairs, partial(_as_text, generator, language)):
            yield "`show` gives the solution away when it is asked for the puzzle alone"
            break
    if generator.per_page:
        drawn = [
            [_drawn(generator, pairs[0][0], lang, side) for side in (False, True)]
            for lang in generator.languages
        ]
        if any(unsolved == solved for unsolved, solved in drawn):
            yield "`draw` draws the puzzle just as it draws its solution"
    for name in pairs[0][0]:
        if name not in generator.solution_fields and all(_is_copy(generator, one, name) for one, _ in pairs):
            yield f"the field `{name}` repeats the solution, so name it in `solution_fields`"
    for game in games:
        if _shown_at_the_table(generator, game, len(easiest)):
            yield f"the game {game.id} begins with the solution in a view or an event. Wrap it in a `Secret`"


def _spelled(value: Any) -> str:
    """The same for `"1203"`, `[[1, 2], [0, 3]]` and a grid that is drawn as text."""
    plain = leaves(msgspec.json.decode(msgspec.json.encode(value)))
    return _LAYOUT.sub("", "".join(str(int(leaf) if isinstance(leaf, bool) else leaf) for leaf in plain))


def _is_copy(generator: Generator[Any], puzzle: Puzzle, name: str) -> bool:
    solutions = map(_spelled, solution_of(generator, puzzle).values())
    field = _spelled(puzzle.get(name))
    return any(len(solution) >= _UNMISTAKABLE and solution in field for solution in solutions)


def _tells(
    generator: Generator[Any], pairs: list[tuple[Puzzle, Puzzle]], shown: Callable[[Puzzle], object]
) -> bool:
    """Whether each puzzle's solution stands in what is shown of it, and not as one of its choices."""

    def stands_in(one: Puzzle, other: Puzzle, name: str) -> bool:
        solution = _spelled(one.get(name))
        if name not in one or not solution or solution not in _spelled(shown(one)):
            return False
        try:
            return solution not in _spelled(shown(one | solution_of(generator, other)))
        except Exception:
            # Nobody has to show a puzzle whose solution is another's.
            return len(solution) >= _UNMISTAKABLE

    def unlike(name: str) -> list[tuple[Puzzle, Puzzle]]:
        return [(one, other) for one, other in pairs if one.get(name) != other.get(name)]

    return any(
        unlike(name) and all(stands_in(*pair, name) for pair in unlike(name))
        for name in generator.solution_fields
    )


def _as_text(generator: Generator[Any], language: str, puzzle: Puzzle) -> str:
    return generator.show(puzzle, language, False)


def _drawn(generator: Generator[Any], puzzle: Puzzle, language: str, solution: bool) -> bytes:
    from reportlab.pdfgen.canvas import Canvas

    frame = generator.print_info(puzzle, language).frame
    canvas = Canvas(out := io.BytesIO(), invariant=True)
    generator.draw(puzzle, canvas, frame if all(frame) else _FRAME, language, solution)
    canvas.save()
    return out.getvalue()


def _shown_at_the_table(generator: Generator[Any], game: type[AnyGame], count: int) -> bool:
    want = None
    with suppress(Exception):  # It may be anybody's game, whose own check tells of this.
        want = seat_game(game, read_options(game.options_type, {}), game.seats[0]).wants()
    if not want or want.kind != generator.kind:
        return False
    samples = draw(generator, want.level, read_options(generator.options_type, want.options), count, seed=0)
    if not all(generator.serve(iter([sample.puzzle])) for sample in samples):
        return False  # A match takes several puzzles.
    return _tells(generator, in_pairs(samples), partial(_at_the_table, game))


def _at_the_table(game: type[AnyGame], puzzle: Puzzle) -> object:
    match = Match.new(game, seed=0, puzzles=[puzzle])
    viewers = (*range(match.seats), None)
    return [(match.view(viewer), [event.args for event in match.events(viewer)]) for viewer in viewers]
