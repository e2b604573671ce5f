"""The words on the felt around the trick: the heading, the players' names and words, and the buttons."""

from collections.abc import Iterator, Sequence

from spieltisch.api.text import Text, t
from spieltisch.kits.buttons import button
from spieltisch.kits.caching import cached
from spieltisch.kits.tricks import places as at
from spieltisch.kits.tricks.endings import CLAIM, CONCEDE, CONTINUE, FINISH
from spieltisch.scene import Button, Caption, Node


def heading(number: int, deals: int, contract: list[Text], width: float) -> Caption:
    deal = t("tricks.deal", number=number, deals=deals)
    words = t("tricks.heading", deal=deal, contract=contract) if contract else deal
    return Caption("heading", words, 0.28, y=0.06, w=width, h=0.38)


@cached
def last_trick_title(winner: int | None, x: float, y: float) -> Caption:
    title = t("tricks.last_trick", seat=winner)
    return Caption("last", title, 0.24, x=x, y=y, w=at.WORDS_WIDTH, h=at.WORDS_HEIGHT)


@cached
def plain_nick(seat: int) -> Text:
    return t("sheet.seat", seat=seat)


def names_and_words(
    seats: Sequence[int], nicks: Sequence[Text], said: dict[int, Text], playing: bool, has_buttons: bool
) -> list[Caption]:
    """`seats` go clockwise from the nearest. Before play, the buttons take the room of that one's name."""
    captions: list[Caption] = []
    for seat, nick, place in zip(seats, nicks, at.FELT_LAYOUTS[len(seats)].places, strict=True):
        if playing:
            brief = plain_nick(seat) if seat in said else nick
            captions += _name_and_word(seat, brief, said.get(seat), *place.words, one_line=seat == seats[0])
        elif not (seat == seats[0] and has_buttons):
            captions += _name_and_word(seat, nick, said.get(seat), *place.words_before_play)
    return captions


def _name_and_word(
    seat: int, nick: Text, said: Text | None, x: float, y: float, *, one_line: bool = False
) -> Iterator[Caption]:
    # Without a word, a long name has its room too.
    height = at.WORDS_HEIGHT * (1 if said or one_line else 2)
    if one_line:
        x, width = x - at.WORDS_WIDTH / 2, 2 * at.WORDS_WIDTH
    else:
        width = at.WORDS_WIDTH
    if not (said and one_line):
        yield Caption(f"nick{seat}", nick, 0.26, x=x, y=y, w=width, h=height)
        y += height
    if said:
        label = t("event.tricks.said", seat=seat, words=said)
        yield Caption(f"said{seat}", said, 0.3, x=x, y=y, w=width, h=height, tone="yellow", label=label)


@cached
def ending_button(word: str) -> Button:
    return button(word, t(f"tricks.button.{word}"))


def buttons_in_play(calls: list[Node], endings: dict[str, Button]) -> list[Node]:
    """Each kind keeps its place: giving up on the left, and what the game adds on the right."""
    slots: tuple[list[Node], ...] = (
        [endings[word] for word in (CONCEDE,) if word in endings],
        [endings[word] for word in (CLAIM, CONTINUE) if word in endings],
        [*calls, *(endings[word] for word in (FINISH,) if word in endings)],
    )
    pitch = (at.WIDTH - 2 * at.MARGIN + at.BUTTON_GAP) / len(slots)
    return [
        at.as_button(
            node,
            at.MARGIN + column * pitch,
            at.HEIGHT - at.MARGIN - at.BUTTON_HEIGHT - row * (at.BUTTON_HEIGHT + at.BUTTON_GAP),
            pitch - at.BUTTON_GAP,
        )
        for column, nodes in enumerate(slots)
        for row, node in enumerate(nodes)
    ]
