"""What is printed on a sheet before anybody writes: lines, cages, diagonals, and the names of its cells."""

from typing import NamedTuple

from spieltisch import Text, t
from spieltisch.kits.caching import cached
from spieltisch.kits.puzzles import Paper
from spieltisch.scene import Node, Shape
from spieltisch_games.sudoku.layout import BOX_WIDTHS, Layout


class Spot(NamedTuple):
    """A cell, with what the lines round it tell."""

    name: str
    x: float
    y: float
    sum: str
    """That of the cage whose first cell it is."""
    on_diagonal: bool
    region: int | None
    cage: tuple[int, tuple[str, ...]] | None

    def label(self, content: Text) -> Text:
        """What a screen reader says."""
        if self.cage:
            return t("label.caged", cell=content, sum=self.cage[0], cells=list(self.cage[1]))
        if self.region is not None:
            return t("label.in_region", cell=content, number=self.region + 1)
        return t("label.on_diagonal", cell=content) if self.on_diagonal else content


@cached
def paper_of(layout: Layout) -> Paper:
    cage_of = {cell: number for number, cage in enumerate(layout.cages) for cell in cage.cells}
    cages, box = tuple(cage_of[cell] for cell in sorted(cage_of)), BOX_WIDTHS[layout.size]
    if layout.regions or box**2 != layout.size:
        return Paper(layout.grid, regions=layout.areas, cages=cages)
    return Paper(layout.grid, block=box, cages=cages)


@cached
def spots_of(layout: Layout) -> tuple[Spot, ...]:
    grid, regions = layout.grid, dict(enumerate(layout.regions))
    diagonal = {cell for unit in layout.units if unit.kind == "diagonal" for cell in unit.cells}
    sums = {min(cage.cells): str(cage.sum) for cage in layout.cages}
    cages = {
        cell: (cage.sum, tuple(grid.names[mate] for mate in sorted(cage.cells)))
        for cage in layout.cages
        for cell in cage.cells
    }

    def spot(cell: int) -> Spot:
        x, y = paper_of(layout).at(cell)
        lines = cell in diagonal, regions.get(cell), cages.get(cell)
        return Spot(grid.names[cell], x, y, sums.get(cell, ""), *lines)

    return tuple(map(spot, grid.cells))


@cached
def frame(layout: Layout) -> tuple[Node, ...]:
    shaded = (spot for spot in spots_of(layout) if spot.on_diagonal)
    shades = (Shape(f"{spot.name}.diagonal", x=spot.x, y=spot.y, tone="grey") for spot in shaded)
    return *shades, *paper_of(layout).frame()
