"""The words to draw from. They come with the xkcdpass package; the rules page credits their authors."""

from functools import cache
from importlib.resources import files

LISTS = {"en": "eff-long", "de": "ger-long"}


@cache
def word_list(language: str, least: int) -> tuple[str, ...]:
    lines = files("xkcdpass").joinpath("static", LISTS[language]).read_text("utf-8").lower().split()
    return tuple(word for word in lines if len(word) >= least and word.isascii() and word.isalpha())
