"""A generator small enough to see through: find the two numbers, given their sum and difference."""

import os
import random
import time
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta

from spieltisch import hookimpl
from spieltisch.generator import CannotGenerate, Found, Generator, Options, PuzzleFault


class PairOptions(Options, frozen=True):
    below: Annotated[int, Meta(ge=1, le=10**6)] = 10**6
    ink: Literal["blue", "red"] = "blue"
    trouble: Literal["none", "gives-up", "some-fail", "dies", "hangs"] = "none"


def pair(small, large, level="easy", ink="blue"):
    return {
        "level": level,
        "sum": small + large,
        "gap": large - small,
        "ink": ink,
        "solution": [small, large],
    }


def wait_at_the_gate():
    """The first worker here leaves its process id in the file `gate`, and stays until it is killed."""
    if not Path("gate").exists():
        Path("arriving").write_text(str(os.getpid()))
        Path("arriving").rename("gate")
        time.sleep(600)


class Pairs(Generator[PairOptions]):
    kind = "pairs"
    formats = ("lines",)
    per_page = 4

    def generate(self, seed, level, options):
        if options.trouble == "gives-up" or (options.trouble == "some-fail" and seed % 7 == 3):
            raise CannotGenerate("the numbers would not come")
        if options.trouble == "dies":
            os._exit(1)
        if options.trouble == "hangs":
            time.sleep(600)
        if "PAIRS_GATE" in os.environ and seed == int(os.environ["PAIRS_GATE"]):
            wait_at_the_gate()
        chance = random.Random(seed)
        return pair(*sorted(chance.randrange(options.below) for _ in "ab"), level, options.ink)

    def check(self, level, options):
        if options.below == 1:
            raise CannotGenerate("there is nothing to find below 1")

    def verify(self, puzzle):
        small, large = puzzle["solution"]
        if (small + large, large - small) != (puzzle["sum"], puzzle["gap"]):
            raise PuzzleFault("the solution does not fit")

    def identity(self, puzzle):
        return f"{puzzle['sum']} {puzzle['gap']}"

    def fits(self, puzzle, options):
        return puzzle["ink"] == options.ink

    def show(self, puzzle, language, solution):
        if solution:
            return "{} and {}".format(*puzzle["solution"])
        return f"{'Summe' if language == 'de' else 'sum'} {puzzle['sum']}, gap {puzzle['gap']}"

    def draw(self, puzzle, canvas, size, language, solution):
        canvas.rect(0, 0, *size)
        canvas.drawString(4, size[1] / 2, self.show(puzzle, language, solution))

    def write(self, puzzle, format):
        return f"{puzzle['sum']} {puzzle['gap']}\n"

    def read(self, lines):
        for number, line in enumerate(lines, 1):
            if words := line.split():
                yield Found(number, words if len(words) == 2 else PuzzleFault("it is not two numbers"))

    def adopt(self, candidate):
        total, gap = map(int, candidate)
        if (total + gap) % 2:
            raise PuzzleFault("it has no solution")
        return pair((total - gap) // 2, (total + gap) // 2)

    def starter(self):
        return (pair(1, large) for large in (2, 3, 4))


@hookimpl
def spieltisch_generators():
    return [Pairs]
