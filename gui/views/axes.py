"""A pair of axes in a picture: ticks, names, and the map between data and screen."""

from collections.abc import Callable
from math import ceil, floor, log10

import numpy as np
from numpy.typing import ArrayLike

from core.base.rows import Array
from core.explain.notation import scientific
from gui.picture.controls import icon_button
from gui.picture.fonts import elided
from gui.picture.marks import Style
from gui.picture.picture import Action, Picture, Point
from gui.picture.rect import Rect

Span = tuple[float, float]


def padded(values: ArrayLike, margin: float = 0.08) -> Span:
    """A span that holds the finite values with room to spare, and is never too thin to label."""
    finite = np.asarray(values, float)[np.isfinite(values)]
    low, high = (float(finite.min()), float(finite.max())) if finite.size else (0, 0)
    size = max(abs(low), abs(high))
    room = max(margin * (high - low), 1e-4 * size) if high - low > 1e-9 * size else max(0.03 * size, 1e-3)
    return low - room, high + room


def ticks(span: Span, most: float, whole: bool = False) -> dict[float, str]:
    """At most about so many round values within the span, and their labels."""
    low, high = span
    step, values = _round_values(span, max((high - low) / max(most, 1.6), 1 if whole else 0), whole)
    power, size = floor(log10(step) + 1e-9), floor(log10(max(abs(low), abs(high), step)))
    form = f"z.{max(0, -power)}f" if power > -5 and size < 7 else f"z.{min(15, size - power)}e"
    return {v: scientific(format(v, form)).replace("-", "−") if v else "0" for v in values}


def _round_values(span: Span, least_gap: float, whole: bool) -> tuple[float, list[float]]:
    """A round step, and multiples of it that lie at least so far apart."""

    def multiples(step: float) -> list[float]:
        return [n * step for n in range(ceil(span[0] / step - 1e-9), floor(span[1] / step + 1e-9) + 1)]

    decade, least_gap = 10.0 ** floor(log10(least_gap)), least_gap * (1 - 1e-9)
    step = next(n * decade for n in (1, 2, 5, 10) if n * decade >= least_gap)
    if len(multiples(step)) < 2:  # One tick gives no scale, so take the outermost two of a finer step.
        for finer in (n * decade for n in (5, 2, 1, 0.5, 0.2, 0.1) if n * decade >= 1 or not whole):
            if (values := multiples(finer)) and values[-1] - values[0] >= least_gap:
                return finer, [values[0], values[-1]]
    return step, multiples(step)


def plot_title(picture: Picture, area: Rect, titles: list[str], enlarge: Action | None) -> Rect:
    """The first title that fits, with a button to enlarge the plot. Gives the area that is left."""
    u = picture.unit
    room = area.width - (1.7 * u if enlarge else 0)
    title = next((title for title in titles if picture.measure(title) <= room), titles[-1])
    picture.text(area.x, area.y + 0.75 * u, elided(title, picture.font(), room), picture.theme.muted)
    if enlarge:
        icon_button(
            picture, area.right - 0.7 * u, area.y + 0.75 * u, "enlarge", f"Enlarge: {titles[0]}", enlarge
        )
    return area.cut(top=1.75 * u)


def cut_mark(picture: Picture, x: float, y: float, upward: bool = False) -> None:
    """An arrowhead whose tip is on a plot's edge: something lies beyond it."""
    side = 0.38 * picture.unit
    back = y + (1.5 * side if upward else -1.5 * side)
    picture.line([(x - side, back), (x + side, back), (x, y), (x - side, back)], Style(picture.theme.muted))


class Axes:
    """A rectangle of the screen, and the spans of data that it shows."""

    def __init__(self, rect: Rect, xs: Span, ys: Span) -> None:
        self.rect, self.xs, self.ys = rect, xs, ys
        self.scale = np.array([rect.width / (xs[1] - xs[0]), -rect.height / (ys[1] - ys[0])])
        self._low, self._corner = np.array([xs[0], ys[0]]), np.array([rect.x, rect.bottom])

    @classmethod
    def within(cls, picture: Picture, area: Rect, xs: Span, ys: Span, least_margin: float = 0) -> "Axes":
        """Axes whose tick labels fit in the area too."""
        u = picture.unit
        labels = ticks(ys, (area.height - 1.7 * u) / (2.2 * u)).values()
        margin = max([least_margin, *map(picture.measure, labels)]) + 0.5 * u
        return cls(area.cut(left=min(margin, area.width / 2), bottom=1.7 * u, right=1).rounded(), xs, ys)

    def to_screen(self, points: ArrayLike) -> Array:
        screen: Array = (np.asarray(points) - self._low) * self.scale + self._corner
        return screen

    def at(self, x: float, y: float) -> Point:
        sx, sy = self.to_screen((x, y)).tolist()
        return sx, sy

    def to_data(self, point: ArrayLike) -> Array:
        data: Array = (np.asarray(point) - self._corner) / self.scale + self._low
        return data

    def draw_levels(self, picture: Picture) -> None:
        """For columns: the y axis alone, and the ground that they stand on."""
        rect = self.rect
        self._draw_y_ticks(picture, grid=True)
        picture.rule(rect.x - 1, rect.y, 1, rect.height)
        picture.rule(rect.x - 1, rect.bottom, rect.width + 2, 1)

    def _draw_y_ticks(self, picture: Picture, grid: bool) -> None:
        theme, u, rect = picture.theme, picture.unit, self.rect
        for value, label in ticks(self.ys, rect.height / (2.2 * u)).items():
            y = self.at(0, value)[1]
            if grid:
                picture.rule(rect.x, y, rect.width, 1, theme.card)
            if picture.measure(label) <= rect.x - 0.4 * u:
                y = min(max(y, rect.y + 0.3 * u), rect.bottom - 0.3 * u)
                picture.text(rect.x - 0.4 * u, y, label, theme.muted, align=1)

    def draw(
        self,
        picture: Picture,
        *,
        x_name: str = "",
        count_label: Callable[[int], str] | None = None,
        grid: bool = True,
        name_room: float = 0,
    ) -> None:
        """The frame and the ticks. The x axis's name, or room for its symbol, ends its row of ticks.

        With `count_label`, x is a count, and that names its ticks.
        """
        theme, u, rect = picture.theme, picture.unit, self.rect
        below = rect.bottom + 0.95 * u
        if x_name:
            name = elided(x_name, picture.font(), rect.width / 2)
            name_room = picture.text(rect.right, below, name, align=1)
        self._draw_y_ticks(picture, grid)

        def labelled(pitch: float) -> dict[float, str]:
            marks = ticks(self.xs, rect.width / pitch, whole=count_label is not None)
            return (
                {value: count_label(round(value)) for value in marks if value >= 0} if count_label else marks
            )

        widest = max(map(picture.measure, labelled(3.5 * u).values()), default=0)
        for value, label in labelled(widest + (0.5 if count_label else 1.6) * u).items():
            x, half = self.at(value, 0)[0], picture.measure(label) / 2
            if grid:
                picture.rule(x, rect.y, 1, rect.height, theme.card)
            if x - half >= 0 and x + half <= rect.right - (name_room + 0.6 * u if name_room else 0):
                picture.text(x, below, label, theme.muted, align=0.5)
        for y in (rect.y - 1, rect.bottom):
            picture.rule(rect.x - 1, y, rect.width + 2, 1)
        for x in (rect.x - 1, rect.right):
            picture.rule(x, rect.y, 1, rect.height)
