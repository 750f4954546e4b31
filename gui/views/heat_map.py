"""A matrix as shaded cells. A wide one wraps; a big one shows a part, with the whole as an overview."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil

import numpy as np

from core.formula import Quantity
from core.rows import Array
from gui.canvas.fonts import shortened
from gui.canvas.marks import Image, Pixels, Style
from gui.canvas.picture import Picture, Point, Target
from gui.canvas.rect import Rect
from gui.theme import BLACK, mix
from gui.views.pager import STEP, Scroll, draw_pager

TITLE, ROW, MOST_ROW, BAND_GAP = 1.7, 1.5, 2.2, 0.3
LONGEST_NAME = 7
DEEPEST = 0.55  # of a cell's colour, so that its number stays legible
OVERVIEW = 7


@dataclass(frozen=True)
class Matrix:
    titles: Sequence[str]  # the first that fits is shown
    rows: Sequence[str]
    columns: Sequence[str]
    values: Array  # for the shading
    widest: str  # as wide as any number in it
    quantity: Callable[[int, int], Quantity | None]
    tints: Sequence[int | None]  # of each row
    equip: Callable[[Target, Quantity], object] = lambda *_: None  # makes a cell editable
    key: str = ""


@dataclass
class Peephole:
    """Which part of a big matrix is on show."""

    rows: Scroll
    columns: Scroll


class HeatMap:
    def __init__(self, picture: Picture, matrix: Matrix) -> None:
        self.picture, self.matrix, u = picture, matrix, picture.unit
        self.label = (
            min(LONGEST_NAME * u, max(picture.measure(name, bold=True) for name in matrix.rows)) + 0.5 * u
        )
        names = sorted(matrix.columns[:60], key=len)[-4:]
        widest = max(
            picture.measure(matrix.widest), *(min(picture.measure(n, bold=True), 5 * u) for n in names)
        )
        self.cell = widest + 0.55 * u

    @property
    def width(self) -> float:
        """Without wrapping."""
        return self.label + self.cell * len(self.matrix.columns)

    def height(self, width: float) -> float:
        """To show it all."""
        bands = ceil(len(self.matrix.columns) / self._across(width))
        return (TITLE + bands * (ROW * (len(self.matrix.rows) + 1) + BAND_GAP)) * self.picture.unit

    def _across(self, width: float) -> int:
        return max(1, int((width - self.label + 0.01) / self.cell))

    def draw(self, area: Rect, peephole: Peephole) -> float:
        """Gives the height used."""
        matrix, u = self.matrix, self.picture.unit
        height, width = matrix.values.shape
        body = area.cut(top=TITLE * u)
        lines = max(2, int((body.height - BAND_GAP * u + 0.01) / (ROW * u)))
        down, across = min(height, lines - 1), min(width, self._across(area.width))
        bands = max(
            1, min(ceil(width / across), int((body.height + 0.01) / ((ROW * (down + 1) + BAND_GAP) * u)))
        )
        if bands * across >= width:
            across = ceil(width / bands)
        top, left = peephole.rows.within(down, height), peephole.columns.within(bands * across, width)
        rows, columns = range(top, top + down), range(left, min(width, left + bands * across))
        self._draw_title(area, rows, columns, peephole)
        pitch = max(ROW * u, min(MOST_ROW * u, (body.height / bands - BAND_GAP * u) / (down + 1)))
        cell = min((area.width - self.label) / across, max(self.cell, 4.5 * u))
        band = pitch * (down + 1) + BAND_GAP * u
        for n in range(bands):
            self._draw_band(
                Rect(area.x, body.y + n * band, cell, pitch), rows, columns[n * across : (n + 1) * across]
            )
        return TITLE * u + bands * band

    def _draw_title(self, area: Rect, rows: range, columns: range, peephole: Peephole) -> None:
        picture, matrix, u = self.picture, self.matrix, self.picture.unit
        (height, width), right, y = matrix.values.shape, area.right, area.y + 0.75 * u
        for shown, total, scroll, noun in (
            (columns, width, peephole.columns, "columns"),
            (rows, height, peephole.rows, "rows"),
        ):
            if len(shown) < total:
                right -= 2 * STEP * u
                draw_pager(picture, right + 0.3 * u, y, shown, total, scroll.to, noun, upright=noun == "rows")
        if right < area.right and right - area.x > (OVERVIEW + 8) * u:
            right -= (OVERVIEW + 0.5) * u
            self._draw_overview(
                Rect(right + 0.4 * u, area.y + 0.1 * u, OVERVIEW * u, 1.4 * u), rows, columns, peephole
            )
        title = next((title for title in matrix.titles if picture.measure(title) <= right - area.x), "")
        picture.text(area.x, y, title, picture.theme.muted)

    def _draw_overview(self, rect: Rect, rows: range, columns: range, peephole: Peephole) -> None:
        picture, values, theme = self.picture, self.matrix.values, self.picture.theme
        height, width = values.shape
        for axis, pixels in enumerate(
            (rect.height, rect.width)
        ):  # Each pixel shows the largest that it covers.
            values = np.maximum.reduceat(
                values, np.arange(0, values.shape[axis], ceil(values.shape[axis] / pixels)), axis
            )
        shades = np.array([BLACK | mix(theme.card, theme.ink, n / 15) for n in range(16)], np.uint32)
        picture.add(Image(rect, Pixels(shades[np.round(15 * _depth(values)).astype(int)])))
        across, down = rect.width / width, rect.height / height
        part = Rect(
            rect.x + columns.start * across,
            rect.y + rows.start * down,
            len(columns) * across,
            len(rows) * down,
        )
        picture.box(part.grown(1, 1), Style(stroke=theme.notice, width=2))

        def move(point: Point) -> None:
            peephole.rows.first = max(0, round((point[1] - rect.y) / down - len(rows) / 2))
            peephole.columns.to(round((point[0] - rect.x) / across - len(columns) / 2))

        picture.target(
            Target(rect, "The whole table", click=move, drag=lambda drag: move(drag.now), tip=True)
        )

    def _draw_band(self, first: Rect, rows: range, columns: range) -> None:
        """`first` is the corner, with a cell's size."""
        picture, matrix, theme, u = self.picture, self.matrix, self.picture.theme, self.picture.unit
        left, bold, most = first.x + self.label, picture.font(bold=True), float(matrix.values.max(initial=0))
        for n, column in enumerate(columns):
            name = shortened(matrix.columns[column], bold, first.width - 0.3 * u)
            picture.text(left + (n + 0.5) * first.width, first.centre[1], name, bold=True, align=0.5)
        for place, row in enumerate(rows, start=1):
            top, tint = first.y + place * first.height, matrix.tints[row]
            name = shortened(matrix.rows[row], bold, self.label - 0.45 * u)
            picture.text(
                left - 0.45 * u, top + first.height / 2, name, picture.tint(tint), bold=True, align=1
            )
            colour = theme.muted if tint is None else picture.fill(tint)
            for n, column in enumerate(columns):
                cell = Rect(left + n * first.width, top, first.width - 2, first.height - 2).rounded()
                depth = float(np.sqrt(matrix.values[row, column] / most)) if most else 0
                picture.box(
                    cell, Style(mix(theme.card, colour, DEEPEST * depth)), key=(matrix.key, row, column)
                )
                if quantity := matrix.quantity(row, column):
                    target = picture.number(
                        *cell.centre, quantity, theme.ink if depth > 0.05 else theme.muted, align=0.5
                    )
                    target.rect = cell
                    matrix.equip(target, quantity)


def _depth(values: Array) -> Array:
    depth: Array = np.sqrt(values / (values.max() or 1))
    return depth
