"""A deal and its winning line as text."""

from itertools import groupby, zip_longest
from textwrap import fill

from spieltisch_generators.klondike.table import KlondikePosition

WORDS = {
    "en": ("Draw {}. Covered cards are in brackets.", "Stock", "Winning line in {} moves"),
    "de": ("Ziehe {}. Verdeckte Karten stehen in Klammern.", "Talon", "Gewinnweg in {} Zügen"),
}
WIDTH = 76


def picture(table: KlondikePosition, language: str, line: list[str] | None) -> str:
    """Covered cards are named only together with the line."""
    heading, stock, winning = WORDS.get(language, WORDS["en"])

    def back(card: str) -> str:
        return f"[{card}]" if line else "[··]"

    columns = [
        [f" {number}", *map(back, column.covered), *(f" {card}" for card in column.open)]
        for number, column in enumerate(table.columns, 1)
    ]
    rows = ("".join(f"{cell:5}" for cell in row).rstrip() for row in zip_longest(*columns, fillvalue=""))
    parts = [heading.format(table.draw), "\n".join(rows)]
    if not line:
        return "\n\n".join([*parts, f"{stock}: {len(table.stock)} × [··]"])
    runs = [(move, len(list(same))) for move, same in groupby(line)]
    # A move is not broken across lines.
    moves = ", ".join((f"{move} ×{times}" if times > 1 else move).replace(" ", "_") for move, times in runs)
    parts.append(fill(f"{stock}: {' '.join(table.stock)}", WIDTH + len(stock)))
    parts.append(f"{winning.format(len(line))}:\n{fill(moves, WIDTH).replace('_', ' ')}")
    return "\n\n".join(parts)
