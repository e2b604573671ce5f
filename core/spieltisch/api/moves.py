"""Moves, and patterns for the moves that are too many to list."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from msgspec import Struct

from spieltisch.api.text import Text, is_plain_line, t

Move = tuple[str, ...]
"""A move is a few tokens, such as `("c3", "d4")` or `("bid", "18")`."""

LONGEST_PHRASE = 400
_MOVES = frozenset({tuple})


def tokens(move: str | Iterable[str]) -> Move:
    return tuple(move.split() if isinstance(move, str) else move)


class Choose(Struct, frozen=True, tag_field="is", tag="choose"):
    """Between `least` and `most` of these tokens, in any order. One that stands twice can be taken twice.

    The game receives the chosen tokens in the order in which they stand here, unless `ordered`.
    """

    tokens: tuple[str, ...]
    least: int = 1
    most: int = 1
    ordered: bool = False

    def take(self, move: Move) -> Iterator[Move]:
        for count in range(min(self.most, len(move)), self.least - 1, -1):
            chosen = move[:count]
            if all(self.tokens.count(token) >= times for token, times in Counter(chosen).items()):
                yield chosen if self.ordered else tuple(sorted(chosen, key=self.tokens.index))

    def sample(self, rng: random.Random) -> Move:
        return tuple(rng.sample(self.tokens, rng.randint(self.least, min(self.most, len(self.tokens)))))


class Word(Struct, frozen=True, tag_field="is", tag="word"):
    """One typed token of `least` to `most` characters."""

    least: int = 1
    most: int = 40

    def take(self, move: Move) -> Iterator[Move]:
        if move and self.least <= len(move[0]) <= self.most:
            yield move[:1]

    def sample(self, rng: random.Random) -> Move:
        return ("".join(rng.choices("abcdefghijklmnopqrstuvwxyz", k=rng.randint(self.least, self.most))),)


class Phrase(Struct, frozen=True, tag_field="is", tag="phrase"):
    """The rest of the line as one token of `least` to `most` characters. It ends its pattern.

    It keeps its case, and has one space between its words.
    """

    least: int = 1
    most: int = 80

    def __post_init__(self) -> None:
        if not 1 <= self.least <= self.most <= LONGEST_PHRASE:
            raise ValueError(f"a Phrase has between 1 and {LONGEST_PHRASE} characters")

    def take(self, move: Move) -> Iterator[Move]:
        if phrase := " ".join(word for token in move for word in token.split()):
            yield (phrase,)

    def objection(self, phrase: str) -> Text | None:
        if not self.least <= len(phrase) <= self.most:
            return t("error.phrase_length", least=self.least, most=self.most, length=len(phrase))
        return None if is_plain_line(phrase) else t("error.control_characters")


Part = str | Choose | Word | Phrase


class Pattern:
    """Many moves at once: `Pattern("discard", Choose(hand, 2, 2))`.

    `check` gives the reason against a move of the right form, or None. `example` is the one instance
    that is listed; without it, that is the first tokens of each choice.
    """

    __slots__ = ("check", "example", "parts", "phrase")

    def __init__(
        self,
        *parts: Part,
        check: Callable[[Move], Text | None] | None = None,
        example: str | Move | None = None,
    ) -> None:
        self.parts = parts
        self.check = check
        self.example = tuple(_first_instance(parts)) if example is None else tokens(example)
        self.phrase = parts[-1] if parts and isinstance(parts[-1], Phrase) else None
        if Phrase in map(type, parts[:-1]):
            raise ValueError(
                "a Phrase takes the rest of the line, so it must be the last part of its Pattern"
            )
        if self.phrase:
            self.example = self.fit(self.example) or self.example

    def fit(self, move: Move) -> Move | None:
        """The move in its standard order if it has this form, else None. The check is not asked."""
        return _fit(self.parts, move)

    def objection(self, move: Move) -> Text | None:
        if self.phrase and (reason := self.phrase.objection(move[-1])):
            return reason
        return self.check(move) if self.check else None

    def sample(self, rng: random.Random, tries: int = 8) -> Move:
        """A random legal instance, or the example if the check turns down every try.

        A phrase is always that of the example, since people read what a bot says.
        """
        for _ in range(tries):
            move = self.fit(tuple(token for part in self.parts for token in self._draw(part, rng)))
            if move and self.objection(move) is None:
                return move
        return self.example

    def _draw(self, part: Part, rng: random.Random) -> Move:
        if isinstance(part, str):
            return (part,)
        return self.example[-1:] if isinstance(part, Phrase) else part.sample(rng)


Offer = str | Move | Pattern
"""What a game's `moves` yields. A string is split at its spaces."""


def _first_instance(parts: tuple[Part, ...]) -> Iterator[str]:
    for part in parts:
        if isinstance(part, Word | Phrase):
            raise ValueError(f"a Pattern with a {type(part).__name__} needs an example")
        yield from (part,) if isinstance(part, str) else part.tokens[: part.least]


def _fit(parts: tuple[Part, ...], move: Move) -> Move | None:
    if not parts:
        return None if move else ()
    part = parts[0]
    if isinstance(part, Phrase):
        return next(part.take(move), None)
    heads = ([(part,)] if move[:1] == (part,) else []) if isinstance(part, str) else part.take(move)
    for head in heads:
        if (rest := _fit(parts[1:], move[len(head) :])) is not None:
            return head + rest
    return None


class Offers:
    """All that one seat is offered, sorted into plain moves and patterns."""

    __slots__ = ("patterns", "plain")

    def __init__(self, offers: Iterable[Offer] = ()) -> None:
        self.plain: list[Move] = []
        self.patterns: list[Pattern] = []
        offers = list(offers)
        if _MOVES.issuperset(map(type, offers)):
            self.plain = offers  # type: ignore[assignment]
            return
        for offer in offers:
            if isinstance(offer, str):
                self.plain.append(tuple(offer.split()))
            elif isinstance(offer, Pattern):
                self.patterns.append(offer)
            else:
                self.plain.append(offer)

    def __bool__(self) -> bool:
        return bool(self.plain or self.patterns)

    def __contains__(self, move: Move) -> bool:
        return isinstance(self.find(move), tuple)

    def listed(self) -> list[Move]:
        """Every plain move, and one instance of each pattern."""
        return self.plain + [pattern.example for pattern in self.patterns]

    def find(self, move: Move, typed: Move = ()) -> Move | Text | None:
        """The offered move that `move` names, or a pattern's reason against it, or None.

        If `move` was respelled token by token, a phrase is taken from what was `typed`.
        """
        if move in self.plain:
            return move
        objection = None
        for pattern in self.patterns:
            if (fitted := pattern.fit(move)) is not None:
                if typed and pattern.phrase:
                    fitted = fitted[:-1] + next(pattern.phrase.take(typed[len(fitted) - 1 :]))
                if (reason := pattern.objection(fitted)) is None:
                    return fitted
                objection = objection or reason
        return objection

    def vocabulary(self) -> Iterator[str]:
        """Every token that some offer names."""
        for parts in (*self.plain, *(pattern.parts for pattern in self.patterns)):
            for part in parts:
                if isinstance(part, str | Choose):
                    yield from (part,) if isinstance(part, str) else part.tokens

    def sample(self, rng: random.Random) -> Move:
        index = rng.randrange(len(self.plain) + len(self.patterns)) - len(self.plain)
        return self.plain[index] if index < 0 else self.patterns[index].sample(rng)
