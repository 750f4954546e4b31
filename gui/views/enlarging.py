"""Drawing larger where the stage has room to spare."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from gui.picture.picture import Picture
from gui.picture.rect import Rect

LARGEST = 1.4


@contextmanager
def enlarged(picture: Picture, area: Rect, width: float, height: float) -> Iterator[float]:
    """Raises the picture's unit, by tenths, as far as the area still has so many units. Gives the unit."""
    look = picture.look
    spare = min(LARGEST, area.width / (width * look.unit), area.height / (height * look.unit))
    picture.unit = max(1, int(10 * spare) / 10) * look.unit
    picture.look = replace(look, unit=picture.unit)
    try:
        yield picture.unit
    finally:
        picture.look, picture.unit = look, look.unit
