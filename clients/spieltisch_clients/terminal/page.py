"""What all pages have."""

from collections.abc import Callable, Iterable

from spieltisch_clients.terminal.cursor import Cursor
from spieltisch_clients.terminal.drawing.canvas import PLAIN, Canvas, Hit, Node, Style, flow, stack
from spieltisch_clients.terminal.drawing.letters import shorten, width
from spieltisch_clients.terminal.drawing.strips import button
from spieltisch_clients.terminal.drawing.viewport import Viewport

GAP = Canvas(1, 1)


class Page:
    chatty = True
    """Any letter begins a chat line."""

    def __init__(self, status: str = "", back: Callable[[], object] | None = None) -> None:
        """`back` is what Esc does."""
        self.cursor = Cursor()
        self.viewport = Viewport()
        self._status, self._go_back = status, back

    @property
    def ticks(self) -> bool:
        """It shows a running time."""
        return False

    def heading(self) -> str:
        return "Spieltisch"

    def status(self) -> str:
        return self._status

    def hint(self, hit: Hit) -> str:
        return hit.hint

    def parts(self, columns: int) -> Iterable[Canvas]:
        """A simple page is these, one below the other."""
        return ()

    def draw(self, columns: int, rows: int) -> Canvas:
        canvas = Canvas(columns, rows)
        content = stack((GAP, *self.parts(min(columns - 3, 100))))
        canvas.paste(self.viewport.show(content, columns - 1, rows, self.cursor.id), 1, 0)
        return canvas

    def settle(self, hits: list[Hit]) -> bool:
        """Put the cursor on a stop, and tell whether it had to move."""
        before = self.cursor.id
        self.cursor.settle(hits)
        return self.cursor.id != before

    def move_to(self, hit: Hit) -> None:
        self.cursor.go(hit)

    def scroll(self, rows: int) -> None:
        self.viewport.y += rows

    def key(self, key: str, hit: Hit | None) -> bool:
        """Whether the key has a meaning of this page's own."""
        if leaves := key == "esc" and self._go_back is not None:
            self.back()
        return leaves

    def back(self) -> None:
        if self._go_back:
            self._go_back()

    def use(self, node: Node, gesture: str) -> None:
        """`press`, `double` or `hold`."""

    def drop(self, start: Node, end: Node) -> None:
        pass


def entry(
    name: str,
    text: str,
    room: int,
    action: Callable[[], object],
    group: str,
    hint: str = "",
    style: Style = PLAIN,
    ending: str = "",
) -> Canvas:
    """A line of a list. Its `ending` stands at the right."""
    canvas, ending = Canvas(room, 1), ending and shorten(f" {ending}", 2 * room // 3)
    canvas.write(0, 0, shorten(text, room - width(ending)), style)
    canvas.write(room - width(ending), 0, ending, style)
    canvas.add_hit(name, canvas.box, group=group, action=action, lit=True, hint=hint)
    return canvas


def buttons(room: int, *offered: tuple[str, Callable[[], object]]) -> Canvas:
    return flow((button(f"button {text}", text, action) for text, action in offered), room)
