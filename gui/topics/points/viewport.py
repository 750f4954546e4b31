"""The part of the plane that the board shows. It stays put while points are added and EM runs."""

import numpy as np

from core.base.rows import Array
from core.topics.points.projection import Projection
from core.topics.points.scene import PointsScene
from gui.picture.picture import Picture, Point
from gui.picture.rect import Rect
from gui.views.axes import Axes, Span

EMPTY_BOARD = np.array([[0.0, 0.0], [12.0, 7.0]])


class BoardAxes(Axes):
    """Axes on a plane through points of any number of columns."""

    def __init__(self, rect: Rect, xs: Span, ys: Span, projection: Projection) -> None:
        super().__init__(rect, xs, ys)
        self.projection = projection

    def place(self, points: Array) -> Array:
        """(..., d) → (..., 2), on the screen."""
        return self.to_screen(self.projection.of(points))


class Viewport:
    """A centre, and half the width and height around it, in the data's units."""

    def __init__(self, points: Array, handles: Array, rims: Array) -> None:
        """Frames these points; and the handles and the ellipses' rims, unless they dwarf the points."""
        shown = points if len(points) else EMPTY_BOARD
        low, high = (np.array([extreme(column) for column in shown.T]) for extreme in (np.min, np.max))
        near = (np.abs(handles - (low + high) / 2) <= 5 * (high - low)).all(axis=1) & (len(points) > 0)
        corners = np.vstack([low, high, handles[near]])
        low, high = corners.min(axis=0), corners.max(axis=0)
        centre, half = (low + high) / 2, (high - low) / 2
        half = np.where(half > 0, half, half.max() or 1)
        reached = 1.04 * ((rims if len(points) else rims[:0]) - centre).clip(-2 * half, 2 * half)
        offsets = np.vstack([-1.16 * half, 1.16 * half, reached])
        self.centre = centre + (offsets.min(axis=0) + offsets.max(axis=0)) / 2
        self.half = np.maximum(np.ptp(offsets, axis=0) / 2, self._least)
        self.moved = False
        # One scale can then serve both axes. The board is wide, so tall data would be a sliver of it.
        self.comparable = bool(0.8 < self.half[0] / self.half[1] < 5)

    @property
    def _least(self) -> Array:
        """Zooming stops before the digits run out."""
        least: Array = np.maximum(1e-11 * np.abs(self.centre), 1e-35)
        return least

    def has_one_scale(self, scene: PointsScene) -> bool:
        """Where the model measures distance across both axes, a right angle must look like one."""
        if scene.axes != "auto":
            return scene.axes == "equal"
        is_isotropic = {
            "kmeans": True,
            "lines": scene.distance == "perpendicular",
            "gaussian": scene.covariance == "spherical",
        }
        return is_isotropic[scene.model] or self.comparable

    def spans(self, rect: Rect, one_scale: bool) -> tuple[Span, Span]:
        size = np.array([rect.width, rect.height])
        half = size * (self.half / size).max() if one_scale else self.half
        xs, ys = zip((self.centre - half).tolist(), (self.centre + half).tolist(), strict=True)
        return xs, ys

    def axes(self, picture: Picture, area: Rect, projection: Projection, one_scale: bool) -> BoardAxes:
        roughly = self.spans(area.cut(left=2.5 * picture.unit, bottom=1.7 * picture.unit), one_scale)
        rect = Axes.within(picture, area, *roughly, 1.7 * picture.unit).rect
        return BoardAxes(rect, *self.spans(rect, one_scale), projection)

    def pan(self, axes: Axes, start: Point, now: Point) -> None:
        """`axes` are those at the start of the drag."""
        self.centre = np.clip(axes.to_data(np.subtract(axes.rect.centre, now) + start), -1e30, 1e30)
        self.half, self.moved = np.maximum(self.half, self._least), True

    def zoom(self, axes: Axes, about: Point, magnification: float) -> None:
        factor, anchor = 1 / magnification, axes.to_data(about)
        if (factor * self.half >= self._least).all() and (factor * self.half).max() < 1e31:
            self.centre, self.half = anchor + (self.centre - anchor) * factor, factor * self.half
            self.moved = True
