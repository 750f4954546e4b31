"""A matrix as shaded cells. A wide one wraps; a big one shows a part, with the whole as an overview."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil

import numpy as np

from core.base.rows import Array
from core.explain.formula import Quantity
from core.export.exhibits import Table
from gui.picture.figure import exhibit, named_part
from gui.picture.fonts import shortened
from gui.picture.icons import draw_icon
from gui.picture.marks import Style
from gui.picture.picture import Picture, Target
from gui.picture.rect import Rect
from gui.picture.theme import mix
from gui.views.overview import Overview
from gui.views.pager import STEP, Page, Scroll

TITLE, ROW, MOST_ROW, BAND_GAP = 1.7, 1.5, 2.2, 0.3
MOST_CELL, MOST_MAGNIFIED = 5.5, 3  # the width and the height of a magnified cell
LONGEST_NAME = 7
DEEPEST = 0.55  # of a cell's colour, so that its number stays legible
OVERVIEW = 7


@dataclass(frozen=True)
class Matrix:
    """What a heat map shows: its names, its values, and the number in each cell."""

    titles: Sequence[str]  # the first that fits is shown
    rows: Sequence[str]
    columns: Sequence[str]
    values: Array  # for the shading
    widest: str  # as wide as any number in it
    quantity: Callable[[int, int], Quantity | None]
    tints: Sequence[int | None]  # of each row
    equip: Callable[[Target, Quantity], object] = lambda *_: None  # makes a cell editable
    key: str = ""
    most: float = 0  # the value that is shaded deepest; if 0, the largest
    marked: Sequence[tuple[int, int]] = ()
    longest_name: float = LONGEST_NAME  # of a row, in units
    is_fixed: Callable[[int, int], bool] = lambda *_: False
    columns_are_components: bool = False  # so that each heading has its colour

    def table(self) -> Table:
        """All of it, whatever part is on show."""
        rows = (
            [name, *(self.quantity(row, column) for column in range(len(self.columns)))]
            for row, name in enumerate(self.rows)
        )
        return Table(next(iter(self.titles), ""), ["", *self.columns], rows, len(self.rows))


@dataclass
class MatrixScroll:
    """Which part of a big matrix is on show."""

    rows: Scroll
    columns: Scroll

    def forget(self) -> None:
        self.rows.moved = self.columns.moved = False


class HeatMap:
    """Measures and draws a matrix."""

    def __init__(self, picture: Picture, matrix: Matrix, size: float = 1) -> None:
        """`size` is that of the text."""
        self.picture, self.matrix, self.size, u = picture, matrix, size, picture.unit
        self.row = ROW * size
        self.label = (
            min(matrix.longest_name * u, max(picture.measure(name, size, True) for name in matrix.rows[:400]))
            + 0.5 * u
        )
        names = sorted(matrix.columns[:60], key=len)[-4:]
        widest = max(
            picture.measure(matrix.widest, size), *(min(picture.measure(n, size, True), 5 * u) for n in names)
        )
        self.cell = widest + 0.55 * u

    @property
    def width(self) -> float:
        """The width that it needs without wrapping."""
        return self.label + self.cell * len(self.matrix.columns)

    def height(self, width: float) -> float:
        """The height that it needs to show everything in this width."""
        bands = ceil(len(self.matrix.columns) / self._across(width))
        return (TITLE + bands * (self.row * (len(self.matrix.rows) + 1) + BAND_GAP)) * self.picture.unit

    def fits(self, area: Rect) -> bool:
        """Whether all of it shows there without wrapping."""
        return self.width <= area.width and self.height(area.width) <= area.height

    def _across(self, width: float) -> int:
        return max(1, int((width - self.label + 0.01) / self.cell))

    @named_part("tables")
    def draw(self, area: Rect, matrix_scroll: MatrixScroll) -> float:
        """Gives the height used."""
        matrix, u = self.matrix, self.picture.unit
        exhibit(self.picture, matrix.table)
        height, width = matrix.values.shape
        body = area.cut(top=TITLE * u)
        lines = max(2, int((body.height - BAND_GAP * u + 0.01) / (self.row * u)))
        down, across = min(height, lines - 1), min(width, self._across(area.width))
        bands = max(
            1, min(ceil(width / across), int((body.height + 0.01) / ((self.row * (down + 1) + BAND_GAP) * u)))
        )
        if bands * across >= width:
            across = ceil(width / bands)
        rows = matrix_scroll.rows.page(down, height).shown
        columns = matrix_scroll.columns.page(bands * across, width).shown
        self._draw_title(area, rows, columns, matrix_scroll)
        pitch = max(
            self.row * u, min(MOST_ROW * self.size * u, (body.height / bands - BAND_GAP * u) / (down + 1))
        )
        cell = min((area.width - self.label) / across, max(self.cell, 4.5 * self.size**2 * u))
        band = pitch * (down + 1) + BAND_GAP * u
        for n in range(bands):
            self._draw_band(
                Rect(area.x, body.y + n * band, cell, pitch), rows, columns[n * across : (n + 1) * across]
            )
        return TITLE * u + bands * band

    def room(self, area: Rect) -> tuple[int, int]:
        """How many rows and columns `magnify` can show."""
        return max(1, int(area.height / (self.row * self.picture.unit)) - 1), self._across(area.width)

    def magnify(self, area: Rect, rows: Sequence[int], columns: Sequence[int]) -> Rect:
        """Any rows and columns, with no title. Gives the place of their cells."""
        u = self.picture.unit
        width = min((area.width - self.label) / len(columns), max(self.cell, MOST_CELL * self.size * u))
        head = self.row * u
        height = min(MOST_MAGNIFIED * self.size * u, (area.height - head) / len(rows))
        self._draw_band(Rect(area.x, area.y + head - height, width, height), rows, columns, head)
        return Rect(area.x + self.label, area.y + head, width * len(columns), height * len(rows))

    def _draw_title(self, area: Rect, rows: range, columns: range, matrix_scroll: MatrixScroll) -> None:
        picture, matrix, u = self.picture, self.matrix, self.picture.unit
        (height, width), right, y = matrix.values.shape, area.right, area.y + 0.75 * u
        name = f"“{matrix.titles[0].partition('.')[0]}”" if matrix.titles else ""
        for shown, total, scroll, noun in (
            (columns, width, matrix_scroll.columns, "columns"),
            (rows, height, matrix_scroll.rows, "rows"),
        ):
            if len(shown) < total:
                right -= 2 * STEP * u
                Page(shown, total, scroll.to).draw(picture, right + 0.3 * u, y, noun, noun == "rows", name)
        if picture.furniture and right < area.right and right - area.x > (OVERVIEW + 8) * u:
            right -= (OVERVIEW + 0.5) * u
            self._draw_overview(
                Rect(right + 0.4 * u, area.y + 0.1 * u, OVERVIEW * u, 1.4 * u), rows, columns, matrix_scroll
            )
        title = next((title for title in matrix.titles if picture.measure(title) <= right - area.x), "")
        picture.text(area.x, y, title, picture.theme.muted)

    def _draw_overview(self, rect: Rect, rows: range, columns: range, matrix_scroll: MatrixScroll) -> None:
        def move(row: int, column: int) -> None:
            matrix_scroll.rows.first = max(0, row - len(rows) // 2)
            matrix_scroll.columns.to(column - len(columns) // 2)

        overview = Overview(self.picture, rect, self.matrix.values)
        overview.draw(self.picture.theme.ink)
        overview.frame(rows, columns)
        overview.on_click("The whole table", move).tip = True

    def _draw_band(self, first: Rect, rows: Sequence[int], columns: Sequence[int], head: float = 0) -> None:
        """`first` is the corner, with a cell's size. `head` is the headings' height, if that is less."""
        picture, matrix, theme, u = self.picture, self.matrix, self.picture.theme, self.picture.unit
        left, bold = first.x + self.label, picture.font(self.size, True)
        most = matrix.most or float(matrix.values.max(initial=0))
        for n, column in enumerate(columns):
            name = shortened(matrix.columns[column], bold, first.width - 0.3 * u)
            picture.text(
                left + (n + 0.5) * first.width,
                first.bottom - (head or first.height) / 2,
                name,
                size=self.size,
                bold=True,
                align=0.5,
                key=(matrix.key, "column", matrix.columns[column]),
                colour=picture.tint(column if matrix.columns_are_components else None),
            )
        for place, row in enumerate(rows, start=1):
            top, tint = first.y + place * first.height, matrix.tints[row]
            name = shortened(matrix.rows[row], bold, self.label - 0.45 * u)
            picture.text(
                left - 0.45 * u,
                top + first.height / 2,
                name,
                picture.tint(tint),
                size=self.size,
                bold=True,
                align=1,
            )
            colour = theme.muted if tint is None else picture.fill(tint)
            for n, column in enumerate(columns):
                cell = Rect(left + n * first.width, top, first.width - 2, first.height - 2).rounded()
                depth = float(np.sqrt(matrix.values[row, column] / most)) if most else 0
                picture.box(
                    cell,
                    Style(mix(theme.card, colour, DEEPEST * depth)),
                    key=(matrix.key, row, matrix.columns[column]),
                )
                if (row, column) in matrix.marked:
                    picture.box(cell, Style(stroke=theme.notice, width=2))
                if quantity := matrix.quantity(row, column):
                    target = picture.number(
                        *cell.centre,
                        quantity,
                        theme.ink if depth > 0.05 else theme.muted,
                        size=self.size,
                        align=0.5,
                    )
                    target.rect = cell
                    if matrix.is_fixed(row, column):
                        draw_icon(picture, "locked", cell.right - 0.2 * u, cell.y + 0.28 * u, theme.ink, 0.24)
                    matrix.equip(target, quantity)
