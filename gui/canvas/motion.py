"""How one mark is painted on its way to another, with short cuts that cannot be seen while it moves."""

from collections.abc import Callable
from functools import lru_cache
from math import ceil
from typing import Any

import numpy as np
from PySide6.QtCore import QSizeF
from PySide6.QtGui import QImage, QPainter

from gui.canvas.marks import Box, Mark, Path, Placed, Style, paint_marks
from gui.canvas.rect import Rect

SPRITE = 64  # pixels: a box smaller than this is painted once, and then copied

Motion = Callable[[QPainter, float], None]  # takes how far along it is, from 0 to 1


def motion(old: Mark, new: Mark, density: float) -> Motion:
    if isinstance(old, Path) and isinstance(new, Path):
        return _morph(old, new)
    if isinstance(old, Box) and isinstance(new, Box) and new.radius and max(new.rect[2:]) < SPRITE:
        same_size = abs(old.rect.width - new.rect.width) + abs(old.rect.height - new.rect.height) < 0.5
        if same_size:
            return _slide(old.rect, new, density)
    start: Any = old
    return lambda painter, t: start.toward(new, t).paint(painter)


def _morph(old: Path, new: Path) -> Motion:
    """A trail that gains points grows from its end, and one that loses them shrinks into it."""
    order = np.arange(max(len(old.values), len(new.values)))
    start, end = (path.values.take(order, axis=0, mode="clip") for path in (old, new))
    change = end - start
    if old.style != new.style:
        return lambda painter, t: new._replace(style=old.style.toward(new.style, t)).paint_at(
            painter, start + change * t, hurried=True
        )
    return lambda painter, t: new.paint_at(painter, start + change * t, hurried=True)


def _slide(start: Rect, box: Box, density: float) -> Motion:
    x, y, width, height = box.rect
    image, margin = _sprite(round(width, 1), round(height, 1), box.style, box.radius, density)
    left, top, across, down = start.x - margin, start.y - margin, x - start.x, y - start.y
    return lambda painter, t: painter.drawImage(round(left + across * t), round(top + down * t), image)


@lru_cache(256)
def _sprite(width: float, height: float, style: Style, radius: float, density: float) -> tuple[QImage, int]:
    """The box, and the margin around it."""
    margin = ceil(style.width / 2) + 1
    size = QSizeF(width + 2 * margin + 1, height + 2 * margin + 1) * density
    image = QImage(size.toSize(), QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(density)
    image.fill(0)
    with QPainter(image) as painter:
        paint_marks(painter, [Placed(Box(Rect(margin, margin, width, height), style, radius), None)])
    return image, margin
