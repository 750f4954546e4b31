"""The frames between two pictures.

Whatever does not move is painted once, into a backdrop for each end. A frame is then one backdrop, the
other faded in where they differ, and the few moving marks: its cost does not depend on the data's size.
"""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QImage, QPainter, QRegion

from core.rows import Array
from gui.canvas.marks import Image, Placed, Text, paint_marks, qcolour
from gui.canvas.picture import Picture

Marks = Mapping[object, Placed]


def rendered(picture: Picture, marks: Iterable[Placed]) -> QImage:
    density = picture.look.density
    image = QImage(
        round(picture.rect.width * density), round(picture.rect.height * density), QImage.Format.Format_RGB32
    )
    image.setDevicePixelRatio(density)
    image.fill(qcolour(picture.theme.paper))
    with QPainter(image) as painter:
        paint_marks(painter, marks)
    return image


class Glide:
    def __init__(self, old: Marks, picture: Picture) -> None:
        self.old, self.new = old, picture.marks
        changed = [key for key, placed in self.new.items() if old.get(key) != placed]
        self.moving = {key for key in changed if key in old and _can_move(old[key], self.new[key])}
        self.live = self._live_keys()
        live = set(self.live)
        fading = [self.new[key] for key in changed if key not in live]
        fading += [placed for key, placed in old.items() if key not in live and self.new.get(key) != placed]
        self.fading = _region(fading)
        self.changing = self.fading.united(
            _region(marks[key] for marks in (old, self.new) for key in live if key in marks)
        )
        self.first = rendered(picture, (placed for key, placed in old.items() if key not in live))
        self.last = (
            rendered(picture, (p for key, p in self.new.items() if key not in live)) if fading else None
        )

    def _live_keys(self) -> list[object]:
        """The marks to paint in every frame: those that move, and those that lie on top of them."""
        keys = list(self.new)
        live = np.array([key in self.moving for key in keys], bool)
        if not live.any():
            return []
        boxes = _corners(self.new.values())
        before = _corners(self.old[key] for key in keys if key in self.moving)
        boxes[live] = np.hstack(
            [np.minimum(boxes[live], before)[:, :2], np.maximum(boxes[live], before)[:, 2:]]
        )
        left, top, right, bottom = boxes.T
        covers = np.tril(
            (left[:, None] < right)
            & (right[:, None] > left)
            & (top[:, None] < bottom)
            & (bottom[:, None] > top)
        )
        while (more := covers[:, live].any(axis=1) & ~live).any():
            live |= more
        return [key for key, is_live in zip(keys, live, strict=True) if is_live]

    def _at(self, key: object, t: float) -> Placed:
        if key not in self.moving:
            return self.new[key]
        old: Any = self.old[key].mark
        return Placed(old.toward(self.new[key].mark, t), self.new[key].clip)

    def marks_at(self, t: float) -> Marks:
        """Where a glide that interrupts this one begins."""
        return {key: self._at(key, t) for key in self.new}

    def paint(self, painter: QPainter, t: float) -> None:
        painter.drawImage(QPoint(), self.first)
        if self.last is not None:
            painter.setOpacity(t)
            painter.setClipRegion(self.fading)
            painter.drawImage(QPoint(), self.last)
            painter.setClipping(False)
            painter.setOpacity(1)
        paint_marks(painter, (self._at(key, t) for key in self.live if key in self.old or t > 0.5))


def _can_move(old: Placed, new: Placed) -> bool:
    if isinstance(old.mark, Text) and isinstance(new.mark, Text):
        return old.mark.text == new.mark.text or new.mark.value is not None
    return not isinstance(new.mark, Image)


def _corners(marks: Iterable[Placed]) -> Array:
    """Left, top, right and bottom of each mark, within its clip."""
    corners = []
    for mark, clip in marks:
        x, y, width, height = mark.bounds
        if clip is None:
            corners.append((x, y, x + width, y + height))
        else:
            corners.append(
                (max(x, clip.x), max(y, clip.y), min(x + width, clip.right), min(y + height, clip.bottom))
            )
    return np.array(corners, float).reshape(-1, 4)


def _region(marks: Iterable[Placed]) -> QRegion:
    """Coarse on purpose: a region of many small pieces is slow to paint through."""
    region, cell = QRegion(), 64
    boxes = np.clip(_corners(marks) + (-8, -8, 8, 8), 0, 20_000) // cell  # noqa: RUF005
    for left, top, right, bottom in np.unique(boxes.astype(int), axis=0).tolist():
        region += QRect(left * cell, top * cell, (right - left + 1) * cell, (bottom - top + 1) * cell)
    return region
