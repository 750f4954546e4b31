"""The points of one column, each a bar that its components divide by their responsibilities."""

from functools import cached_property

import numpy as np

from core.base.rows import Array
from core.topics.points.explain.base import PointsNumbers
from gui.picture.excerpt import Excerpt
from gui.picture.marks import Style
from gui.picture.picture import Picture, Point
from gui.picture.rect import Rect
from gui.picture.theme import translucent
from gui.topics.points.row_marks import cross, lit_rows, removed_points
from gui.topics.points.viewport import BoardAxes
from gui.views.axes import ticks

MOST_PIECES = 240  # bars times k; past this, neighbouring points share a bar
LOOKED_AT = 20_000  # points
SAMPLES = 240  # across the strip, for the curves behind the bars


class Strip:
    """The strip under the bells. The curves behind its bars give the responsibilities for any place."""

    def __init__(self, axes: BoardAxes, numbers: PointsNumbers, unit: float) -> None:
        self.axes, self.numbers, count = axes, numbers, len(numbers.rows)
        self.radius = float(np.interp(count, [25, 100, 300], [0.16, 0.1, 0.06])) * unit
        self.is_specks = count > 300

    @cached_property
    def _bars(self) -> tuple[Array, Array]:
        """The index of each one's point, and its place on the screen. The latest points are preferred."""
        points, rect = self.numbers.rows.values, self.axes.rect
        indices = np.arange(len(points) - 1, -1, -(len(points) // LOOKED_AT + 1))
        x = self.axes.place(points[indices])[:, 0]
        indices, x = indices[is_inside := (rect.x <= x) & (x <= rect.right)], x[is_inside]
        most = max(40, MOST_PIECES // self.numbers.k)
        slots = np.round(x) if len(np.unique(np.round(x))) <= most else (x - rect.x) * most // rect.width
        chosen = np.unique(slots, return_index=True)[1]
        return indices[chosen], x[chosen]

    def nearest(self, point: Point, reach: float) -> int | None:
        indices, x = self._bars
        if not len(x) or not self.axes.rect.contains(*point) or np.abs(x - point[0]).min() > reach:
            return None
        return int(indices[np.abs(x - point[0]).argmin()])

    def draw(self, picture: Picture, name: str, row: int | None) -> None:
        numbers, rect, u = self.numbers, self.axes.rect, picture.unit
        picture.note_excerpt(Excerpt("places of points", len(self._bars[0]), self._places, picked=True))
        with picture.clipped(rect):
            self._draw_curves(picture)
            for lit in lit_rows(picture, numbers, row):
                x = self._x_of(lit)
                glow = Rect(x, rect.y, 0, rect.height).grown(self.radius + 0.2 * u, -1)
                edge = picture.theme.ink if lit == row else picture.theme.notice
                picture.box(glow, Style(picture.theme.lit, edge, 0.07 * u), 0.2 * u)
            self._draw_bars(picture)
            for x in self.axes.place(removed_points(numbers))[:, 0].tolist():
                cross(picture, min(max(x, rect.x - u), rect.right + u), rect.centre[1])
        self._draw_scales(picture, name)
        if row is not None and numbers.e_step_of(row):
            self._label(picture, row)

    @property
    def _places(self) -> int:
        return len(np.unique(self.numbers.rows.values[:LOOKED_AT]))

    def _x_of(self, row: int) -> float:
        rect = self.axes.rect
        return float(np.clip(self.axes.place(self.numbers.value_of(row))[0, 0], -rect.right, 2 * rect.right))

    def _tops(self, responsibilities: Array) -> Array:
        """(k + 1, n) on the screen: the floor, and the top of each component's part."""
        parts = np.vstack([np.zeros(responsibilities.shape[1]), responsibilities.cumsum(axis=0)])
        tops: Array = self.axes.rect.bottom - parts * self.axes.rect.height
        return tops

    def _draw_curves(self, picture: Picture) -> None:
        rect, e = self.axes.rect, self.numbers.e_step
        if e is None or not len(e.rows):
            picture.box(rect, Style(picture.theme.card))
            return
        x = np.linspace(rect.x, rect.right, SAMPLES)
        tops = self._tops(e.responsibilities(np.linspace(*self.axes.xs, SAMPLES)[:, None]))
        for j in range(e.k):
            floor, top = np.column_stack([x, tops[j]]), np.column_stack([x, tops[j + 1]])
            picture.line([*floor, *top[::-1]], Style(translucent(picture.fill(j), 0.17)), ("responsible", j))
            if j:
                picture.line(
                    floor, Style(stroke=picture.theme.muted, width=0.05 * picture.unit), ("border", j)
                )

    def _draw_bars(self, picture: Picture) -> None:
        """A bar that waits for an E-step is grey."""
        numbers, (indices, places), e = self.numbers, self._bars, self.numbers.e_step
        responsibilities, is_known = (
            np.full((numbers.k, len(indices)), 1 / numbers.k),
            numbers.in_e_step(indices),
        )
        if e and is_known.any():
            responsibilities[:, is_known] = e.responsibilities(numbers.rows.values[indices[is_known]])
        for n, (x, tops) in enumerate(
            zip(places.tolist(), self._tops(responsibilities).T.tolist(), strict=True)
        ):
            for j in range(numbers.k):
                piece = Rect(
                    round(x - self.radius), tops[j + 1], round(2 * self.radius), tops[j] - tops[j + 1]
                )
                colour = picture.fill(j) if is_known[n] else picture.theme.muted
                picture.box(piece, Style(colour), key=("share", int(numbers.rows.ids[indices[n]]), j))

    def _draw_scales(self, picture: Picture, name: str) -> None:
        theme, u, rect = picture.theme, picture.unit, self.axes.rect
        for y, label in ((rect.y + 0.3 * u, "1"), (rect.bottom - 0.3 * u, "0")):
            picture.text(rect.x - 0.4 * u, y, label, theme.muted, align=1)
        letter = self.numbers.responsibility_symbol("i", 0)[0]
        picture.math(rect.x - 0.4 * u, rect.centre[1] - 0.1 * u, letter, align=1)
        below = rect.bottom + 0.95 * u
        end = rect.right - picture.text(rect.right, below, name, align=1) - 0.6 * u
        widest = max(map(picture.measure, ticks(self.axes.xs, rect.width / (3.5 * u)).values()), default=0)
        for value, label in ticks(self.axes.xs, rect.width / (widest + 2.2 * u)).items():
            x, half = self.axes.at(value, 0)[0], picture.measure(label) / 2
            picture.rule(x, rect.bottom, 1, 0.25 * u, theme.muted)
            if half <= x <= end - half:
                picture.text(x, below, label, theme.muted, align=0.5)

    def _label(self, picture: Picture, row: int) -> None:
        """The point's largest responsibility, beside the top of its bar: the curves cross lower down."""
        u, rect, r = picture.unit, self.axes.rect, self.numbers.largest_responsibility(row)
        x, y, width = self._x_of(row), rect.y + 1.1 * u, picture.equation_width(r, 1) + 0.4 * u
        left = x + 0.6 * u if x + 0.6 * u + width < rect.right else x - 0.6 * u - width
        if rect.contains(x, y):
            picture.box(Rect(left, y - 0.9 * u, width, 1.9 * u), Style(picture.theme.paper), 0.3 * u)
            picture.equation(left + 0.25 * u, y, r, 1)
