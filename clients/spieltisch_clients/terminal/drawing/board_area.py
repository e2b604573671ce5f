"""Fits the boards and sheets of a scene into the middle of the table."""

from collections.abc import Iterator

from spieltisch_clients.terminal.drawing.board import board_height, draw_board
from spieltisch_clients.terminal.drawing.canvas import Canvas, Node, flow, into_rows, stack
from spieltisch_clients.terminal.drawing.look import Look
from spieltisch_clients.terminal.drawing.scale import MOST_ROWS, Lattice, Scale
from spieltisch_clients.terminal.drawing.sheet import draw_sheet

GAP = 2
LEAST_BESIDE = 22
_READABLE = 34
"""The columns that a sheet of sentences gets before a board beside it may grow."""


class BoardArea:
    def __init__(self, boards: list[Node], sheets: list[Node], look: Look) -> None:
        self._boards, self._sheets, self._look = boards, sheets, look
        self._lattices = [Lattice(board, look) for board in boards]
        self._tightest = [lattice.smallest() for lattice in self._lattices]
        self._least_sheet = self.sheets(0).width
        self._fair_sheet = self.sheets(_READABLE).width

    @property
    def least_width(self) -> int:
        """With everything side by side."""
        widths = (lattice.smallest(roomy=True).across.size + GAP for lattice in self._lattices)
        return sum(widths) + self._fair_sheet

    def sheets(self, room: int) -> Canvas:
        drawn = [draw_sheet(sheet, self._look, room) for sheet in self._sheets]
        return drawn[0] if len(drawn) == 1 else stack(drawn, gap=1)

    def fit(self, room: int, rows: int) -> tuple[Canvas, Canvas]:
        """The boards at the largest scale that fits, and the sheets beside them. Else the sheets go below."""
        widest = max((scale.across.size for scale in self._tightest), default=0)
        if not (self._boards and self._sheets):
            return self._draw(room, rows) if self._boards else self.sheets(room), Canvas(0, 0)
        if widest + GAP + min(self._least_sheet, LEAST_BESIDE) < room:
            boards = self._draw(max(widest, room - GAP - min(self._fair_sheet, room // 2)), rows)
            return boards, self.sheets(room - boards.width - GAP - 1)
        # A board with heads can be read in part, and that is better than losing sight of the sheet.
        if all(board.get("heads") for board in self._boards) and room > 2 * LEAST_BESIDE:
            return self._draw(widest, rows), self.sheets(LEAST_BESIDE)
        sheets = self.sheets(room)
        boards = self._draw(room, rows - min(sheets.height + 1, rows // 2))
        return stack((boards, sheets), gap=1, centred=True), Canvas(0, 0)

    def _draw(self, room: int, rows: int) -> Canvas:
        fitting = (scales for scales in self._candidates(room) if self._fits(scales, room, rows))
        scales = next(fitting, self._tightest)
        drawn = (
            draw_board(board, scale, self._look) for board, scale in zip(self._boards, scales, strict=True)
        )
        whole = flow(drawn, room, GAP, leading=1, centred=True)
        if len(scales) == 1 and (heads := self._boards[0].get("heads")):
            title = bool(self._boards[0].get("title"))
            whole.heads = (
                sum(scales[0].across.stretch(0, heads[0])),
                sum(scales[0].down.stretch(0, heads[1])) + title,
            )
        return whole

    def _candidates(self, room: int) -> Iterator[list[Scale]]:
        """From the largest down. Minor boards stay small, and the others share a scale."""
        minor = [bool(board.get("minor")) for board in self._boards]
        taken = sum(
            scale.across.size + GAP for scale, small in zip(self._tightest, minor, strict=True) if small
        )
        each = (room - taken + GAP) // max(minor.count(False), 1) - GAP
        for step in range(MOST_ROWS, 0, -1):
            for share in dict.fromkeys((room, room - taken, each)):
                scales = [
                    least if small else lattice.scale(step, share)
                    for lattice, least, small in zip(self._lattices, self._tightest, minor, strict=True)
                ]
                if None not in scales:
                    yield list(filter(None, scales))

    def _fits(self, scales: list[Scale], room: int, rows: int) -> bool:
        lines = into_rows((scale.across.size for scale in scales), room, GAP)
        heights = (max(board_height(self._boards[at], scales[at]) for at in line) for line in lines)
        return sum(heights) + len(lines) - 1 <= rows
