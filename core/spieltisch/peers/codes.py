"""The code that a host reads aloud: a public channel number, and secret words that are never sent."""

import re
from dataclasses import dataclass

from xkcdpass.xkcd_password import generate_wordlist

from spieltisch.api.errors import SpieltischError
from spieltisch.peers.crypto import Entropy

WORDS = 3


def new_words(entropy: Entropy) -> str:
    """From the EFF's short list, whose words were chosen to be easy to hear and to spell."""
    words = sorted(generate_wordlist("eff-short", min_length=3, max_length=5, valid_chars="[a-z]"))
    return "-".join(words[int.from_bytes(entropy(16)) % len(words)] for _ in range(WORDS))


@dataclass(frozen=True, repr=False)
class Code:
    channel: int | None
    """A host without a relay has none."""
    words: str

    @classmethod
    def read(cls, typed: str) -> "Code":
        """Case does not matter, nor what stands between the parts."""
        parts = re.findall(r"[^\W_]+", typed.lower().strip().removeprefix("code:"))
        channel = int(parts.pop(0)) if parts and re.fullmatch(r"[1-9][0-9]{0,5}", parts[0]) else None
        if len(parts) != WORDS:
            raise SpieltischError(f"a code has {WORDS} words and perhaps a number, like 417-plum-river-oak")
        return cls(channel, "-".join(parts))

    def __str__(self) -> str:
        return f"{self.channel}-{self.words}" if self.channel else self.words
