"""Reading OpenSudoku's XML, where each `game` element has its puzzle in `data`."""

from collections.abc import Iterator
from xml.sax import ContentHandler, SAXParseException
from xml.sax.xmlreader import AttributesImpl

from defusedxml import DefusedXmlException
from defusedxml.expatreader import DefusedExpatParser

from spieltisch.generator import Found, PuzzleFault
from spieltisch_generators.sudoku.cells import checked


def read(lines: Iterator[str], first: int) -> Iterator[Found]:
    """`first` is the number of the first line."""
    parser = DefusedExpatParser()
    found: list[Found] = []

    def line_now() -> int:
        return first - 1 + (parser.getLineNumber() or 1)

    class Games(ContentHandler):
        def startElement(self, name: str, attrs: AttributesImpl) -> None:
            if name == "game":
                found.append(Found(line_now(), _givens(attrs.get("data", "").strip())))

    parser.setContentHandler(Games())
    try:
        for line in lines:
            parser.feed(line + "\n")
            yield from found
            found.clear()
        parser.close()
    except SAXParseException as error:
        fault = PuzzleFault(f"the XML is broken ({error.getMessage()}), so nothing after this was read")
        found.append(Found(first - 1 + (error.getLineNumber() or 1), fault))
    except DefusedXmlException:
        found.append(Found(line_now(), PuzzleFault("XML with entities or outside references is not read")))
    yield from found


def _givens(data: str) -> str | PuzzleFault:
    if not data.startswith("version:"):
        return checked(data)
    # A saved game: after its version, each cell has its digit, its notes, and whether it may be changed.
    fields = data.split(maxsplit=2)[-1].removesuffix("|").split("|")
    step, rest = divmod(len(fields), 81)
    if rest or step < 3:
        return PuzzleFault("the saved game does not have 81 cells")
    cells = zip(fields[::step], fields[step - 1 :: step], strict=True)
    return checked("".join(digit if editable == "0" else "." for digit, editable in cells))
