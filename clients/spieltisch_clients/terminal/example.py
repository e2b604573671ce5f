"""What a rules page begins with: the goal, a position in mid-play, what led to it, and what to do in it."""

from collections.abc import Iterator

from spieltisch_clients.scenes import SceneData
from spieltisch_clients.terminal.drawing.board_area import BoardArea
from spieltisch_clients.terminal.drawing.canvas import BOLD, Canvas, stack
from spieltisch_clients.terminal.drawing.look import Look, Wording
from spieltisch_clients.terminal.drawing.strips import draw_hand, paragraph

_BOARD_ROWS = 13


def goal_of(words: Wording) -> str:
    goal = words.first("goal", otherwise="")
    return words("goal", goal=goal) if goal else words.first("blurb", otherwise="")


def draw_example(preview: SceneData, words: Wording, columns: int) -> Iterator[Canvas]:
    yield paragraph(goal_of(words), columns, BOLD)
    look = Look(words)
    boards, sheets, hands = (
        [panel for panel in preview["panels"] if panel["is"] == kind and not panel.get("minor")]
        for kind in ("board", "sheet", "hand")
    )
    parts = BoardArea(boards, [] if boards else sheets[:1], look).fit(columns, _BOARD_ROWS)
    yield stack((*parts, *(draw_hand(hand, look, columns, False) for hand in hands[:1])), centred=True)
    past, status = " ".join(map(words.say, preview.get("events", ()))), words.say(preview.get("status"))
    captions = {"example.past": past, "example.next": status or words.first("prompt", otherwise="")}
    yield stack(paragraph(words(key, text=text), columns) for key, text in captions.items() if text)
