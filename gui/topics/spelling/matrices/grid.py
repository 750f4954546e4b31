"""One matrix, drawn in two ways: its busiest rows and columns magnified, and the whole as an overview."""

from functools import partial
from typing import NamedTuple

import numpy as np

from core.explain.formula import Quantity
from core.explain.notation import printed
from core.export.exhibits import Table
from core.topics.spelling.edits import MATRICES, MEANINGS
from gui.picture.figure import exhibit
from gui.picture.marks import Style
from gui.picture.picture import Picture
from gui.picture.rect import Rect
from gui.topics.spelling.matrices.cells import Cells
from gui.views.heat_map import HeatMap, Matrix
from gui.views.overview import Overview

FEWEST = 3  # rows or columns on show, however few have a count
MEASURED = 12  # of the largest counts, for the widest
RULED = 0.45  # the least side of a cell that has lines round it
AXES = ("rows", "columns")


class Part(NamedTuple):
    """The rows and the columns that are magnified, each in the alphabet's order."""

    rows: list[int]
    columns: list[int]


def heat_map(picture: Picture, cells: Cells, kind: int, size: float = 1, numbered: bool = True) -> HeatMap:
    def quantity(row: int, column: int) -> Quantity | None:
        return cells.quantity(cell) if numbered and (cell := cells.cell(kind, row, column)) else None

    values = cells.values(kind)
    matrix = Matrix(
        [],
        cells.alphabet,
        cells.alphabet[1:],
        values,
        _widest(cells, kind) if numbered else "m",
        quantity,
        [kind] * len(values),
        cells.equip,
        MATRICES[kind],
        most=max(2, values.max()) if cells.stepping and cells.as_counts else 0,
        marked=[cells.place(cell) for cell in (cells.selected, *cells.lit) if cell and cell.kind == kind],
    )
    return HeatMap(picture, matrix, size)


def _widest(cells: Cells, kind: int) -> str:
    if not cells.as_counts:
        return "8.88×10⁻⁸"
    if cells.stepping:
        return "0.0"
    return max(["00.0", *(printed(cells.count(cell)) for cell in cells.commonest([kind], MEASURED))], key=len)


def busiest(cells: Cells, kind: int, axis: int, room: int) -> list[int]:
    """So many rows or columns. Those of the lit cells take the places of the quietest."""
    order, used = cells.by_count(kind, axis)
    wanted = cells.wanted(kind, axis)
    count = min(room, max(FEWEST, len({*wanted, *order[:used]})))
    return sorted(list(dict.fromkeys([*wanted, *order]))[:count])


def draw_part(picture: Picture, area: Rect, cells: Cells, kind: int, heat: HeatMap, part: Part) -> None:
    """A cell answers a click even if it has no room for its number."""

    def choose(row: int, column: int) -> None:
        cells.choose(kind, part.rows[row], part.columns[column])

    behind_numbers = len(picture.targets)
    grid = Overview(picture, heat.magnify(area, *part), heat.matrix.values[np.ix_(*part)])
    grid.on_click(f"The busiest of {MATRICES[kind]}", choose)
    picture.targets.insert(behind_numbers, picture.targets.pop())


def draw_whole(picture: Picture, rect: Rect, cells: Cells, kind: int) -> Overview:
    theme, u, overview = picture.theme, picture.unit, Overview(picture, rect, cells.values(kind))
    overview.draw(picture.tint(kind), ("whole", kind))
    if min(overview.down, overview.across) >= RULED * u:
        _draw_rules(picture, overview)
    exhibit(picture, partial(_table, cells, kind))
    overview.on_click(f"The whole of {MATRICES[kind]}", partial(cells.choose, kind, magnify=True))
    marked = [cell for cell in dict.fromkeys([cells.selected, *cells.lit]) if cell and cell.kind == kind]
    for n, cell in enumerate(marked):
        style = Style(stroke=theme.ink if cell == cells.selected else theme.notice, width=0.12 * u)
        ring = overview.cell(*cells.place(cell)).grown(0.12 * u, 0.12 * u)
        picture.box(ring, style, 0.15 * u, ("marked", kind, n))
    return overview


def _draw_rules(picture: Picture, overview: Overview) -> None:
    """So that the eye can follow a row or a column to its letter."""
    rect, (rows, columns) = overview.rect, overview.values.shape
    for row in range(1, rows):
        picture.rule(rect.x, overview.cell(row, 0).y, rect.width, 1, picture.theme.paper)
    for column in range(1, columns):
        picture.rule(overview.cell(0, column).x, rect.y, 1, rect.height, picture.theme.paper)


def draw_ticks(picture: Picture, overview: Overview, kind: int, part: Part) -> None:
    """Beside the whole, where its magnified rows and columns lie."""
    rect, length, colour = overview.rect, 0.25 * picture.unit, picture.tint(kind)
    for row in part.rows:
        picture.rule(rect.x - 1.4 * length, overview.cell(row, 0).y, length, overview.down, colour)
    for column in part.columns:
        picture.rule(overview.cell(0, column).x, rect.y - 1.4 * length, overview.across, length, colour)


def _table(cells: Cells, kind: int) -> Table:
    letters, what = cells.alphabet, "counts" if cells.as_counts else "probabilities"
    places = ([cells.cell(kind, x, y) for y in range(len(letters) - 1)] for x in range(len(letters)))
    rows = (
        [x, *(cell and cells.quantity(cell) for cell in row)] for x, row in zip(letters, places, strict=True)
    )
    title = f"{MATRICES[kind]}(x,y), {MEANINGS[kind]}: {what}; x goes down, y across"
    return Table(title, ["", *letters[1:]], rows, len(letters))
