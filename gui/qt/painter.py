"""Painting marks with QPainter. pyqtgraph supplies the bridges from arrays to polygons and images."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

import numpy as np
from pyqtgraph import functions as pg
from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPen

from core.base.rows import Array
from gui.picture.marks import DASH, FAR, Box, Mark, Path, Placed, Style, Text
from gui.picture.rect import Rect
from gui.picture.theme import Colour
from gui.qt.text import qfont, shaped

FAINT = 48  # of 255: below this opacity, a jagged edge cannot be seen
MOST_JOINED = 10_000  # pixels that a line goes up and down


@lru_cache(1024)
def qcolour(colour: Colour) -> QColor:
    return QColor.fromRgba(colour)


def qrect(rect: Rect) -> QRect:
    return QRectF(*rect).toRect()


def paint_marks(painter: QPainter, marks: Iterable[Placed]) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for clip, group in groupby(marks, lambda placed: placed.clip):
        set_clip(painter, clip)
        for mark, _ in group:
            paint_mark(painter, mark)
    set_clip(painter, None)


def paint_mark(painter: QPainter, mark: Mark) -> None:
    if isinstance(mark, Text):
        static, ascent = shaped(mark.text, mark.font)
        painter.setFont(qfont(mark.font))
        painter.setPen(qcolour(mark.colour))
        painter.drawStaticText(QPointF(mark.left, mark.y - ascent), static)
    elif isinstance(mark, Box) and (mark.radius or mark.style.stroke):
        set_style(painter, mark.style)
        painter.drawRoundedRect(QRectF(*mark.rect), mark.radius, mark.radius)
    elif isinstance(mark, Box):
        fill_crisply(painter, *mark.rect, qcolour(mark.style.fill))
    elif isinstance(mark, Path):
        paint_lines(painter, mark.lines, mark.style)
    else:  # The image borrows the array's memory.
        image = pg.ndarray_to_qimage(mark.pixels.values, QImage.Format.Format_ARGB32)
        painter.drawImage(QRectF(*mark.rect), image)


def set_clip(painter: QPainter, clip: Rect | None) -> None:
    if clip is None:
        painter.setClipping(False)
    else:
        painter.setClipRect(qrect(clip))


def set_style(painter: QPainter, style: Style) -> None:
    pen, brush = _tools(style)
    painter.setPen(pen)
    painter.setBrush(brush)


@lru_cache(1024)
def _tools(style: Style) -> tuple[QPen, QBrush]:
    pen = QPen(QColor.fromRgba(style.stroke), style.width) if style.stroke else QPen(Qt.PenStyle.NoPen)
    if style.dashed:
        pen.setDashPattern([DASH, DASH])
    return pen, QBrush(QColor.fromRgba(style.fill)) if style.fill else QBrush()


def fill_crisply(painter: QPainter, x: float, y: float, width: float, height: float, colour: QColor) -> None:
    """Each edge is rounded by itself, so that boxes which meet leave no seam."""
    left, top = round(x), round(y)
    painter.fillRect(left, top, round(x + width) - left, round(y + height) - top, colour)


def paint_lines(painter: QPainter, lines: Iterable[Array], style: Style, smooth: bool = True) -> None:
    set_style(painter, style)
    # Qt's general smoothing slows with a shape's width; single lines and hard edges have fast paths.
    is_smooth = smooth and (bool(style.stroke) or style.fill >> 24 >= FAINT)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, is_smooth)
    may_part = not (style.fill or style.dashed) and style.stroke >> 24 == 255  # Overlaps would show.
    for line in lines:
        points = clamped(line)
        if len(points) == 2:
            painter.drawLine(QLineF(*points.ravel().tolist()))
        elif may_part and _is_scribble(points):
            paint_segments(painter, points[:-1], points[1:])
        else:
            polygon = pg.create_qpolygonf(len(points))
            pg.ndarray_from_qpolygonf(polygon)[:] = points
            (painter.drawPolygon if style.fill else painter.drawPolyline)(polygon)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def _is_scribble(points: Array) -> bool:
    """Qt takes a second to join 2,000 points that zigzag, and 12 ms to paint their segments apart."""
    return bool(np.abs(np.diff(points[:, 1])).sum() > MOST_JOINED)


def paint_segments(painter: QPainter, starts: Array, ends: Array) -> None:
    painter.drawLines([QLineF(*segment) for segment in np.hstack([starts, ends]).tolist()])


def clamped(points: Array) -> Array:
    within: Array = np.minimum(np.maximum(points, -FAR), FAR)
    return within
