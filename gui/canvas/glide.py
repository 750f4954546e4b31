"""The frames between two pictures.

Marks with one key move, images cross-fade, and all else changes at once. What does not move is painted
once, into a backdrop for each end, so a frame's cost does not depend on the size of the data.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import groupby

import numpy as np
from PySide6.QtCore import QPoint, QRect, QRectF, QSize
from PySide6.QtGui import QImage, QPainter, QRegion

from gui.canvas.marks import FAR, Image, Placed, Text, paint_marks, qcolour, set_clip
from gui.canvas.motion import Motion, motion
from gui.canvas.picture import Picture
from gui.canvas.rect import Rect

Corners = tuple[float, float, float, float]
CELL = 64  # Regions are coarse on purpose: one of many small pieces is slow to paint through.


class Glide:
    def __init__(self, old: Mapping[object, Placed], picture: Picture) -> None:
        self.old, self.new, self._picture = old, picture.marks, picture
        self._starts = old = {**old, **picture.origins}
        self._boxes = dict(zip(self.new, map(_corners, self.new.values()), strict=True))
        changed = [key for key, placed in self.new.items() if old.get(key, placed) != placed]
        self._moving = {key for key in changed if _can_move(old[key], self.new[key])}
        for key in self._moving:
            a, b = self._boxes[key], _corners(old[key])
            self._boxes[key] = min(a[0], b[0]), min(a[1], b[1]), max(a[2], b[2]), max(a[3], b[3])
        self._live = self._live_keys()
        self._still = {key: placed for key, placed in self.new.items() if key not in self._live}
        self._faded = {
            key: old[key] for key in changed if key in self._still and isinstance(old[key].mark, Image)
        }
        self._fading = _region(self._boxes[key] for key in self._faded)
        self.changing = self._fading.united(_region(self._boxes[key] for key in self._live))

    def prepare(self) -> Iterator[None]:
        """Paint the backdrops one at a time, for a caller that has time to spare now."""
        _ = self._first
        yield
        _ = self._last, self._motions

    @cached_property
    def _first(self) -> QImage:
        return self._rendered(
            (self._still | self._faded).values(), QRectF(*self._picture.rect).toAlignedRect()
        )

    @cached_property
    def _last(self) -> QImage:
        still = (
            placed for key, placed in self._still.items() if self._fading.intersects(_cells(self._boxes[key]))
        )
        return self._rendered(still, self._fading.boundingRect())

    def _rendered(self, marks: Iterable[Placed], rect: QRect) -> QImage:
        density = self._picture.look.density
        image = QImage(rect.size().expandedTo(QSize(1, 1)) * density, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(density)
        image.fill(qcolour(self._picture.theme.paper))
        with QPainter(image) as painter:
            painter.translate(-rect.topLeft())
            paint_marks(painter, marks)
        return image

    def _live_keys(self) -> dict[object, None]:
        """The marks to paint in every frame, in order: those that move, and those that lie on top of them."""
        if not self._moving:
            return {}
        live = np.array([key in self._moving for key in self.new], bool)
        left, top, right, bottom = np.array(list(self._boxes.values())).T
        across = (left[:, None] < right) & (right[:, None] > left)
        covers = np.tril(across & (top[:, None] < bottom) & (bottom[:, None] > top))
        while (more := covers[:, live].any(axis=1) & ~live).any():
            live |= more
        return dict.fromkeys(key for key, is_live in zip(self.new, live, strict=True) if is_live)

    @cached_property
    def _motions(self) -> list[tuple[Rect | None, list[Motion]]]:
        def of(key: object) -> Motion:
            start = (self._starts if key in self._moving else self.new)[key]
            return motion(start.mark, self.new[key].mark, self._picture.look.density)

        return [
            (clip, list(map(of, keys))) for clip, keys in groupby(self._live, lambda key: self.new[key].clip)
        ]

    def paint(self, painter: QPainter, t: float) -> None:
        painter.drawImage(QPoint(), self._first)
        if self._faded:
            painter.setOpacity(t)
            painter.setClipRegion(self._fading)
            painter.drawImage(self._fading.boundingRect().topLeft(), self._last)
            painter.setOpacity(1)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for clip, motions in self._motions:
            set_clip(painter, clip)
            for paint in motions:
                paint(painter, t)
        set_clip(painter, None)


def _can_move(old: Placed, new: Placed) -> bool:
    if isinstance(old.mark, Text) and isinstance(new.mark, Text):
        return old.mark.text == new.mark.text or new.mark.value is not None
    return not isinstance(new.mark, Image)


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
