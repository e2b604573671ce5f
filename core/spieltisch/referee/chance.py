"""Where chance comes from: a keyed hash stream, or results that are already known."""

import hashlib
from collections import deque
from collections.abc import Iterable, Sequence

from spieltisch.api.context import Chance, ChanceResult
from spieltisch.api.errors import SpieltischError

KEY_BYTES = 32


def key_from_seed(seed: int | str) -> bytes:
    return hashlib.blake2b(str(seed).encode(), digest_size=KEY_BYTES, person=b"spieltisch.seed").digest()


class KeyedChance:
    """The chance of one input. It uses only BLAKE2b, so it is the same on every version of Python."""

    def __init__(self, key: bytes, label: int | str) -> None:
        self._key = key
        self._label = label
        self._drawn = 0

    def below(self, bound: int) -> int:
        # From 256 bits, the remainder's bias is far below anything that could be observed.
        self._drawn += 1
        digest = hashlib.blake2b(f"{self._label}/{self._drawn}".encode(), key=self._key, digest_size=32)
        return int.from_bytes(digest.digest()) % bound

    def roll(self, sides: int) -> int:
        return self.below(sides) + 1

    def pick(self, names: Sequence[str]) -> str:
        return names[self.below(len(names))]

    def shuffle(self, names: Sequence[str]) -> list[str]:
        order = list(names)
        for last in range(len(order) - 1, 0, -1):
            other = self.below(last + 1)
            order[last], order[other] = order[other], order[last]
        return order


class WrongChance(SpieltischError):
    """A given chance result is not one that the game could have had."""


class FixedChance:
    """Given results, in order. When they run out, `then` takes over."""

    def __init__(self, results: Iterable[ChanceResult], then: Chance | None = None) -> None:
        self.left = deque(results)
        self._then = then

    def roll(self, sides: int) -> int:
        if not self.left:
            return self._rest("a die").roll(sides)
        result = self.left.popleft()
        if type(result) is not int or not 1 <= result <= sides:
            raise WrongChance(f"the game rolls a die of 1 to {sides}, but the given result is {result!r}")
        return result

    def pick(self, names: Sequence[str]) -> str:
        if not self.left:
            return self._rest("a pick").pick(names)
        result = self.left.popleft()
        if not isinstance(result, str) or result not in names:
            raise WrongChance(f"the game picks one of {len(names)} names, and {result!r} is not among them")
        return result

    def shuffle(self, names: Sequence[str]) -> list[str]:
        if not self.left:
            return self._rest("a shuffle").shuffle(names)
        result = self.left.popleft()
        if not isinstance(result, list | tuple) or sorted(result, key=str) != sorted(names):
            pieces = " ".join(sorted(names))
            raise WrongChance(
                f"the game shuffles {len(names)} pieces, and the given order is not one of them: {pieces}"
            )
        return list(result)

    def _rest(self, what: str) -> Chance:
        if self._then is None:
            raise WrongChance(f"the game needs {what}, but no result is left")
        return self._then
