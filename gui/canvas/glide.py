"""The frames between two pictures.

Whatever does not move is painted once, into a backdrop for each end. A frame is then one backdrop, the
other faded in where they differ, and the few moving marks: its cost does not depend on the data's size.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any

import numpy as np
from PySide6.QtCore import QPoint, QRect, QRectF, QSize
from PySide6.QtGui import QImage, QPainter, QRegion

from gui.canvas.marks import FAR, Image, Placed, Text, paint_marks, qcolour
from gui.canvas.picture import Picture

Marks = Mapping[object, Placed]
CELL = 64  # Regions are coarse on purpose: one of many small pieces is slow to paint through.


class Glide:
    def __init__(self, old: Marks, picture: Picture) -> None:
        self.old, self.new, self._picture = old, picture.marks, picture
        self._boxes = dict(zip(self.new, map(_corners, self.new.values()), strict=True))
        changed = [key for key, placed in self.new.items() if old.get(key) != placed]
        self.moving = {key for key in changed if key in old and _can_move(old[key], self.new[key])}
        for key in self.moving:
            a, b = self._boxes[key], _corners(old[key])
            self._boxes[key] = min(a[0], b[0]), min(a[1], b[1]), max(a[2], b[2]), max(a[3], b[3])
        self.live = self._live_keys()
        live = set(self.live)
        fading = [self._boxes[key] for key in changed if key not in live]
        fading += [
            _corners(placed) for key, placed in old.items() if key not in live and self.new.get(key) != placed
        ]
        self.fading = _region(fading)
        self.changing = self.fading.united(_region(self._boxes[key] for key in live))
        self._still = [placed for key, placed in old.items() if key not in live]

    def backdrops(self) -> Iterator[None]:
        """Paint them one at a time, for a caller that has time to spare now."""
        _ = self._first
        yield
        _ = self._last

    @cached_property
    def _first(self) -> QImage:
        return self._rendered(self._still, QRectF(*self._picture.rect).toAlignedRect())

    @cached_property
    def _last(self) -> QImage:
        live = set(self.live)
        still = (
            placed
            for key, placed in self.new.items()
            if key not in live and self.fading.intersects(_cells(self._boxes[key]))
        )
        return self._rendered(still, self.fading.boundingRect())

    def _rendered(self, marks: Iterable[Placed], rect: QRect) -> QImage:
        density = self._picture.look.density
        image = QImage(rect.size().expandedTo(QSize(1, 1)) * density, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(density)
        image.fill(qcolour(self._picture.theme.paper))
        with QPainter(image) as painter:
            painter.translate(-rect.topLeft())
            paint_marks(painter, marks)
        return image

    def _live_keys(self) -> list[object]:
        """The marks to paint in every frame: those that move, and those that lie on top of them."""
        if not self.moving:
            return []
        live = np.array([key in self.moving for key in self.new], bool)
        left, top, right, bottom = np.array(list(self._boxes.values())).T
        across = (left[:, None] < right) & (right[:, None] > left)
        covers = np.tril(across & (top[:, None] < bottom) & (bottom[:, None] > top))
        while (more := covers[:, live].any(axis=1) & ~live).any():
            live |= more
        return [key for key, is_live in zip(self.new, live, strict=True) if is_live]

    def _at(self, key: object, t: float) -> Placed:
        if key not in self.moving:
            return self.new[key]
        old: Any = self.old[key].mark
        return Placed(old.toward(self.new[key].mark, t), self.new[key].clip)

    def paint(self, painter: QPainter, t: float) -> None:
        painter.drawImage(QPoint(), self._first)
        if not self.fading.isEmpty():
            painter.setOpacity(t)
            painter.setClipRegion(self.fading)
            painter.drawImage(self.fading.boundingRect().topLeft(), self._last)
            painter.setClipping(False)
            painter.setOpacity(1)
        paint_marks(painter, (self._at(key, t) for key in self.live if key in self.old or t > 0.5))


def _can_move(old: Placed, new: Placed) -> bool:
    if isinstance(old.mark, Text) and isinstance(new.mark, Text):
        return old.mark.text == new.mark.text or new.mark.value is not None
    return not isinstance(new.mark, Image)


Corners = tuple[float, float, float, float]


def _corners(placed: Placed) -> Corners:
    """Left, top, right and bottom of a mark, within its clip."""
    (x, y, width, height), clip = placed.mark.bounds, placed.clip
    if clip is None:
        return x, y, x + width, y + height
    return max(x, clip.x), max(y, clip.y), min(x + width, clip.right), min(y + height, clip.bottom)


def _cells(box: Corners) -> QRect:
    """The margin is for numbers, which change width as they count."""
    left, top, right, bottom = (
        int(min(max(side, 0), FAR)) // CELL for side in (box[0] - 8, box[1] - 4, box[2] + 8, box[3] + 4)
    )
    return QRect(left * CELL, top * CELL, (right - left + 1) * CELL, (bottom - top + 1) * CELL)


def _region(boxes: Iterable[Corners]) -> QRegion:
    region = QRegion()
    for left, top, right, bottom in boxes:
        if left <= right and top <= bottom:
            region += _cells((left, top, right, bottom))
    return region
