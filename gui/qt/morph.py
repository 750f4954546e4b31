"""A path on its way to another. Qt is slow with joints, dashes and smooth edges, so it is spared them."""

from collections.abc import Iterable
from math import ceil

import numpy as np
from PySide6.QtGui import QPainter

from core.base.rows import Array
from gui.picture.marks import DASH, Path, Style
from gui.qt.painter import clamped, paint_lines, paint_segments, set_style

UNSEEN = 0.4  # pixels
FEW_POINTS, THINNINGS, MOST_DASHES = 12, 3, 1_000


class Morph:
    """Paints a path between two shapes. A trail gains and loses points at its end."""

    def __init__(self, old: Path, new: Path) -> None:
        self._old, self._new = old, new
        order = np.arange(max(len(old.values), len(new.values)))
        ends = np.array([path.values.take(order, axis=0, mode="clip") for path in (old, new)])
        self._start, end = ends if new.outline else _thinned(ends)
        self._is_simple = len(order) < FEW_POINTS
        self._change = end - self._start

    def paint(self, painter: QPainter, t: float) -> None:
        style = self._old.style.toward(self._new.style, t)
        lines = self._new.lines_from(self._start + self._change * t)
        if style.fill:
            paint_lines(painter, lines, style, smooth=bool(style.stroke) or self._is_simple)
        else:
            self._stroke(painter, lines, style)

    def _stroke(self, painter: QPainter, lines: Iterable[Array], style: Style) -> None:
        for line in lines:
            if len(line) == 2:
                paint_lines(painter, [line], style)
                continue
            points = clamped(line)
            if not style.dashed:
                set_style(painter, style)
                paint_segments(painter, points[:-1], points[1:])
            elif dashes := _dashes(points, DASH * style.width):
                set_style(painter, style._replace(dashed=False))
                paint_segments(painter, *dashes)
            else:
                paint_lines(painter, [points], style)


def _thinned(ends: Array) -> Array:
    """Two versions of a line, (2, n, 2), without the points that lie on a straight stretch of both."""
    for _ in range(THINNINGS):
        if ends.shape[1] < FEW_POINTS:
            break
        before, middle, after = ends[:, :-2:2], ends[:, 1:-1:2], ends[:, 2::2]
        astray = np.abs((before + after) / 2 - middle).max(axis=(0, 2))
        ends = np.delete(ends, 1 + 2 * np.flatnonzero(astray < UNSEEN), axis=1)
    return ends


def _dashes(points: Array, dash: float) -> tuple[Array, Array] | None:
    """Where Qt would begin and end them. It is quicker itself with a curve that is mostly out of sight."""
    places = np.ascontiguousarray(points).view(complex).ravel()
    lengths = np.concatenate([[0], np.abs(places[1:] - places[:-1]).cumsum()])
    if not 0 < lengths[-1] < 2 * dash * MOST_DASHES:
        return None
    marks = np.interp(np.arange(2 * ceil(lengths[-1] / (2 * dash))) * dash, lengths, places)
    ends = marks.view(float).reshape(-1, 4)
    return ends[:, :2], ends[:, 2:]
