"""How a list of deals stands: the players' plates, the list, and the explanation of the last deal."""

from collections.abc import Sequence

from spieltisch.api.text import Text, t
from spieltisch.kits.sheet import head_row
from spieltisch.kits.tricks.deal import Entry, Result, signed
from spieltisch.scene import Row, Seat, Sheet


def plates(
    totals: Sequence[int], players: Sequence[int], gone: Sequence[int], taken: list[Text] | None
) -> list[Seat]:
    """Once play has begun, `taken` has a text for each of the `players`."""
    texts = {players[0]: t("tricks.forehand")} if taken is None else dict(zip(players, taken, strict=True))
    texts |= {seat: t("tricks.sits_out") for seat in range(len(totals)) if seat not in (*players, *gone)}
    return [
        Seat(f"seat{seat}", seat=seat, score=_figure(total), text=texts.get(seat))
        for seat, total in enumerate(totals)
    ]


def sheets(entries: Sequence[Entry], totals: Sequence[int], result: Result | None) -> tuple[Sheet, ...]:
    seats = range(len(totals))
    rows = [head_row(len(seats), t("tricks.game"))]
    for number, entry in enumerate(entries, 1):
        points = (signed(entry.points[seat]) if seat in entry.points else "" for seat in seats)
        rows.append(Row(f"list.{number}", (t("tricks.entry", number=number, title=entry.title), *points)))
    rows.append(Row("list.total", (t("sheet.total"), *map(_figure, totals)), "total"))
    listed = Sheet("list", tuple(rows), title=t("tricks.list"), under=bool(entries))
    return (listed, _explanation(result, len(entries))) if result and result.lines else (listed,)


def _explanation(result: Result, number: int) -> Sheet:
    verdict = Row("result.verdict", (result.verdict, ""))
    rows = (Row(f"result.{place}", (line.words, line.figure)) for place, line in enumerate(result.lines))
    return Sheet("result", (verdict, *rows), title=t("tricks.result", number=number))


def _figure(total: int) -> str:
    return str(total).replace("-", "−")
