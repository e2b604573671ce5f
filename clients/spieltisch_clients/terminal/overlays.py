"""Pages that are only read: the rules, the help, and a question."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from spieltisch_clients.terminal.drawing.canvas import BOLD, Canvas, Hit, beside, stack
from spieltisch_clients.terminal.drawing.look import Look
from spieltisch_clients.terminal.drawing.sheet import draw_sheet
from spieltisch_clients.terminal.drawing.strips import label, paragraph
from spieltisch_clients.terminal.page import GAP, Page, buttons
from spieltisch_clients.terminal.window import Window

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


class _Overlay(Page):
    """A page that lies over another until it is closed."""

    def __init__(self, window: Window, status: str = "") -> None:
        self._window = window
        self._behind: Page = window.page._behind if isinstance(window.page, _Overlay) else window.page
        super().__init__(status, partial(window.open, self._behind))


class ReadingPage(_Overlay):
    def __init__(
        self,
        window: Window,
        heading: str,
        markdown: str,
        lead: Callable[[int], Iterable[Canvas]] | None = None,
    ) -> None:
        """`lead` draws what comes before the text, in so many columns."""
        super().__init__(window, window.words("keys.reading"))
        self._heading, self._lead = heading, lead
        self._tree = SyntaxTreeNode(_MARKDOWN.parse(markdown))

    def heading(self) -> str:
        return self._heading

    def parts(self, columns: int) -> Iterable[Canvas]:
        lead = self._lead(columns) if self._lead else ()
        yield stack((*lead, *self._blocks(self._tree, columns)), gap=1)
        yield from (GAP, buttons(columns, (self._window.words("back"), self.back)))

    def settle(self, hits: list[Hit]) -> bool:
        """There is no cursor, which would pull the page down to its button."""
        return False

    def key(self, key: str, hit: Hit | None) -> bool:
        if rows := {"up": -1, "down": 1, " ": 15}.get(key):
            self.scroll(rows)
        return bool(rows) or super().key("esc" if key == "enter" else key, hit)

    def _blocks(self, parent: SyntaxTreeNode, room: int) -> Iterator[Canvas]:
        for node in parent.children:
            match node.type:
                case "heading":
                    yield paragraph(_words(node), room, BOLD.plus("underline"))
                case "bullet_list" | "ordered_list":
                    yield stack(
                        beside(
                            (
                                label(f"{item.info}." if item.info else "•"),
                                stack(self._blocks(item, room - 4)),
                            )
                        )
                        for item in node.children
                    )
                case "table":
                    rows = [
                        {"is": "row", "id": "", "cells": [_words(cell) for cell in row.children]}
                        for part in node.children
                        for row in part.children
                    ]
                    rows[0]["style"] = "head"
                    yield draw_sheet({"id": "", "nodes": rows}, Look(self._window.words), room)
                case "fence" | "code_block":
                    yield stack(label(f"  {line}") for line in node.content.splitlines())
                case _:
                    yield paragraph(_words(node), room)


def _words(node: SyntaxTreeNode) -> str:
    if node.children:
        return "".join(map(_words, node.children))
    return " " if node.type in ("softbreak", "hardbreak") else node.content if node.token else ""


class QuestionPage(_Overlay):
    def __init__(self, window: Window, question: str, yes: str, action: Callable[[], object]) -> None:
        super().__init__(window)
        self._question, self._yes, self._action = question, yes, action

    def parts(self, columns: int) -> Iterable[Canvas]:
        yield from (paragraph(self._question, columns, BOLD), GAP)
        yield buttons(columns, (self._window.words("back"), self.back), (self._yes, self._agree))

    def _agree(self) -> None:
        self.back()
        self._action()
